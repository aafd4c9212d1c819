//! How a wrong address differs from the official one. It only ever explains a "false".

/// Wallets shorten an address to a few characters at each end, and forgers match those.
const SHOWN_AT_EACH_END: usize = 3;

/// `official` is visible ASCII, and `given` is not equal to it.
pub fn describe(given: &str, official: &str) -> Option<&'static str> {
    let visible: String = given.chars().filter(|&c| !is_invisible(c)).collect();
    Some(if visible.is_empty() {
        "The address given is empty or blank."
    } else if given.eq_ignore_ascii_case(official) {
        "It differs only in letter case, and the comparison is case-sensitive."
    } else if visible == official {
        "It differs only by whitespace or invisible characters, and nothing is trimmed."
    } else if visible.eq_ignore_ascii_case(official) {
        "It differs only in letter case and by whitespace or invisible characters."
    } else if differs_by_look_alikes(&visible, official) {
        "It differs only by look-alike characters, which is a sign of a forgery."
    } else if ends_agree(&visible, official) {
        "Its first and last characters agree but the middle differs, which is a sign of address poisoning."
    } else if !given.is_ascii() {
        "It has characters outside ASCII, which the official address has not."
    } else {
        return None;
    })
}

fn is_invisible(c: char) -> bool {
    c.is_whitespace()
        || c.is_control()
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

fn differs_by_look_alikes(given: &str, official: &str) -> bool {
    given.chars().map(shape).eq(official.chars().map(shape))
}

/// One character for all that are drawn alike: Cyrillic, Greek and full-width look-alikes, and ASCII's own.
fn shape(c: char) -> char {
    const LOOK_ALIKES: &str = "АВЕЅІЈКМНОРСТУХаеѕіјорсухԁһΑΒΕΖΗΙΚΜΝΟΡΤΥΧονı×";
    const ASCII: &str = "ABESIJKMHOPCTYXaesijopcyxdhABEZHIKMNOPTYXovix";
    let ascii = match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => LOOK_ALIKES.chars().zip(ASCII.chars()).find(|&(own, _)| own == c).map_or(c, |(_, ascii)| ascii),
    };
    match ascii {
        'O' | 'o' => '0',
        'I' | 'l' => '1',
        other => other,
    }
}

fn ends_agree(given: &str, official: &str) -> bool {
    // Every address of some chains starts so.
    let [given, official] = [given, official].map(|address| address.trim_start_matches("0x").as_bytes());
    let ends = |address: &[u8]| {
        let ends = address.first_chunk::<SHOWN_AT_EACH_END>().zip(address.last_chunk::<SHOWN_AT_EACH_END>());
        ends.map(|(first, last)| [*first, *last].concat().to_ascii_lowercase())
    };
    ends(given).is_some_and(|own| Some(own) == ends(official))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_miss_is_named() {
        for (given, expected) in [
            ("", "empty or blank"),
            (" \t", "empty or blank"),
            ("0xabc10ex9def", "only in letter case,"),
            ("0xAbc10ex9DeF ", "only by whitespace"),
            ("0xAbc10\u{200b}ex9DeF\n", "only by whitespace"),
            (" 0xabc10ex9def", "letter case and by whitespace"),
            ("0x\u{410}b\u{441}10e\u{445}9DeF", "look-alike"),
            ("0x\u{391}bc10ex9De\u{ff26}", "look-alike"),
            ("0xAbclOex9DeF", "look-alike"),
            ("0xAbc77777DeF", "first and last"),
            ("0xAbcé", "outside ASCII"),
        ] {
            assert!(describe(given, "0xAbc10ex9DeF").is_some_and(|text| text.contains(expected)), "{given:?}");
        }
        for unrelated in ["0xA7777777DeF", "0xAbc10ex9De", "0x", "z"] {
            assert_eq!(describe(unrelated, "0xAbc10ex9DeF"), None, "{unrelated}");
        }
    }
}
