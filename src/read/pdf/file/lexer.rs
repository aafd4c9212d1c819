//! The tokens that files, content streams and CMaps share (clause 7.2). Nothing is allocated until a token is decoded.

use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Token<'a> {
    Number(f64),
    /// Without its slash, and still escaped.
    Name(&'a [u8]),
    /// Without its parentheses, and still escaped.
    Literal(&'a [u8]),
    Hex(&'a [u8]),
    ArrayStart,
    ArrayEnd,
    DictStart,
    DictEnd,
    Keyword(&'a [u8]),
}

impl<'a> Token<'a> {
    /// The bytes of a string of either kind.
    pub fn string(self) -> Option<Cow<'a, [u8]>> {
        match self {
            Self::Literal(raw) if !raw.contains(&b'\\') => Some(raw.into()),
            Self::Literal(raw) => Some(unescape_literal(raw).into()),
            Self::Hex(digits) => Some(decode_hex(digits).into()),
            _ => None,
        }
    }

    pub fn number(self) -> Option<f32> {
        if let Self::Number(number) = self { Some(number as f32) } else { None }
    }

    /// A whole number that is not negative.
    pub fn index(self) -> Option<u32> {
        match self {
            Self::Number(number) if f64::from(number as u32) == number => Some(number as u32),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Lexer<'a> {
    bytes: &'a [u8],
    pub position: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(bytes: &'a [u8], position: usize) -> Self {
        Self { bytes, position }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.position..).unwrap_or_default()
    }

    fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().position(|&byte| !is_wanted(byte)).unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.bytes.get(self.position) == Some(&byte);
        self.position += usize::from(is_next);
        is_next
    }

    fn literal(&mut self) -> &'a [u8] {
        let rest = self.rest();
        let mut depth = 0usize;
        let mut length = 0;
        while let Some(&byte) = rest.get(length) {
            match byte {
                b'\\' => length += 1,
                b'(' => depth += 1,
                b')' if depth == 0 => break,
                b')' => depth -= 1,
                _ => {}
            }
            length += 1;
        }
        self.position += rest.len().min(length + 1);
        &rest[..length.min(rest.len())]
    }

    /// Accepts what producers write by mistake, such as `--1` and `0.0-5`.
    fn number(&mut self) -> f64 {
        let is_negative = self.take_while(|byte| matches!(byte, b'+' | b'-')).contains(&b'-');
        let append = |value: f64, digit: &u8| value * 10.0 + f64::from(digit - b'0');
        let mut value = self.take_while(|byte| byte.is_ascii_digit()).iter().fold(0.0, append);
        if self.eat(b'.') {
            const SCALES: [f64; 10] = [1.0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9];
            let digits = self.take_while(|byte| byte.is_ascii_digit());
            let digits = &digits[..digits.len().min(SCALES.len() - 1)];
            value += digits.iter().fold(0.0, append) * SCALES[digits.len()];
            self.take_while(|byte| byte == b'-' || byte.is_ascii_digit());
        }
        if is_negative { -value } else { value }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let start = self.position;
            let byte = *self.bytes.get(start)?;
            self.position += 1;
            return Some(match byte {
                b'0'..=b'9' | b'+' | b'-' | b'.' => {
                    self.position = start;
                    Token::Number(self.number())
                }
                b'%' => {
                    self.take_while(|byte| !matches!(byte, b'\r' | b'\n'));
                    continue;
                }
                b'/' => Token::Name(self.take_while(is_regular)),
                b'(' => Token::Literal(self.literal()),
                b'[' => Token::ArrayStart,
                b']' => Token::ArrayEnd,
                b'<' if self.eat(b'<') => Token::DictStart,
                b'>' if self.eat(b'>') => Token::DictEnd,
                b'<' => {
                    let digits = self.take_while(|byte| byte != b'>');
                    self.eat(b'>');
                    Token::Hex(digits)
                }
                _ if is_regular(byte) => {
                    self.take_while(is_regular);
                    Token::Keyword(&self.bytes[start..self.position])
                }
                _ => continue,
            });
        }
    }
}

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r' | b'\t' | b'\x0c' | 0)
}

fn is_regular(byte: u8) -> bool {
    !is_space(byte) && !matches!(byte, b'(' | b')' | b'<' | b'>' | b'[' | b']' | b'{' | b'}' | b'/' | b'%')
}

/// Where `needle` first occurs.
pub fn find(bytes: &[u8], needle: &[u8]) -> Option<usize> {
    bytes.windows(needle.len()).position(|window| window[0] == needle[0] && window == needle)
}

fn hex_digit(byte: u8) -> Option<u8> {
    char::from(byte).to_digit(16).map(|digit| digit as u8)
}

/// Skips what is not a digit. A last digit without a partner is followed by a zero.
pub fn decode_hex(text: &[u8]) -> Vec<u8> {
    let mut digits = text.iter().copied().filter_map(hex_digit);
    let mut bytes = Vec::with_capacity(text.len() / 2);
    while let Some(high) = digits.next() {
        bytes.push(high << 4 | digits.next().unwrap_or(0));
    }
    bytes
}

pub fn unescape_name(raw: &[u8]) -> Cow<'_, [u8]> {
    if !raw.contains(&b'#') {
        return raw.into();
    }
    let mut name = Vec::new();
    let mut rest = raw;
    while let Some((&byte, after)) = rest.split_first() {
        rest = after;
        match after.split_at_checked(2) {
            Some((digits, after)) if byte == b'#' && digits.iter().all(u8::is_ascii_hexdigit) => {
                name.extend(decode_hex(digits));
                rest = after;
            }
            _ => name.push(byte),
        }
    }
    name.into()
}

fn unescape_literal(raw: &[u8]) -> Vec<u8> {
    let mut string = Vec::with_capacity(raw.len());
    let mut bytes = raw.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        if byte != b'\\' {
            string.push(byte);
            continue;
        }
        match bytes.next() {
            Some(b'n') => string.push(b'\n'),
            Some(b'r') => string.push(b'\r'),
            Some(b't') => string.push(b'\t'),
            Some(b'b') => string.push(8),
            Some(b'f') => string.push(12),
            Some(first @ b'0'..=b'7') => {
                let more = std::iter::from_fn(|| bytes.next_if(|digit| matches!(digit, b'0'..=b'7'))).take(2);
                string.push(more.fold(first - b'0', |value, digit| value << 3 | (digit - b'0')));
            }
            Some(b'\r') => _ = bytes.next_if_eq(&b'\n'),
            Some(b'\n') | None => {}
            Some(other) => string.push(other),
        }
    }
    string
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_and_names_are_unescaped() {
        let strings: Vec<_> =
            Lexer::new(b"(a(b)\\)\\101\\7x\\\r\n\\n) %(c)\n<4 1 4>", 0).filter_map(Token::string).collect();
        assert_eq!(strings, [&b"a(b))A\x07x\n"[..], b"A@"]);
        assert_eq!(*unescape_name(b"A#20b#x#4"), *b"A b#x#4");
    }

    #[test]
    fn careless_numbers_are_read() {
        let numbers: Vec<_> = Lexer::new(b"+1 -.5 4. --2 0.0-7 3Tj", 0).filter_map(Token::number).collect();
        assert_eq!(numbers, [1.0, -0.5, 4.0, -2.0, 0.0, 3.0]);
    }
}
