//! The JSON Canonicalization Scheme (RFC 8785).

use std::fmt::Write;

use serde_json::{Number, Value};

use super::string::write_string;
use crate::util::order::Order;

pub fn canonical(value: &Value) -> String {
    let mut out = String::new();
    write_value(&mut out, value);
    out
}

fn write_value(out: &mut String, value: &Value) {
    match value {
        Value::Null => out.push_str("null"),
        Value::Bool(flag) => out.push_str(if *flag { "true" } else { "false" }),
        Value::Number(number) => write_number(out, number),
        Value::String(text) => write_string(text, |part| out.push_str(part)),
        Value::Array(items) => write_list(out, ['[', ']'], items, write_value),
        Value::Object(members) => {
            let mut members: Vec<_> = members.iter().collect();
            members.order_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
            write_list(out, ['{', '}'], members, |out, (key, value)| {
                write_string(key, |part| out.push_str(part));
                out.push(':');
                write_value(out, value);
            });
        }
    }
}

fn write_list<T>(
    out: &mut String,
    [open, close]: [char; 2],
    items: impl IntoIterator<Item = T>,
    write: impl Fn(&mut String, T),
) {
    out.push(open);
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.push(',');
        }
        write(out, item);
    }
    out.push(close);
}

/// ECMAScript's `Number::toString`. Every number is a double here, an integer too.
fn write_number(out: &mut String, number: &Number) {
    let Some(double) = number.as_f64().filter(|&double| double != 0.0) else { return out.push('0') };
    if double < 0.0 {
        out.push('-');
    }
    let (digits, point) = shortest_digits(double.abs());
    let count = digits.len() as i32;
    let zeros = |count: i32| "0".repeat(count as usize);
    _ = match point {
        1..=21 if count <= point => write!(out, "{digits}{}", zeros(point - count)),
        1..=21 => write!(out, "{}.{}", &digits[..point as usize], &digits[point as usize..]),
        -5..=0 => write!(out, "0.{}{digits}", zeros(-point)),
        _ if count == 1 => write!(out, "{digits}e{:+}", point - 1),
        _ => write!(out, "{}.{}e{:+}", &digits[..1], &digits[1..], point - 1),
    };
}

/// The fewest digits that identify a positive double, and how many of them stand before the decimal point.
fn shortest_digits(double: f64) -> (String, i32) {
    // serde_json breaks a tie towards the even digit, as ECMAScript does; `{:e}` does not.
    let text = Value::from(double).to_string();
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = format!("{whole}{fraction}");
    let significant = all.trim_start_matches('0');
    let point = significant.len() as i32 - fraction.len() as i32 + exponent.parse::<i32>().unwrap_or(0);
    (significant.trim_end_matches('0').to_owned(), point)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing::seeded::Rng;

    #[test]
    fn the_rfc_8785_vectors_give_their_exact_text() {
        let vectors: Value = serde_json::from_str(include_str!("../../fixtures/vectors/rfc8785.json")).unwrap();
        for (bits, text) in vectors["numbers"].as_object().unwrap() {
            let double = f64::from_bits(u64::from_str_radix(bits, 16).unwrap());
            assert_eq!(canonical(&double.into()), *text, "{bits}");
        }
        for document in vectors["documents"].as_array().unwrap() {
            assert_eq!(canonical(&document["input"]), document["output"]);
        }
    }

    #[test]
    fn integers_are_written_as_the_doubles_that_they_are() {
        assert_eq!(
            canonical(&json!([1792315801834_u64, -7, u64::MAX, 1.0])),
            "[1792315801834,-7,18446744073709552000,1]"
        );
    }

    #[test]
    fn the_canonical_form_reads_back_and_ignores_member_order() {
        let mut rng = Rng::new(2);
        let pieces = ["a", "\"", "\\", "\n", "\u{1}", "\u{7f}", "é", "\u{fb33}", "😀"];
        for _ in 0..5_000 {
            let double = f64::from_bits(rng.next_u64());
            let a = rng.splice(&pieces, 4);
            let b = rng.splice(&pieces, 4) + "z";
            let text = canonical(&json!({ &a: double, &b: [&a] }));
            assert_eq!(text, canonical(&json!({ &b: [&a], &a: double })));
            let read: Value = serde_json::from_str(&text).unwrap();
            assert_eq!((read[&a].as_f64(), &read[&b]), (double.is_finite().then_some(double), &json!([a])));
        }
    }
}
