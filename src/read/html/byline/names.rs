//! The names of authors, without the words that a byline puts around them.

use crate::document::visible::one_line;
use crate::util::scan::after_start;

pub const LONGEST_AUTHORS: usize = 300;
const MOST_AUTHORS: usize = 32;
/// What comes before a name, in any case.
#[rustfmt::skip] // One word a line would fill a screen.
const LEADS: [&str; 14] = [
    "by ", "by:", "written by ", "written by:", "posted by ", "posted by:", "view all posts by ", "author:", "autor:",
    "auteur :", "eingestellt von ", "Автор:", "作者：", "作者:",
];
/// The same, for words that also start a place's name or a question.
const EXACT_LEADS: [&str; 5] = ["Von ", "von ", "Par ", "Por ", "Door "];
/// What a byline says in a part that has no name.
const LABELS: [&str; 9] =
    ["by", "von", "posted", "written by", "posted by", "posted on", "published by", "author", "autor"];
/// What credits an editor or a photographer.
const OTHER_ROLES: [&str; 4] = ["编辑：", "责编：", "Foto:", "Photo:"];
/// What comes between a name and the rest of a byline.
const ENDS: [&str; 8] = [" | ", " · ", " • ", " - ", " – ", " — ", " on ", "\u{3000}"];
const MOST_NAME_WORDS: usize = 8;

/// `Lovelace, Ada` as `Ada Lovelace`, since commas part the names of several.
pub fn given_name_first(name: &str) -> String {
    name.split_once(", ").map_or_else(|| name.to_owned(), |(family, given)| format!("{given} {family}"))
}

/// The names in a line such as `By Ada Lovelace | 20 May 2024`. A sentence that starts with "By" has none.
pub fn after_lead(line: &str) -> Option<&str> {
    let rest = without_lead(line)?;
    let end = ENDS.iter().filter_map(|end| rest.find(end)).min().unwrap_or(rest.len());
    let names = rest[..end].trim_matches([' ', ',', '|']);
    let is_name = |word: &str| word == "and" || !word.starts_with(char::is_lowercase);
    let is_names = names.split(' ').all(is_name)
        && names.split(' ').count() <= MOST_NAME_WORDS
        && !names.contains(|c: char| c.is_ascii_digit() || matches!(c, ':' | '：'));
    is_names.then_some(names)
}

/// A quick test for a text whose white space is still as it was sent.
pub fn may_have_lead(text: &str) -> bool {
    let text = text.trim_start();
    LEADS.iter().any(|lead| after_start(lead.split(' ').next().unwrap_or(lead), text).is_some())
        || EXACT_LEADS.iter().any(|lead| text.starts_with(lead.trim_end()))
}

fn without_lead(line: &str) -> Option<&str> {
    LEADS
        .iter()
        .find_map(|lead| after_start(lead, line))
        .or_else(|| EXACT_LEADS.iter().find_map(|lead| line.strip_prefix(lead)))
}

/// The names, each once. An address is no name.
pub fn join(names: impl IntoIterator<Item = String>) -> Option<String> {
    let mut kept: Vec<String> = Vec::new();
    for name in names.into_iter().take(MOST_AUTHORS) {
        let name = one_line(name.into(), LONGEST_AUTHORS);
        let name = without_lead(&name).unwrap_or(&name).trim_matches([' ', ',', '|', '•', '·']);
        let is_label = name.ends_with([':', '：']) || LABELS.iter().any(|label| name.eq_ignore_ascii_case(label));
        let is_of_other = OTHER_ROLES.iter().any(|role| name.contains(role));
        let is_name = name.contains(char::is_alphabetic) && !name.contains('/') && !is_label && !is_of_other;
        if is_name && !kept.iter().any(|known| known == name) {
            kept.push(name.to_owned());
        }
    }
    Some(one_line(kept.join(", ").into(), LONGEST_AUTHORS)).filter(|names| !names.is_empty())
}
