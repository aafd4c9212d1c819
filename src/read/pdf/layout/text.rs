//! Text with links in it, and how lines of it are joined.

use std::ops::Range;
use std::rc::Rc;

use super::script::is_unspaced;

/// Stands for a hyphen that ended a line, until the whole document tells whether it belongs to its word.
/// No other control character is in a [`Text`].
pub const LINE_END_HYPHEN: char = '\u{1f}';

#[derive(Default)]
pub struct Text {
    pub string: String,
    /// Ranges of `string`, in order, and their targets.
    pub links: Vec<(Range<usize>, Rc<str>)>,
}

impl Text {
    /// Makes `range`, which is after every link so far, a link. One space does not part two links to one target.
    pub fn link(&mut self, range: Range<usize>, target: &Rc<str>) {
        match self.links.last_mut() {
            Some((last, known)) if last.end + 1 >= range.start && known == target => last.end = range.end,
            _ => self.links.push((range, target.clone())),
        }
    }

    pub fn append(&mut self, separator: &str, other: &Self) {
        if !self.string.is_empty() {
            self.string.push_str(separator);
        }
        let offset = self.string.len();
        self.string.push_str(&other.string);
        for (range, target) in &other.links {
            self.link(range.start + offset..range.end + offset, target);
        }
    }

    /// Appends a line that goes on with the same sentence.
    pub fn join_line(&mut self, line: &Self) {
        let mut ending = self.string.chars().rev();
        let separator = match (ending.next(), ending.next(), line.string.chars().next()) {
            (Some('-'), Some(before), Some(next)) if before.is_alphabetic() && next.is_alphabetic() => {
                self.string.pop();
                self.string.push(LINE_END_HYPHEN);
                ""
            }
            (Some('-' | '–' | '—' | '/'), Some(before), _) if before != ' ' => "",
            (Some(last), _, Some(next)) if is_unspaced(last) && is_unspaced(next) => "",
            _ if self.continues_address(line) => "",
            _ => " ",
        };
        self.append(separator, line);
    }

    /// Whether `line` goes on with a link's address that this text ends with a part of.
    fn continues_address(&self, line: &Self) -> bool {
        let Some((_, target)) = line.links.first().filter(|(range, _)| range.start == 0) else { return false };
        let Some((range, _)) = self.links.last().filter(|(range, _)| range.end == self.string.len()) else {
            return false;
        };
        let next = line.string.chars().next().unwrap_or(' ');
        target.split_once(&self.string[range.clone()]).is_some_and(|(_, after)| after.starts_with(next))
    }

    /// Removes the first `length` bytes, and returns them.
    pub fn take_start(&mut self, length: usize) -> String {
        self.links.retain_mut(|(range, _)| {
            *range = range.start.saturating_sub(length)..range.end.saturating_sub(length);
            range.end > 0
        });
        self.string.drain(..length).collect()
    }

    /// Whether it is an amount, a date or the like: it has more digits than letters.
    pub fn is_numeric(&self) -> bool {
        let count = |is_wanted: fn(char) -> bool| self.string.chars().filter(|&c| is_wanted(c)).count();
        count(char::is_numeric) > count(char::is_alphabetic)
    }

    /// About how much memory it takes, now and once more when it is written.
    pub fn bytes(&self) -> usize {
        const LINK_BYTES: usize = 64;
        let links: usize = self.links.iter().map(|(_, target)| LINK_BYTES + 2 * target.len()).sum();
        size_of::<Self>() + self.string.capacity().next_multiple_of(32) + self.string.len() + links
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_join_as_their_script_and_their_last_character_ask() {
        for (first, second, joined) in [
            ("one", "two", "one two"),
            ("exam-", "ple", "exam\u{1f}ple"),
            ("10-", "20", "10-20"),
            ("a -", "b", "a - b"),
            ("日本", "語", "日本語"),
        ] {
            let mut text = Text { string: first.into(), links: Vec::new() };
            text.join_line(&Text { string: second.into(), links: Vec::new() });
            assert_eq!(text.string, joined);
        }
    }
}
