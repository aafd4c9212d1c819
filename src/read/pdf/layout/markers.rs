//! The bullets, numbers and dots that mark the items of a list.

/// What a row of dots is written as.
pub const LEADER: &str = "…";
const BULLETS: &str = "•◦▪▫■●○‣⁃∙·▶▸►➢➤❖◆♦";

/// The length of the bullet that starts `text`, with the spaces after it.
pub fn bullet_length(text: &str) -> Option<usize> {
    let rest = text.strip_prefix(|c| BULLETS.contains(c))?.trim_start();
    (!rest.is_empty()).then_some(text.len() - rest.len())
}

/// Whether `word` is a lone symbol, or a number such as `1.`, `(a)`, `[12]` or `iv)`.
pub fn is_marker(word: &str) -> bool {
    let mut chars = word.chars();
    if let (Some(only), None) = (chars.next(), chars.next()) {
        return !only.is_alphanumeric() && !"$€£¥%#".contains(only);
    }
    let Some(label) = word.strip_suffix(['.', ')', ']']) else { return false };
    let label = label.trim_start_matches(['(', '[']);
    let is_letter = label.len() == 1 && label.starts_with(char::is_alphabetic);
    is_letter || is_section_number(label) || (!label.is_empty() && label.chars().all(|c| "ivxIVX".contains(c)))
}

/// Whether `word` is a number such as `2`, `2.10.1` or `A.1`.
pub fn is_section_number(word: &str) -> bool {
    let is_number = |part: &str| (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_appendix = |part: &str| part.len() == 1 && part.starts_with(|c: char| c.is_ascii_uppercase());
    let digits = word.split_once('.').filter(|(first, _)| is_appendix(first)).map_or(word, |(_, rest)| rest);
    digits.split('.').all(is_number)
}

/// Whether `text` ends with dots and the numbers of pages, as an entry in a table of contents or an index does.
pub fn is_contents_entry(text: &str) -> bool {
    let is_in_number = |c: char| c.is_ascii_digit() || "ivxl–".contains(c);
    let before = text.trim_end_matches(|c| is_in_number(c) || c == ',' || c == ' ');
    let is_page = |number: &str| !number.is_empty() && number.chars().all(is_in_number);
    (before.ends_with(LEADER) || before.ends_with(". .")) && text[before.len()..].trim_start().split(", ").all(is_page)
}
