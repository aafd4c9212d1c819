//! Callers count characters, and sections count bytes. This converts between them.

/// The offset of the character at `index`, or the length of `text` if it has no more.
pub fn byte_offset(text: &str, index: usize) -> usize {
    let mut rest = text.chars();
    if let Some(last) = index.checked_sub(1) {
        rest.nth(last);
    }
    text.len() - rest.as_str().len()
}

/// The first `count` characters of `text`.
pub fn first_chars(text: &str, count: usize) -> &str {
    &text[..byte_offset(text, count)]
}

/// `text`, or its beginning and an ellipsis, in at most `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    if first_chars(text, most).len() == text.len() {
        return text.into();
    }
    format!("{}…", first_chars(text, most.saturating_sub(1)).trim_end())
}

/// Finds the character index and the line of any offset, without counting from the start each time.
pub struct Positions<'a> {
    text: &'a str,
    /// The characters and the line ends before each multiple of [`Self::STEP`].
    marks: Vec<(usize, usize)>,
}

impl<'a> Positions<'a> {
    const STEP: usize = 4096;

    pub fn new(text: &'a str) -> Self {
        let mut marks = vec![(0, 0)];
        let mut chars = 0;
        let mut line_ends = 0;
        for chunk in text.as_bytes().chunks_exact(Self::STEP) {
            chars += count_chars(chunk);
            line_ends += count_line_ends(chunk);
            marks.push((chars, line_ends));
        }
        Self { text, marks }
    }

    pub fn char_index(&self, offset: usize) -> usize {
        self.marks[offset / Self::STEP].0 + count_chars(self.since_mark(offset))
    }

    /// From 1.
    pub fn line(&self, offset: usize) -> usize {
        1 + self.marks[offset / Self::STEP].1 + count_line_ends(self.since_mark(offset))
    }

    fn since_mark(&self, offset: usize) -> &[u8] {
        &self.text.as_bytes()[offset - offset % Self::STEP..offset]
    }
}

fn count_chars(bytes: &[u8]) -> usize {
    count(bytes, |byte| !matches!(byte, 0x80..=0xBF))
}

fn count_line_ends(bytes: &[u8]) -> usize {
    count(bytes, |byte| byte == b'\n')
}

/// Sums in 16 bits, which one step cannot overflow and the processor does many at a time.
fn count(bytes: &[u8], is_counted: impl Fn(u8) -> bool) -> usize {
    bytes.iter().map(|&byte| u16::from(is_counted(byte))).sum::<u16>().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_agree_with_counting() {
        let text = "aé\n語😀".repeat(1_000);
        let positions = Positions::new(&text);
        for (index, (offset, _)) in text.char_indices().enumerate().step_by(7) {
            assert_eq!(positions.char_index(offset), index);
            assert_eq!(positions.line(offset), text[..offset].split('\n').count());
            assert_eq!(byte_offset(&text, index), offset);
        }
        assert_eq!(positions.char_index(text.len()), 5_000);
    }
}
