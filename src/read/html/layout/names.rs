//! What an element's classes say that it is. Authors name these in English in most languages.

/// Only the start of a longer class list is read.
const LONGEST_NAMES: usize = 256;

/// The words in `names`, which end at anything but a letter and before the capitals of camel case.
fn words(names: &str) -> impl Iterator<Item = &[u8]> {
    let mut rest = &names.as_bytes()[..names.len().min(LONGEST_NAMES)];
    std::iter::from_fn(move || {
        rest = &rest[rest.iter().position(u8::is_ascii_alphabetic)?..];
        let capitals = rest.iter().take_while(|byte| byte.is_ascii_uppercase()).count();
        let lowercase = rest[capitals..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        let (word, after) = rest.split_at(capitals + lowercase);
        rest = after;
        Some(word)
    })
}

/// Whether `names` has one of the `wanted` words, in any case.
pub fn has_word(names: &str, wanted: &[&str]) -> bool {
    words(names).any(|word| wanted.iter().any(|wanted| word.eq_ignore_ascii_case(wanted.as_bytes())))
}

/// Whether the classes may name something that [`super::pass`] treats specially.
///
/// Nearly all name nothing, and this one scan saves each of the closer looks.
pub fn may_be_special(classes: &str) -> bool {
    let has_stem = |window: &[u8]| {
        matches!(
            window,
            b"edit"
                | b"Edit"
                | b"copy"
                | b"Copy"
                | b"clip"
                | b"ltip"
                | b"lTip"
                | b"opov"
                | b"opup"
                | b"rcar"
                | b"line"
                | b"Line"
                | b"thJa"
                | b"frag"
                | b"cm-c"
                | b"Mirr"
                | b"ace_"
                | b"mjx-"
        )
    };
    classes.as_bytes()[..classes.len().min(LONGEST_NAMES)].windows(4).any(has_stem)
}
