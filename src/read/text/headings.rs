//! Finds the lines of a text that are headings.

use super::names::{html_anchors, split_id};
use crate::document::blocks::{Fences, lines};

const DEEPEST_LEVEL: usize = 6;
/// In bytes. A longer line is prose.
const LONGEST_HEADING: usize = 1_000;
const LONGEST_NUMBERED_HEADING: usize = 80;
const SHORTEST_UNDERLINE: usize = 3;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Style {
    Markdown,
    /// Underlined as in reStructuredText, or numbered as in an RFC.
    Plain,
}

pub struct Heading<'a> {
    pub start: usize,
    pub level: u8,
    /// Its words, with any inline markup.
    pub source: &'a str,
    /// Those that the text gives it.
    pub anchors: Vec<String>,
}

/// A line, and what stands around it. None has its line end.
#[derive(Clone, Copy, Default)]
struct Line<'a> {
    start: usize,
    text: &'a str,
    before: &'a str,
    before_start: usize,
    after: &'a str,
    /// The last line before it that is not blank.
    last_filled: &'a str,
}

pub fn of(text: &str, style: Style) -> impl Iterator<Item = Heading<'_>> {
    let body_start = if style == Style::Markdown { front_matter_length(text) } else { 0 };
    let mut lines = lines(text).skip_while(move |(start, _)| *start < body_start).peekable();
    let mut line = Line::default();
    let mut fences = Fences::default();
    let mut underlines = Vec::new();
    std::iter::from_fn(move || {
        while let Some((start, text)) = lines.next() {
            let last_filled = if line.text.is_empty() { line.last_filled } else { line.text };
            let after = lines.peek().map_or("", |(_, after)| after.trim_end());
            line =
                Line { start, text: text.trim_end(), before: line.text, before_start: line.start, after, last_filled };
            let heading = match style {
                Style::Markdown if fences.is_code(text) => None,
                _ if !(1..=LONGEST_HEADING).contains(&line.text.len()) => None,
                Style::Markdown => markdown(line),
                Style::Plain => underlined(line, &mut underlines).or_else(|| numbered(line)),
            };
            if heading.is_some() {
                return heading;
            }
        }
        None
    })
}

/// The YAML between two lines of `---` that may open a file.
fn front_matter_length(text: &str) -> usize {
    let mut lines = lines(text);
    if lines.next().is_none_or(|(_, first)| first.trim_end() != "---") {
        return 0;
    }
    lines.find(|(_, line)| line.trim_end() == "---").map_or(0, |(start, line)| start + line.len())
}

fn markdown(line: Line) -> Option<Heading> {
    let text = line.text.trim_start_matches(' ');
    if line.text.len() - text.len() > 3 {
        return None;
    }
    let words = text.trim_start_matches('#');
    let (level, source) = match text.len() - words.len() {
        level @ 1..=DEEPEST_LEVEL if words.starts_with([' ', '\t']) => {
            let unclosed = words.trim_end_matches('#');
            (level as u8, if unclosed.ends_with(' ') { unclosed } else { words })
        }
        _ if !line.before.is_empty() || text.starts_with(['-', '>', '|', '<']) || text.starts_with("* ") => {
            return None;
        }
        _ => ("=-".find(rule_mark(line.after)?)? as u8 + 1, text),
    };
    let (source, id) = split_id(source.trim());
    let mut anchors: Vec<String> = id.map(String::from).into_iter().chain(html_anchors(source)).collect();
    if line.last_filled.starts_with("<a ") && line.last_filled.len() <= LONGEST_HEADING {
        anchors.extend(html_anchors(line.last_filled));
    }
    Some(Heading { start: line.start, level, source, anchors })
}

/// Each kind of underline has the level of its first use. `kinds` holds its mark, and whether it is above the words too.
fn underlined<'a>(line: Line<'a>, kinds: &mut Vec<(char, bool)>) -> Option<Heading<'a>> {
    let mark = rule_mark(line.after)?;
    let has_overline = line.before == line.after;
    let is_apart = has_overline || (line.before.is_empty() && !line.text.starts_with([' ', '\t']));
    let is_covered = line.after.len() + 2 >= line.text.chars().count();
    if !is_apart || !is_covered || !line.text.contains(char::is_alphanumeric) {
        return None;
    }
    let kind = (mark, has_overline);
    if !kinds.contains(&kind) {
        kinds.push(kind);
    }
    let level = 1 + kinds.iter().position(|known| *known == kind)? as u8;
    let label = line.last_filled.strip_prefix(".. _").and_then(|rest| rest.strip_suffix(':'));
    let start = if has_overline { line.before_start } else { line.start };
    Some(Heading { start, level, source: line.text.trim(), anchors: label.map(String::from).into_iter().collect() })
}

/// `3.1.  Title` or `Appendix A.  Title`, at the margin and between blank lines. The anchors are the RFC Editor's.
fn numbered(line: Line) -> Option<Heading> {
    if !line.before.is_empty() || !line.after.is_empty() || line.text.len() > LONGEST_NUMBERED_HEADING {
        return None;
    }
    let text = line.text.strip_prefix("Appendix ").unwrap_or(line.text);
    let (written_number, words) = text.split_once(' ')?;
    let number = written_number.trim_end_matches('.');
    let is_digits = |part: &str| (1..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    let (first, rest) = number.split_once('.').map_or((number, None), |(first, rest)| (first, Some(rest)));
    let is_appendix = matches!(first.as_bytes(), [b'A'..=b'Z']) && (rest.is_some() || text.len() < line.text.len());
    let is_number = (is_appendix || is_digits(first)) && rest.is_none_or(|rest| rest.split('.').all(is_digits));
    if !is_number || !written_number.contains('.') || words.ends_with(['.', ',', ';', ':']) {
        return None;
    }
    let anchor = format!("{}-{number}", if is_appendix { "appendix" } else { "section" });
    Some(Heading {
        start: line.start,
        level: number.split('.').count() as u8,
        source: line.text,
        anchors: vec![anchor],
    })
}

/// The character that `line` repeats, if it is an underline.
fn rule_mark(line: &str) -> Option<char> {
    let mark = line.chars().next().filter(|mark| "=-~^*+#\"'".contains(*mark))?;
    (line.len() >= SHORTEST_UNDERLINE && line.chars().all(|c| c == mark)).then_some(mark)
}
