//! Bytes to a request, by RFC 9112. Framing that two readers could take differently is refused.

use std::io::{self, BufRead, Read};
use std::time::{Duration, Instant};

use super::deadline::is_timeout;
use super::request::{Request, Version};
use super::response::Refusal;
use crate::util::budget::REQUESTS;
use crate::util::cancel::Cancel;

/// The most bytes in a head, and in the trailers of a chunked body.
pub(super) const MAX_HEAD: usize = 32 * 1024;
const MAX_CHUNK_LINE: usize = 1024;
/// A body is admitted to the budget this many bytes at a time.
const BODY_STEP: usize = 16 * 1024;
/// Shorter than the time for a whole request, so that the client is told the true cause.
const MAX_WAIT_FOR_MEMORY: Duration = Duration::from_secs(8);

pub(super) const fn malformed(reason: &'static str) -> Refusal {
    Refusal { status: 400, reason }
}

pub(super) const BAD_REQUEST_LINE: Refusal = malformed("The first line must be like `GET /path HTTP/1.1`.");
pub(super) const BAD_HEADER: Refusal =
    malformed("Each header must be one `Name: value` line with no control characters.");
pub(super) const BAD_HOST: Refusal = malformed("The request needs exactly one Host header.");
pub(super) const BAD_LENGTH: Refusal = malformed("Send either one Content-Length, in digits, or Transfer-Encoding.");
pub(super) const BAD_CHUNK: Refusal = malformed("The chunked body is malformed.");
pub(super) const CUT_SHORT: Refusal = malformed("The request ended early.");
const TOO_SLOW: Refusal = Refusal { status: 408, reason: "The request took too long to arrive." };
pub(super) const BODY_TOO_LARGE: Refusal = Refusal { status: 413, reason: "The request body is too large." };
pub(super) const HEAD_TOO_LARGE: Refusal = Refusal { status: 431, reason: "The URL and headers are over 32 KiB." };
pub(super) const UNKNOWN_CODING: Refusal =
    Refusal { status: 501, reason: "The only Transfer-Encoding supported is chunked." };
const NO_MEMORY: Refusal = Refusal { status: 503, reason: "Too many large requests are waiting; try again shortly." };
pub(super) const UNKNOWN_VERSION: Refusal = Refusal { status: 505, reason: "This server speaks HTTP/1.1." };

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        if is_timeout(&error) { TOO_SLOW } else { CUT_SHORT }
    }
}

/// Reads one request. `invite_body` is called when the client waits for `100 Continue` and its body may be taken.
pub fn request(input: &mut impl BufRead, max_body: usize, invite_body: impl FnOnce()) -> Result<Request, Refusal> {
    let mut request = head(input)?;
    let length = body_length(&request)?;
    if length.is_some_and(|length| length > max_body) {
        return Err(BODY_TOO_LARGE);
    }
    if request.awaits_continue() {
        invite_body();
    }
    let patience = Cancel::default().with_deadline(Instant::now() + MAX_WAIT_FOR_MEMORY);
    match length {
        Some(length) => append(input, length, &mut request, &patience)?,
        None => chunks(input, max_body, &mut request, &patience)?,
    }
    Ok(request)
}

fn head(input: &mut impl BufRead) -> Result<Request, Refusal> {
    let mut lines = Lines::new(input, MAX_HEAD, HEAD_TOO_LARGE);
    let mut request = loop {
        // Some clients send a spare line break after a body.
        if let line @ [_, ..] = lines.next()? {
            break request_line(line)?;
        }
    };
    while let line @ [_, ..] = lines.next()? {
        let (name, value) = field(line).ok_or(BAD_HEADER)?;
        request.fields.extend([&*String::from_utf8_lossy(name), ":", &String::from_utf8_lossy(value), "\n"]);
    }
    let hosts = request.header_values("host").count();
    if hosts > 1 || hosts == 0 && request.version == Version::Http11 { Err(BAD_HOST) } else { Ok(request) }
}

fn request_line(line: &[u8]) -> Result<Request, Refusal> {
    let mut words = str::from_utf8(line).map_err(|_| BAD_REQUEST_LINE)?.splitn(3, ' ');
    let (Some(method), Some(target), Some(version)) = (words.next(), words.next(), words.next()) else {
        return Err(BAD_REQUEST_LINE);
    };
    let version = match version {
        "HTTP/1.1" => Version::Http11,
        "HTTP/1.0" => Version::Http10,
        other if other.starts_with("HTTP/") => return Err(UNKNOWN_VERSION),
        _ => return Err(BAD_REQUEST_LINE),
    };
    if !is_token(method.as_bytes()) || !target.starts_with('/') || target.contains(char::is_control) {
        return Err(BAD_REQUEST_LINE);
    }
    Ok(Request {
        method: method.to_owned(),
        target: target.to_owned(),
        body: Vec::new(),
        body_memory: REQUESTS.empty(),
        fields: String::new(),
        version,
        socket: None,
    })
}

fn field(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let colon = line.iter().position(|&byte| byte == b':')?;
    let name = &line[..colon];
    let value = &line[colon + 1..];
    let printable = value.iter().all(|&byte| byte == b'\t' || !byte.is_ascii_control());
    (is_token(name) && printable).then(|| (name, value.trim_ascii()))
}

pub fn is_token(word: &[u8]) -> bool {
    !word.is_empty() && word.iter().all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(byte))
}

/// `None` for a chunked body.
fn body_length(request: &Request) -> Result<Option<usize>, Refusal> {
    let mut lengths = request.header_values("content-length");
    let mut codings = request.header_values("transfer-encoding");
    match (lengths.next(), codings.next(), lengths.next().or(codings.next())) {
        (None, None, _) => Ok(Some(0)),
        (Some(length), None, None) => number(length.as_bytes(), 10).map(Some).ok_or(BAD_LENGTH),
        (None, Some(coding), None) if coding.eq_ignore_ascii_case("chunked") => Ok(None),
        (None, Some(_), _) => Err(UNKNOWN_CODING),
        _ => Err(BAD_LENGTH),
    }
}

/// Digits and nothing else. A number too large to hold is as large as can be, which is over every cap.
fn number(digits: &[u8], radix: u32) -> Option<usize> {
    digits.first()?;
    digits.iter().try_fold(0_usize, |sum, &digit| {
        Some(sum.saturating_mul(radix as usize).saturating_add(char::from(digit).to_digit(radix)? as usize))
    })
}

fn chunks(input: &mut impl BufRead, max_body: usize, request: &mut Request, patience: &Cancel) -> Result<(), Refusal> {
    while let size @ 1.. = chunk_size(Lines::new(input, MAX_CHUNK_LINE, BAD_CHUNK).next()?).ok_or(BAD_CHUNK)? {
        if size > max_body - request.body.len() {
            return Err(BODY_TOO_LARGE);
        }
        append(input, size, request, patience)?;
        if !Lines::new(input, "\r\n".len(), BAD_CHUNK).next()?.is_empty() {
            return Err(BAD_CHUNK);
        }
    }
    let mut trailers = Lines::new(input, MAX_HEAD, HEAD_TOO_LARGE);
    while !trailers.next()?.is_empty() {}
    Ok(())
}

fn chunk_size(line: &[u8]) -> Option<usize> {
    let before_extensions = line.split(|&byte| byte == b';').next()?;
    number(before_extensions.trim_ascii_end(), 16)
}

/// Grows the body as bytes arrive, so that a length costs no memory until it is honoured.
fn append(input: &mut impl BufRead, length: usize, request: &mut Request, patience: &Cancel) -> Result<(), Refusal> {
    let end = request.body.len() + length;
    while request.body.len() < end {
        let step = BODY_STEP.min(end - request.body.len());
        request.body_memory.grow_to(request.body.len() + step, patience).map_err(|_| NO_MEMORY)?;
        if input.take(step as u64).read_to_end(&mut request.body)? < step {
            return Err(CUT_SHORT);
        }
    }
    Ok(())
}

/// Lines that share one allowance of bytes.
struct Lines<'a, R> {
    input: io::Take<&'a mut R>,
    line: Vec<u8>,
    when_spent: Refusal,
}

impl<'a, R: BufRead> Lines<'a, R> {
    fn new(input: &'a mut R, allowance: usize, when_spent: Refusal) -> Self {
        Self { input: input.take(allowance as u64), line: Vec::new(), when_spent }
    }

    fn next(&mut self) -> Result<&[u8], Refusal> {
        self.line.clear();
        self.input.read_until(b'\n', &mut self.line)?;
        match self.line.as_slice() {
            [line @ .., b'\r', b'\n'] | [line @ .., b'\n'] => Ok(line),
            _ if self.input.limit() == 0 => Err(self.when_spent),
            _ => Err(CUT_SHORT),
        }
    }
}
