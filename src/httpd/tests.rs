//! Requests of every shape, through the parser.

use std::io::BufReader;

use std::io::BufRead;

use super::parse::*;
use super::request::Request;
use super::response::Refusal;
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
        let head = format!("POST / HTTP/1.1\r\nHost: h\r\nExpect: 100-continue\r\nContent-Length: {length}\r\n\r\n");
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
