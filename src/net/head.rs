//! The head of a response, read as browsers read it.
//!
//! ureq is shown only the fields that frame the body, for three reasons:
//!
//! * It refuses a whole answer for one untidy line, which browsers mend or skip, and for more than 128 fields.
//! * It decodes a body by its `Content-Type` and `Content-Encoding`, with no way to opt out. But limits count bytes
//!   before decoding, and a BOM outranks the header.
//! * It makes allocations for each field.

use super::headers::Headers;
use crate::httpd::is_token;

pub const MAX_HEAD: usize = 64 * 1024;
const FRAMING_FIELDS: [&str; 3] = ["connection", "content-length", "transfer-encoding"];
/// Room for the fields of most answers.
const USUAL_FIELDS: usize = 32;

pub struct Head<'a> {
    version: &'a [u8],
    status: &'a [u8],
    pub headers: Headers,
    /// What follows the head.
    pub rest: &'a [u8],
}

/// Whether `input` can still turn out to be a response.
pub fn may_be_http(input: &[u8]) -> bool {
    input.trim_ascii_start().iter().zip(b"HTTP/").all(|(got, wanted)| got == wanted)
}

impl<'a> Head<'a> {
    /// The final head of `input`, after any interim ones; `None` until it is complete.
    pub fn parse(mut input: &'a [u8]) -> Option<Self> {
        loop {
            input = input.trim_ascii_start();
            let status_line = take_line(&mut input)?;
            let mut words = status_line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
            let version = words.next().unwrap_or_default();
            let status = words.next().unwrap_or_default();

            let mut fields = Vec::with_capacity(USUAL_FIELDS);
            while let field @ [_, ..] = take_field(&mut input)? {
                fields.extend(split_field(field));
            }
            let is_interim = status.starts_with(b"1") && status != b"101";
            if !is_interim {
                return Some(Self { version, status, headers: Headers::new(fields), rest: input });
            }
        }
    }

    /// As ureq decides it.
    pub fn is_chunked(&self) -> bool {
        let mut codings = self.headers.get("transfer-encoding").unwrap_or_default().split(',');
        self.version != b"HTTP/1.0" && codings.any(|coding| coding.trim().eq_ignore_ascii_case("chunked"))
    }

    /// Appends the head that ureq is shown.
    pub fn write_framing(&self, out: &mut Vec<u8>) {
        let mut write = |parts: &[&[u8]]| parts.iter().for_each(|part| out.extend_from_slice(part));
        write(&[self.version, b" ", self.status, b"\r\n"]);
        for name in FRAMING_FIELDS {
            if let Some(value) = self.headers.get(name) {
                write(&[name.as_bytes(), b": ", value.as_bytes(), b"\r\n"]);
            }
        }
        write(&[b"\r\n"]);
    }
}

/// The next line, without its LF or CRLF.
fn take_line<'a>(input: &mut &'a [u8]) -> Option<&'a [u8]> {
    let end = input.iter().position(|&byte| byte == b'\n')?;
    let line = &input.split_off(..=end)?[..end];
    Some(line.strip_suffix(b"\r").unwrap_or(line))
}

/// The next line with the indented lines that continue it. It is empty at the end of the head.
fn take_field<'a>(input: &mut &'a [u8]) -> Option<&'a [u8]> {
    let start = *input;
    if take_line(input)?.is_empty() {
        return Some(&[]);
    }
    while matches!(input.first(), Some(b' ' | b'\t')) {
        take_line(input)?;
    }
    Some(&start[..start.len() - input.len()])
}

/// The name and the value, unless the line is no field.
fn split_field(field: &[u8]) -> Option<(&[u8], &[u8])> {
    let colon = field.iter().position(|&byte| byte == b':')?;
    let name = field[..colon].trim_ascii_end();
    is_token(name).then_some((name, &field[colon + 1..]))
}

/// `input` as ureq is shown it.
#[cfg(any(test, feature = "internal"))]
pub fn rewrite(input: &[u8]) -> Option<Vec<u8>> {
    let head = Head::parse(input)?;
    let mut shown = Vec::new();
    head.write_framing(&mut shown);
    shown.extend_from_slice(head.rest);
    Some(shown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_head_is_tidied_once_it_is_complete_and_the_body_is_untouched() {
        let head = "\r\nHTTP/1.1 103 Early Hints\r\nLink: <a>\r\n\r\nHTTP/1.1  200 OK\r\nCONTENT-TYPE : a;\r\n\tb\nno colon\r\n \
                    folded: junk\r\nBad Name: c\r\nX:e\0f\rg\r\ncontent-length:20\r\n\r\n";
        assert!((0..head.len()).all(|length| Head::parse(&head.as_bytes()[..length]).is_none()));

        let headers = Head::parse(head.as_bytes()).unwrap().headers;
        let values = ["content-type", "x", "link", "folded", "bad name"].map(|name| headers.get(name));
        assert_eq!(values, [Some("a; b"), Some("e f g"), None, None, None]);

        let body = "Content-Type: body\n\n";
        let shown = format!("HTTP/1.1 200\r\ncontent-length: 20\r\n\r\n{body}");
        assert_eq!(rewrite(format!("{head}{body}").as_bytes()), Some(shown.into_bytes()));
    }
}
