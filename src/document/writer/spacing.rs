//! Where two elements touch, a style sheet may show them apart. Only their text can tell.

/// Whether `last` and `word` are of two words, as in `<b>Price</b><b>$5</b>`, and not the halves of one.
pub fn parts_words(last: char, word: &str) -> bool {
    let next = word.chars().next().unwrap_or(' ');
    let starts_figure = next.is_ascii_digit() || matches!(next, '$' | '€' | '£' | '¥');
    match last {
        _ if last.is_lowercase() => next.is_uppercase() || starts_figure,
        _ if last.is_ascii_digit() => (next.is_ascii_alphabetic() && word.len() > 1) || starts_figure,
        ':' | '!' | '?' | ')' | '%' => next.is_uppercase() || starts_figure,
        _ => false,
    }
}

/// The same for the text after an element, as in `<b>Why?</b>Because`.
pub fn starts_sentence(last: char, word: &str) -> bool {
    matches!(last, ':' | '!' | '?') && word.starts_with(char::is_uppercase)
}

/// The same for an element with a style of its own, which seldom holds less than a word unless it is one letter.
pub fn parts_styled_words(last: &str, next: &str) -> bool {
    let is_letter = |c: char| c.is_lowercase() || c.is_uppercase();
    last.chars().rev().take(2).chain(next.chars().take(2)).filter(|&c| is_letter(c)).count() == 4
}
