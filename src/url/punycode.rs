//! Punycode (RFC 3492), for one label of a domain name.

const BASE: u32 = 36;
const T_MIN: u32 = 1;
const T_MAX: u32 = 26;
const SKEW: u32 = 38;
const DAMP: u32 = 700;
const INITIAL_BIAS: u32 = 72;

/// Appends the `xn--` form of `label`, which has at most 253 characters so that no sum overflows.
pub fn push_label(out: &mut String, label: &str) {
    out.push_str("xn--");
    let basic = label.chars().filter(char::is_ascii).inspect(|&c| out.push(c)).count() as u32;
    if basic > 0 {
        out.push('-');
    }
    let mut code = 0x80;
    let mut delta = 0;
    let mut bias = INITIAL_BIAS;
    let mut handled = basic;
    while let Some(next) = label.chars().map(u32::from).filter(|&c| c >= code).min() {
        delta += (next - code) * (handled + 1);
        for c in label.chars().map(u32::from) {
            delta += u32::from(c < next);
            if c == next {
                push_number(out, delta, bias);
                bias = adapt(delta, handled + 1, handled == basic);
                delta = 0;
                handled += 1;
            }
        }
        code = next + 1;
        delta += 1;
    }
}

fn push_number(out: &mut String, mut number: u32, bias: u32) {
    let digit = |value: u32| char::from(b"abcdefghijklmnopqrstuvwxyz0123456789"[value as usize]);
    for position in (BASE..).step_by(BASE as usize) {
        let threshold = position.saturating_sub(bias).clamp(T_MIN, T_MAX);
        if number < threshold {
            break;
        }
        out.push(digit(threshold + (number - threshold) % (BASE - threshold)));
        number = (number - threshold) / (BASE - threshold);
    }
    out.push(digit(number));
}

fn adapt(delta: u32, handled: u32, is_first: bool) -> u32 {
    let mut delta = delta / if is_first { DAMP } else { 2 };
    delta += delta / handled;
    let mut bias = 0;
    while delta > (BASE - T_MIN) * T_MAX / 2 {
        delta /= BASE - T_MIN;
        bias += BASE;
    }
    bias + (BASE - T_MIN + 1) * delta / (delta + SKEW)
}
