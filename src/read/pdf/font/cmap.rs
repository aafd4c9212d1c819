//! CMaps (clauses 9.7.5 and 9.10.3): how a string divides into codes, and the CID or the text of each.

use crate::read::pdf::file::{File, Lexer, Object, Token, big_endian, utf16};
use crate::util::order::Order;

const MOST_CODE_SPACES: usize = 32;
/// Spans may overlap. A code is looked for in this many of those that start at or before it.
const MOST_OVERLAPS: usize = 8;
const LONGEST_TEXT: usize = 64;
const TOKEN_WORK: usize = 48;

/// Values for spans of codes.
pub struct Spans<T>(Vec<(u32, u32, T)>);

impl<T> Default for Spans<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Spans<T> {
    /// `None` if the budget for fonts is spent. `extra` is what the value holds elsewhere, in bytes.
    pub fn push(&mut self, first: u32, last: u32, value: T, extra: usize, file: &File) -> Option<()> {
        file.budget.fonts.spend(2 * size_of::<(u32, u32, T)>() + extra)?;
        self.0.push((first, last, value));
        Some(())
    }

    /// To be called after the last [`Self::push`].
    pub fn sort(&mut self) {
        self.0.order_by_key(|&(first, ..)| first);
    }

    /// The value of the span that holds `code`, and how far into the span that is.
    pub fn get(&self, code: u32) -> Option<(&T, u32)> {
        let before = &self.0[..self.0.partition_point(|&(first, ..)| first <= code)];
        let (first, _, value) = before.iter().rev().take(MOST_OVERLAPS).find(|&&(_, last, _)| code <= last)?;
        Some((value, code - first))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(.., value)| value)
    }
}

#[derive(Default)]
pub struct CMap {
    /// The name of the predefined CMap that this one adds to.
    pub base: Vec<u8>,
    pub is_vertical: bool,
    /// The lowest and the highest value of each byte of a code.
    code_spaces: Vec<Vec<(u8, u8)>>,
    cids: Spans<u32>,
    texts: Spans<Box<str>>,
}

impl CMap {
    /// Empty for what is not a stream.
    pub fn read(file: &File, stream: &Object) -> Self {
        let mut cmap = Self::default();
        if matches!(stream, Object::Stream(_)) {
            cmap.parse(&file.decode(stream, file.budget.stream_bytes).bytes, file);
            cmap.cids.sort();
            cmap.texts.sort();
        }
        cmap
    }

    /// How many bytes the first code of `string` has.
    pub fn code_length(&self, string: &[u8]) -> Option<usize> {
        let holds =
            |space: &&Vec<(u8, u8)>| space.iter().zip(string).all(|((low, high), byte)| (low..=high).contains(&byte));
        self.code_spaces.iter().find(holds).or(self.code_spaces.first()).map(Vec::len)
    }

    pub fn cid(&self, code: u32) -> Option<u32> {
        self.cids.get(code).map(|(first, step)| first.saturating_add(step))
    }

    pub fn has_texts(&self) -> bool {
        self.texts.values().next().is_some()
    }

    pub fn text(&self, code: u32) -> Option<String> {
        let (first, step) = self.texts.get(code)?;
        let mut text = first.to_string();
        let last = u32::from(text.pop()?).checked_add(step)?;
        text.push(char::from_u32(last)?);
        Some(text)
    }

    fn parse(&mut self, bytes: &[u8], file: &File) -> Option<()> {
        let mut tokens = Lexer::new(bytes, 0).take_while(|_| file.budget.work.spend(TOKEN_WORK).is_some());
        let mut previous = Token::ArrayEnd;
        while let Some(token) = tokens.next() {
            let mut entries = tokens.by_ref().take_while(|token| !matches!(token, Token::Keyword(_)));
            match (previous, token) {
                (Token::Name(name), Token::Keyword(b"usecmap")) => {
                    self.base = name.iter().take(LONGEST_TEXT).copied().collect()
                }
                (Token::Name(b"WMode"), Token::Number(mode)) => self.is_vertical = mode == 1.0,
                (_, Token::Keyword(b"begincodespacerange")) => _ = self.read_code_spaces(&mut entries),
                (_, Token::Keyword(b"beginbfchar" | b"begincidchar")) => _ = self.read_spans(&mut entries, false, file),
                (_, Token::Keyword(b"beginbfrange" | b"begincidrange")) => {
                    _ = self.read_spans(&mut entries, true, file)
                }
                _ => {}
            }
            previous = token;
        }
        Some(())
    }

    fn read_code_spaces<'a>(&mut self, entries: &mut impl Iterator<Item = Token<'a>>) -> Option<()> {
        while self.code_spaces.len() < MOST_CODE_SPACES {
            let low = entries.next()?.string()?;
            let high = entries.next()?.string()?;
            if (1..=4).contains(&low.len()) && low.len() == high.len() {
                self.code_spaces.push(low.iter().copied().zip(high.iter().copied()).collect());
            }
        }
        Some(())
    }

    fn read_spans<'a>(
        &mut self,
        entries: &mut impl Iterator<Item = Token<'a>>,
        are_ranges: bool,
        file: &File,
    ) -> Option<()> {
        loop {
            let first = big_endian(&entries.next()?.string()?);
            let last = if are_ranges { big_endian(&entries.next()?.string()?) } else { first };
            match entries.next()? {
                Token::ArrayStart => {
                    for (step, token) in (0..).zip(entries.take_while(|&token| token != Token::ArrayEnd)) {
                        let code = first.checked_add(step)?;
                        self.add(code, code, token, file)?;
                    }
                }
                token => self.add(first, last, token, file)?,
            }
        }
    }

    fn add(&mut self, first: u32, last: u32, target: Token, file: &File) -> Option<()> {
        if let Some(cid) = target.index() {
            return self.cids.push(first, last, cid, 0, file);
        }
        let text: String = match target.string().as_deref() {
            Some(&[byte]) => char::from(byte).into(),
            Some(bytes) => utf16(bytes).take(LONGEST_TEXT).collect(),
            None => return Some(()),
        };
        let extra = text.len().next_multiple_of(32);
        self.texts.push(first, last, text.into(), extra, file)
    }
}
