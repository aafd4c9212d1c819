//! A chunked body (RFC 9112, section 7.1), read as browsers read it and written again in the strict form.
//!
//! ureq wants CRLF, and takes only 20 bytes of a chunk's size line.

use std::io::Write;

/// Of a size line with its extensions, or of all the trailer fields.
const MAX_LINE_BYTES: usize = 64 * 1024;

#[derive(Debug, Default)]
pub struct Rechunker {
    state: State,
    /// The bytes so far of the size line or the trailer.
    line_bytes: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    BeforeSize,
    Size(u64),
    Extensions(u64),
    /// With the bytes that are left of the chunk.
    Data(u64),
    AfterData,
    TrailerLineStart,
    TrailerLine,
    Ended,
    Malformed,
}

impl Rechunker {
    /// Appends to `out` whole chunks for all the data in `input`, up to any fault.
    pub fn feed(&mut self, mut input: &[u8], out: &mut Vec<u8>) {
        while let [byte, rest @ ..] = input {
            match self.state {
                State::Malformed => return,
                // ureq closes a connection that has input left over.
                State::Ended => return out.extend_from_slice(input),
                State::Data(left) => {
                    let (data, rest) = input.split_at(left.min(input.len() as u64) as usize);
                    _ = write!(out, "{:x}\r\n", data.len());
                    out.extend_from_slice(data);
                    out.extend_from_slice(b"\r\n");
                    let left = left - data.len() as u64;
                    self.state = if left == 0 { State::AfterData } else { State::Data(left) };
                    self.line_bytes = 0;
                    input = rest;
                }
                _ => {
                    self.line_bytes += 1;
                    self.state =
                        if self.line_bytes > MAX_LINE_BYTES { State::Malformed } else { self.next(*byte, out) };
                    input = rest;
                }
            }
        }
    }

    pub fn is_malformed(&self) -> bool {
        self.state == State::Malformed
    }

    /// Whether the last chunk has come, and so all the data.
    pub fn has_all_data(&self) -> bool {
        matches!(self.state, State::TrailerLineStart | State::TrailerLine | State::Ended)
    }

    /// The state after one byte that is no data.
    fn next(&self, byte: u8, out: &mut Vec<u8>) -> State {
        let digit = char::from(byte).to_digit(16).map(u64::from);
        match (self.state, byte, digit) {
            (State::BeforeSize, _, Some(digit)) => State::Size(digit),
            (State::BeforeSize, b' ' | b'\t', _) => State::BeforeSize,
            (State::Size(size), _, Some(digit)) => {
                size.checked_mul(16).map_or(State::Malformed, |shifted| State::Size(shifted + digit))
            }
            (State::Size(0) | State::Extensions(0), b'\n', _) => {
                out.extend_from_slice(b"0\r\n");
                State::TrailerLineStart
            }
            (State::Size(size) | State::Extensions(size), b'\n', _) => State::Data(size),
            (State::Size(size), b';' | b' ' | b'\t' | b'\r', _) | (State::Extensions(size), ..) => {
                State::Extensions(size)
            }
            (State::AfterData | State::TrailerLineStart, b'\r', _) => self.state,
            (State::AfterData, b'\n', _) => State::BeforeSize,
            (State::TrailerLineStart, b'\n', _) => {
                out.extend_from_slice(b"\r\n");
                State::Ended
            }
            (State::TrailerLine, b'\n', _) => State::TrailerLineStart,
            (State::TrailerLineStart | State::TrailerLine, ..) => State::TrailerLine,
            _ => State::Malformed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rechunk(input: &str, piece: usize) -> (String, State) {
        let mut rechunker = Rechunker::default();
        let mut out = Vec::new();
        input.as_bytes().chunks(piece).for_each(|piece| rechunker.feed(piece, &mut out));
        (String::from_utf8(out).unwrap(), rechunker.state)
    }

    #[test]
    fn loose_chunks_become_strict_ones_in_any_pieces() {
        let loose = format!("2;name={}\nab\n0000000000000000000001 \r\n\n\r\n0;last\nSum: 1\r\n\n", "x".repeat(500));
        assert_eq!(rechunk(&loose, loose.len()), ("2\r\nab\r\n1\r\n\n\r\n0\r\n\r\n".into(), State::Ended));
        assert_eq!(rechunk(&loose, 1), ("1\r\na\r\n1\r\nb\r\n1\r\n\n\r\n0\r\n\r\n".into(), State::Ended));
    }

    #[test]
    fn the_data_before_a_fault_is_kept_and_none_after_it() {
        let endless = format!("\r\n1;{}", "x".repeat(MAX_LINE_BYTES));
        for fault in ["b\r\n", "\r\nzz", "\r\n1z", "\r\n-1", "\r\n\r\n", "\r\n10000000000000000", &endless] {
            let input = format!("1\r\na{fault}\r\nc\r\n0\r\n\r\n");
            assert_eq!(rechunk(&input, 3), ("1\r\na\r\n".into(), State::Malformed));
        }
    }
}
