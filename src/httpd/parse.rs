//! Bytes to a request, by RFC 9112. Framing that two readers could take differently is refused.

use std::io::{self, BufRead, Read};

use super::deadline::is_timeout;
use super::request::{Request, Version};
use super::response::Refusal;

/// The most bytes in a head, and in the trailers of a chunked body.
const MAX_HEAD: usize = 32 * 1024;
const MAX_CHUNK_LINE: usize = 1024;

const fn malformed(reason: &'static str) -> Refusal {
    Refusal { status: 400, reason }
}

const BAD_REQUEST_LINE: Refusal = malformed("The first line must be like `GET /path HTTP/1.1`.");
const BAD_HEADER: Refusal = malformed("Each header must be one `Name: value` line with no control characters.");
const BAD_HOST: Refusal = malformed("The request needs exactly one Host header.");
const BAD_LENGTH: Refusal = malformed("Send either one Content-Length, in digits, or Transfer-Encoding.");
const BAD_CHUNK: Refusal = malformed("The chunked body is malformed.");
const CUT_SHORT: Refusal = malformed("The request ended early.");
const TOO_SLOW: Refusal = Refusal { status: 408, reason: "The request took too long to arrive." };
const BODY_TOO_LARGE: Refusal = Refusal { status: 413, reason: "The request body is too large." };
const HEAD_TOO_LARGE: Refusal = Refusal { status: 431, reason: "The URL and headers are over 32 KiB." };
const UNKNOWN_CODING: Refusal = Refusal { status: 501, reason: "The only Transfer-Encoding supported is chunked." };
const UNKNOWN_VERSION: Refusal = Refusal { status: 505, reason: "This server speaks HTTP/1.1." };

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
    match length {
        Some(length) => append(input, length, &mut request.body)?,
        None => request.body = chunks(input, max_body)?,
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
    let (method, target) = (method.to_owned(), target.to_owned());
    Ok(Request { method, target, body: Vec::new(), fields: String::new(), version, socket: None })
}

fn field(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let colon = line.iter().position(|&byte| byte == b':')?;
    let (name, value) = (&line[..colon], &line[colon + 1..]);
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

fn chunks(input: &mut impl BufRead, max_body: usize) -> Result<Vec<u8>, Refusal> {
    let mut body = Vec::new();
    while let size @ 1.. = chunk_size(Lines::new(input, MAX_CHUNK_LINE, BAD_CHUNK).next()?).ok_or(BAD_CHUNK)? {
        if size > max_body - body.len() {
            return Err(BODY_TOO_LARGE);
        }
        append(input, size, &mut body)?;
        if !Lines::new(input, "\r\n".len(), BAD_CHUNK).next()?.is_empty() {
            return Err(BAD_CHUNK);
        }
    }
    let mut trailers = Lines::new(input, MAX_HEAD, HEAD_TOO_LARGE);
    while !trailers.next()?.is_empty() {}
    Ok(body)
}

fn chunk_size(line: &[u8]) -> Option<usize> {
    let before_extensions = line.split(|&byte| byte == b';').next()?;
    number(before_extensions.trim_ascii_end(), 16)
}

/// Grows `body` as bytes arrive, so that a length costs no memory until it is honoured.
fn append(input: &mut impl BufRead, length: usize, body: &mut Vec<u8>) -> Result<(), Refusal> {
    if input.take(length as u64).read_to_end(body)? == length { Ok(()) } else { Err(CUT_SHORT) }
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

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;
    use crate::testing::seeded::Rng;

    const MAX_BODY: usize = 64;

    fn read(text: &str) -> Result<Request, Refusal> {
        request(&mut text.as_bytes(), MAX_BODY, || ())
    }

    fn post(rest: &str) -> Result<Request, Refusal> {
        read(&format!("POST / HTTP/1.1\r\nHost: h\r\n{rest}"))
    }

    fn chunked(body: &str) -> Result<Request, Refusal> {
        post(&format!("Transfer-Encoding: Chunked\r\n\r\n{body}"))
    }

    #[test]
    fn a_head_is_taken_apart() {
        let request = read("\r\nGET /a/b?c=d?e HTTP/1.1\nHost: h:1\r\nX-A: \t1 2 \r\nx-a:\r\n\r\n").unwrap();
        assert_eq!((&*request.method, request.path(), request.query()), ("GET", "/a/b", Some("c=d?e")));
        assert_eq!(request.headers().collect::<Vec<_>>(), [("Host", "h:1"), ("X-A", "1 2"), ("x-a", "")]);
        assert_eq!((request.header("x-A"), request.header("x"), request.has_length()), (Some("1 2"), None, false));
    }

    #[test]
    fn only_http_1_1_keeps_alive_and_only_until_it_says_close() {
        assert!(post("\r\n").unwrap().keeps_alive());
        assert!(!post("Connection: TE, Close\r\n\r\n").unwrap().keeps_alive());
        assert!(!read("GET / HTTP/1.0\r\n\r\n").unwrap().keeps_alive());
    }

    #[test]
    fn bodies_are_read_by_length_or_in_chunks() {
        let most = "x".repeat(MAX_BODY);
        for (request, body) in [
            (post("\r\nnext"), ""),
            (post("Content-Length: 02\r\n\r\nhinext"), "hi"),
            (post(&format!("Content-Length: 64\r\n\r\n{most}")), &most),
            (chunked("0\r\n\r\n"), ""),
            (chunked("2;a=b\r\nhi\r\nA\r\n0123456789\r\n0\r\nTrailer: 1\r\n\r\n"), "hi0123456789"),
            (chunked(&format!("40\r\n{most}\r\n0\r\n\r\n")), &most),
        ] {
            assert_eq!(request.unwrap().body, body.as_bytes());
        }
    }

    #[test]
    fn each_fault_has_its_refusal() {
        let long = "x".repeat(MAX_HEAD);
        let cases = [
            (read("GET /\r\n\r\n"), BAD_REQUEST_LINE),
            (read("GET /a b HTTP/1.1\r\n\r\n"), BAD_REQUEST_LINE),
            (read("GET /\x1b HTTP/1.1\r\n\r\n"), BAD_REQUEST_LINE),
            (read("GET http://evil.example/ HTTP/1.1\r\nHost: h\r\n\r\n"), BAD_REQUEST_LINE),
            (read("PRI * HTTP/2.0\r\n\r\n"), UNKNOWN_VERSION),
            (read("GET / HTTP/1.1\r\n\r\n"), BAD_HOST),
            (read(&format!("GET /{long}")), HEAD_TOO_LARGE),
            (read(&"\r\n".repeat(MAX_HEAD)), HEAD_TOO_LARGE),
            (post("Host: other\r\n\r\n"), BAD_HOST),
            (post("A : b\r\n\r\n"), BAD_HEADER),
            (post("A: b\r\n folded\r\n\r\n"), BAD_HEADER),
            (post("A: b\rB: c\r\n\r\n"), BAD_HEADER),
            (post(&"A: b\r\n".repeat(MAX_HEAD)), HEAD_TOO_LARGE),
            (post("A: b\r\n"), CUT_SHORT),
            (post("Content-Length: +1\r\n\r\nx"), BAD_LENGTH),
            (post("Content-Length:\r\n\r\n"), BAD_LENGTH),
            (post("Content-Length: 1\r\nContent-Length: 2\r\n\r\nxx"), BAD_LENGTH),
            (post("Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n"), BAD_LENGTH),
            (post("Content-Length: 2\r\n\r\nx"), CUT_SHORT),
            (post("Content-Length: 65\r\n\r\n"), BODY_TOO_LARGE),
            (post("Content-Length: 18446744073709551617\r\n\r\nx"), BODY_TOO_LARGE),
            (post("Transfer-Encoding: gzip, chunked\r\n\r\n"), UNKNOWN_CODING),
            (chunked("x\r\n"), BAD_CHUNK),
            (chunked("1\r\nabc\r\n0\r\n\r\n"), BAD_CHUNK),
            (chunked(&format!("1;{long}")), BAD_CHUNK),
            (chunked("1\r\na\r\n40\r\n"), BODY_TOO_LARGE),
            (chunked("10000000000000001\r\na\r\n0\r\n\r\n"), BODY_TOO_LARGE),
            (chunked(&format!("0\r\nA: {long}")), HEAD_TOO_LARGE),
        ];
        for (row, (request, refusal)) in cases.into_iter().enumerate() {
            assert_eq!(request.err(), Some(refusal), "row {row}");
        }
    }

    #[test]
    fn a_body_is_invited_only_if_it_fits() {
        for (length, expected) in [(MAX_BODY, true), (MAX_BODY + 1, false)] {
            let head =
                format!("POST / HTTP/1.1\r\nHost: h\r\nExpect: 100-continue\r\nContent-Length: {length}\r\n\r\n");
            let mut invited = false;
            _ = request(&mut head.as_bytes(), MAX_BODY, || invited = true);
            assert_eq!(invited, expected);
        }
    }

    /// A valid request, and its body.
    fn random_request(rng: &mut Rng) -> (String, String) {
        let parts: Vec<_> = (0..rng.below(4)).map(|_| rng.splice(&["a", "é", "\r\n", "0"], 6) + ".").collect();
        let body = parts.concat();
        let chunks: String = parts.iter().map(|part| format!("{:x}\r\n{part}\r\n", part.len())).collect();
        let framed = match rng.below(2) {
            0 => format!("Content-Length: {}\r\n\r\n{body}", body.len()),
            _ => format!("Transfer-Encoding: chunked\r\n\r\n{chunks}0\r\n\r\n"),
        };
        let fields = rng.splice(&["A: b\r\n", "Accept:*/*\n", "X: é: \r\n"], 4);
        (format!("POST /{} HTTP/1.1\r\nHost: h\r\n{fields}{framed}", rng.splice(&["a", "?", "%20"], 4)), body)
    }

    #[test]
    fn pipelined_requests_come_out_whole_however_the_bytes_arrive() {
        let mut rng = Rng::new(1);
        for _ in 0..500 {
            let (texts, bodies): (String, Vec<_>) = (0..3).map(|_| random_request(&mut rng)).unzip();
            let mut input = BufReader::with_capacity(1 + rng.below(40), texts.as_bytes());
            for body in bodies {
                assert_eq!(request(&mut input, MAX_BODY, || ()).unwrap().body, body.as_bytes(), "{texts:?}");
            }
            assert!(input.fill_buf().unwrap().is_empty(), "{texts:?}");
        }
    }

    #[test]
    fn a_cut_request_is_never_taken_and_a_damaged_one_keeps_the_limits() {
        let mut rng = Rng::new(2);
        for _ in 0..5000 {
            let text = random_request(&mut rng).0.into_bytes();
            assert_eq!(request(&mut &text[..rng.below(text.len())], MAX_BODY, || ()).err(), Some(CUT_SHORT));
            if let Ok(taken) = request(&mut &rng.mutate(&text)[..], 16, || ()) {
                assert!(taken.body.len() <= 16 && taken.target.starts_with('/'), "{taken:?}");
                assert!(taken.headers().all(|(name, value)| is_token(name.as_bytes()) && !value.contains('\r')));
            }
        }
    }
}
