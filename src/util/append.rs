//! Appending a short text with no call of `memcpy`. That of musl is slow to start.

/// As `push_str`.
#[inline(never)]
pub fn append(out: &mut String, text: &str) {
    match text.len() {
        0 => {}
        1 => append_ends::<1>(out, text),
        2..4 => append_ends::<2>(out, text),
        4..8 => append_ends::<4>(out, text),
        8..16 => append_ends::<8>(out, text),
        16..32 => append_ends::<16>(out, text),
        32..64 => append_ends::<32>(out, text),
        64..128 => append_ends::<64>(out, text),
        _ => out.push_str(text),
    }
}

/// Copies the first and the last `N` bytes, which overlap. A copy of a fixed size needs no call.
#[inline(never)] // As one of many branches, it would be taken for cold code and get the call after all.
fn append_ends<const N: usize>(out: &mut String, text: &str) {
    let overlap_start = text.len() - N;
    let (Some(first), Some(last)) = (text.get(..N), text.get(overlap_start..)) else { return out.push_str(text) };
    let start = out.len();
    out.push_str(first);
    out.truncate(start + overlap_start);
    out.push_str(last);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded::Rng;

    #[test]
    fn a_text_of_any_length_and_script_is_appended_whole() {
        let mut rng = Rng::new(1);
        for _ in 0..5000 {
            let text = rng.splice(&["a", "bcd", "efghijklm", "é", "潮", "🌊"], 48);
            let mut out = String::from("é");
            append(&mut out, &text);
            assert_eq!(out, format!("é{text}"));
        }
    }
}
