//! Where a text can be cut: between blocks, lines, sentences or words.

use std::ops::Range;

const SHORTEST_FENCE: usize = 3;

/// Follows the code fences of Markdown, line by line.
#[derive(Default)]
pub struct Fences {
    /// The character and the length of the fence that is open.
    open: Option<(char, usize)>,
}

impl Fences {
    /// Takes the next line, and says whether it is code or one of its fences.
    pub fn is_code(&mut self, line: &str) -> bool {
        let Some((mark, length)) = self.open else {
            self.open = opening_fence(line);
            return self.open.is_some();
        };
        let line = line.trim_start_matches([' ', '\t', '>']).trim_end();
        if line.len() >= length && line.chars().all(|c| c == mark) {
            self.open = None;
        }
        true
    }
}

fn opening_fence(line: &str) -> Option<(char, usize)> {
    let line = line.trim_start_matches(|c| matches!(c, ' ' | '\t' | '>' | '-' | '*' | ':' | '.' | '0'..='9'));
    let mark = line.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let info = line.trim_start_matches(mark);
    let length = line.len() - info.len();
    (length >= SHORTEST_FENCE && !info.contains(mark)).then_some((mark, length))
}

/// The lines of `text` with their ends, each after its offset.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut offset = 0;
    text.split_inclusive('\n').map(move |line| {
        offset += line.len();
        (offset - line.len(), line)
    })
}

/// The runs of lines that blank lines set apart, without their last line end. Fenced code is never split.
pub fn blocks(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut fences = Fences::default();
    let mut lines = lines(text);
    std::iter::from_fn(move || {
        let mut block: Option<Range<usize>> = None;
        for (offset, line) in lines.by_ref() {
            let is_code = fences.is_code(line);
            let length = line.trim_end().len();
            if length > 0 {
                block.get_or_insert(offset..offset).end = offset + length;
            } else if block.is_some() && !is_code {
                break;
            }
        }
        block
    })
}

/// The best place to end `text`, which stops inside a block: after a line, a sentence or a word of its second half.
pub fn last_break(text: &str) -> usize {
    let half = text.floor_char_boundary(text.len() / 2);
    let after_last = |marks: &[&str]| {
        let ends = marks.iter().filter_map(|mark| Some(half + text[half..].rfind(mark)? + mark.len()));
        ends.max()
    };
    after_last(&["\n"])
        .or_else(|| after_last(&[". ", "? ", "! ", "。", "？", "！", "। ", "؟ ", "},", "><"]))
        .map(|end| end - usize::from(text[..end].ends_with('<')))
        .or_else(|| after_last(&[" ", ",", "，", "、"]))
        .unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_lines_in_code_end_no_block() {
        let text = "\na\r\nb\r\n\r\n- ````sh\n  x\n\n  ```\n\n  ````\n\n```c``` d\n\ne";
        let found: Vec<_> = blocks(text).map(|block| &text[block]).collect();
        assert_eq!(found, ["a\r\nb", "- ````sh\n  x\n\n  ```\n\n  ````", "```c``` d", "e"]);
    }

    #[test]
    fn a_line_is_a_better_end_than_a_sentence_or_a_word() {
        for (text, kept) in [
            ("one two three\nfour. fi", "one two three\n"),
            ("one\ntwo three. four fi", "one\ntwo three. "),
            ("one two three fo", "one two three "),
            ("一二三四。五六", "一二三四。"),
            ("<a>one</a><b>tw", "<a>one</a>"),
            ("onetwothree", "onetwothree"),
        ] {
            assert_eq!(&text[..last_break(text)], kept);
        }
    }
}
