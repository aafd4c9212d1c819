//! What a list of classes suggests. Many classes say how an element looks, in words that would mislead.

use super::set::{Hint, Hints};
use super::words::{LONGEST_NAMES, of_words};

/// Of the twelve columns of a framework's grid.
const FEWEST_WIDE_COLUMNS: u8 = 7;
const MOST_NARROW_COLUMNS: u8 = 4;

pub fn of_classes(classes: &str) -> Hints {
    let mut hints = Hints::default();
    let mut is_post = false;
    let mut is_shown = false;
    for class in classes[..classes.floor_char_boundary(LONGEST_NAMES)].split_ascii_whitespace() {
        let bytes = class.as_bytes();
        let first_end = bytes.iter().position(|byte| matches!(byte, b'-' | b':')).unwrap_or(bytes.len());
        match bytes.split_at(first_end) {
            // For some screens or states only, as in `hidden md:block`.
            (_, [b':', rest @ ..]) => is_shown |= matches!(rest, b"block" | b"flex" | b"grid"),
            (b"type", [_, ..]) => is_post = true,
            // WordPress lists a post's subjects after its type.
            (b"tag" | b"category", [_, ..]) if is_post => {}
            (b"col" | b"span" | b"large" | b"medium", [.., b'0'..=b'9']) => hints.add(of_columns(class)),
            (b"text", b"-xs" | b"-sm" | b"-muted") | (b"small", []) => hints.add(Some(Hint::Small)),
            (b"fixed", _) => hints.add(Some(Hint::Banner)),
            (first, [_, rest @ ..]) if is_style(first, rest) => {}
            _ => hints = hints.with(of_words(class)),
        }
    }
    if is_shown { hints.without(Hints::of(&[Hint::Concealed])) } else { hints }
}

fn of_columns(class: &str) -> Option<Hint> {
    match class.rsplit('-').next()?.parse().ok()? {
        ..=MOST_NARROW_COLUMNS => Some(Hint::Narrow),
        FEWEST_WIDE_COLUMNS..12 => Some(Hint::Wide),
        _ => None,
    }
}

/// Takes the parts of a class before and after its first hyphen.
#[rustfmt::skip] // A table.
fn is_style(first: &[u8], rest: &[u8]) -> bool {
    match first {
        b"align" | b"bg" | b"border" | b"d" | b"flex" | b"font" | b"gap" | b"h" | b"has" | b"items" | b"justify" | b"margin"
        | b"max" | b"min" | b"mb" | b"mt" | b"mx" | b"my" | b"no" | b"overflow" | b"padding" | b"pb" | b"pt" | b"px" | b"py"
        | b"rounded" | b"shadow" | b"w" | b"with" => true,
        b"bottom" | b"right" => rest.first().is_some_and(u8::is_ascii_digit),
        b"text" => matches!(rest, b"center" | b"left" | b"right" | b"white" | b"black" | b"base" | b"md" | b"lg" | b"xl"
            | b"primary" | b"secondary" | [.., b'0'..=b'9' | b']'] | [b'0'..=b'9', ..]),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_for_looks_and_subjects_suggest_nothing() {
        for classes in
            ["overflow-hidden border-bottom", "hidden md:block", "has-sidebar bottom-0", "type-x tag-cookies"]
        {
            assert!(of_classes(classes).is_empty(), "{classes}");
        }
        assert!(of_classes("mt-2 tag-cloud").has(Hint::Taxonomy));
        assert!(of_classes("col-md-8").has(Hint::Wide));
    }
}
