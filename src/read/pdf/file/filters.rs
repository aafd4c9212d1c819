//! A stream's bytes, decrypted and passed through its filters (clause 7.4). Images are never decoded.

use std::borrow::Cow;

use super::lexer::{decode_hex, find, is_space};
use super::object::{Object, Stream};
use super::security::Security;
use super::{lzw, predictor};
use crate::codec::inflate::{self, Error};
use crate::read::pdf::budget::Budget;

const MOST_FILTERS: usize = 8;
/// Setting up a decoder costs about as much as decoding this many bytes.
const FILTER_WORK: usize = 2048;
/// A byte of input can cost more than a byte of output: tiny DEFLATE blocks each build their code tables.
const INPUT_WORK: usize = 8;
const END: &[u8] = b"endstream";

pub struct Decoded {
    /// All that came before the ending, whatever it was.
    pub bytes: Vec<u8>,
    pub ending: Ending,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Ending {
    Complete,
    /// The stream is missing, cut or damaged, or has a filter that is not for text.
    Broken,
    /// There is more than the caller or the budget allows.
    TooLong,
}

/// What decoding needs from the file.
pub struct Decoder<'a> {
    pub bytes: &'a [u8],
    pub security: Option<&'a Security>,
    pub budget: &'a Budget,
    pub resolve: &'a dyn Fn(&Object) -> Object,
}

impl Decoder<'_> {
    pub fn decode(&self, stream: &Stream, limit: usize) -> Decoded {
        let too_long = Decoded { bytes: Vec::new(), ending: Ending::TooLong };
        let length = (self.resolve)(stream.dict.raw("Length")).index();
        let raw = raw_data(self.bytes, stream.start, length);
        if self.budget.work.spend(FILTER_WORK + raw.len()).is_none() {
            return too_long;
        }
        let mut ending = if stream.start + raw.len() == self.bytes.len() { Ending::Broken } else { Ending::Complete };
        let mut data = match self.security {
            Some(security) => Cow::Owned(security.decrypt_stream(stream.id, raw)),
            None => Cow::Borrowed(raw),
        };
        let filters = (self.resolve)(stream.dict.raw("Filter"));
        let all_parameters = (self.resolve)(stream.dict.raw("DecodeParms"));
        for (index, filter) in filters.items().iter().take(MOST_FILTERS).enumerate() {
            let parameters = all_parameters.items().get(index).map(self.resolve).unwrap_or_default();
            let mut out = Vec::new();
            let result = self.apply((self.resolve)(filter).name(), &parameters, &data, &mut out, limit);
            if self.budget.work.spend(FILTER_WORK + data.len().min(limit) * INPUT_WORK + out.len()).is_none() {
                return too_long;
            }
            match result {
                Ok(()) => {}
                Err(Error::Limit) => ending = Ending::TooLong,
                // An empty page is sometimes written as no bytes at all.
                Err(Error::Broken) if data.trim_ascii().is_empty() || ending == Ending::TooLong => {}
                Err(Error::Broken) => ending = Ending::Broken,
            }
            data = Cow::Owned(out);
        }
        if data.len() > limit {
            return Decoded { bytes: data[..limit].to_vec(), ending: Ending::TooLong };
        }
        Decoded { bytes: data.into_owned(), ending }
    }

    fn apply(
        &self,
        filter: &[u8],
        parameters: &Object,
        input: &[u8],
        out: &mut Vec<u8>,
        limit: usize,
    ) -> Result<(), Error> {
        let parameter = |key: &str| (self.resolve)(parameters.raw(key)).index();
        let result = match filter {
            b"FlateDecode" | b"Fl" => inflate::checked_zlib_or_raw(input, out, limit),
            b"LZWDecode" | b"LZW" => lzw::decode(input, out, limit, parameter("EarlyChange") != Some(0)),
            b"ASCII85Decode" | b"A85" => ascii85(input, out, limit),
            b"RunLengthDecode" | b"RL" => run_length(input, out, limit),
            b"ASCIIHexDecode" | b"AHx" => {
                *out = decode_hex(&input[..find(input, b">").unwrap_or(input.len())]);
                Ok(())
            }
            b"Crypt" => {
                out.extend_from_slice(input);
                Ok(())
            }
            _ => Err(Error::Broken),
        };
        let result = if out.len() > limit { Err(Error::Limit) } else { result };
        out.truncate(limit);
        predictor::undo(out, parameter);
        result
    }
}

/// The data that starts at `start`. `length` is believed only if the closing keyword follows it.
pub fn raw_data(bytes: &[u8], start: usize, length: Option<u32>) -> &[u8] {
    const MOST_PADDING: usize = 8;
    let rest = &bytes[start..];
    if let Some((data, after)) = length.and_then(|length| rest.split_at_checked(length as usize)) {
        let padding = after.iter().take(MOST_PADDING).take_while(|&&byte| is_space(byte)).count();
        if after[padding..].starts_with(END) {
            return data;
        }
    }
    &rest[..find(rest, END).unwrap_or(rest.len())]
}

fn ascii85(input: &[u8], out: &mut Vec<u8>, limit: usize) -> Result<(), Error> {
    let append = |group: u32, digit: u8| group.wrapping_mul(85).wrapping_add(u32::from(digit - b'!'));
    let mut group = 0;
    let mut count = 0;
    for &byte in input.strip_prefix(b"<~").unwrap_or(input) {
        match byte {
            _ if out.len() > limit => return Err(Error::Limit),
            b'~' => break,
            b'z' if count == 0 => out.extend([0; 4]),
            b'!'..=b'u' => {
                group = append(group, byte);
                count += 1;
            }
            _ if is_space(byte) => {}
            _ => return Err(Error::Broken),
        }
        if count == 5 {
            out.extend(std::mem::take(&mut group).to_be_bytes());
            count = 0;
        }
    }
    if count > 1 {
        let padded = (count..5).fold(group, |group, _| append(group, b'u'));
        out.extend(&padded.to_be_bytes()[..count - 1]);
    }
    Ok(())
}

fn run_length(mut input: &[u8], out: &mut Vec<u8>, limit: usize) -> Result<(), Error> {
    while out.len() <= limit {
        input = match input {
            [] | [128, ..] => return Ok(()),
            [count @ 0..128, rest @ ..] => {
                let (literal, rest) = rest.split_at_checked(usize::from(*count) + 1).ok_or(Error::Broken)?;
                out.extend_from_slice(literal);
                rest
            }
            [count, byte, rest @ ..] => {
                out.resize(out.len() + 257 - usize::from(*count), *byte);
                rest
            }
            [_] => return Err(Error::Broken),
        };
    }
    Err(Error::Limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii85_reads_zeros_spaces_and_a_short_last_group() {
        let mut out = Vec::new();
        ascii85(b"z87cU\nRDZ~>ignored", &mut out, 100).unwrap();
        assert_eq!(out, b"\0\0\0\0Hello");
    }

    #[test]
    fn run_length_copies_and_repeats() {
        let mut out = Vec::new();
        run_length(b"\x01ab\xfec\x80ignored", &mut out, 100).unwrap();
        assert_eq!(out, b"abccc");
    }

    #[test]
    fn a_wrong_length_is_not_believed() {
        for length in [None, Some(1), Some(500)] {
            assert_eq!(raw_data(b"stream\nabc\nendstream", 7, length), b"abc\n");
        }
    }
}
