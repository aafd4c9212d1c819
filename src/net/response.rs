//! An answer, read within the limits.

use std::fmt;
use std::io::Read;

use ureq::Body;

use super::head::unmask;
use crate::asp::{Answer, Signal};
use crate::codec::{gzip, inflate};
use crate::url::Url;

/// How many times the wire limit a compressed body may grow to.
const MAX_GROWTH: usize = 16;

#[derive(Debug)]
pub struct Response {
    pub url: Url,
    pub status: u16,
    pub headers: Headers,
    /// Decompressed, and as much of it as could be read.
    pub body: Vec<u8>,
    pub cut: Option<Cut>,
}

/// Why a body is not whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    WireLimit(usize),
    GrowthLimit(usize),
    TimedOut,
    Broken,
    UnknownCompression,
}

impl Cut {
    /// Whether the host failed to finish, as opposed to us having had enough.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::TimedOut | Self::Broken)
    }
}

impl fmt::Display for Cut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WireLimit(limit) => write!(f, "the body was cut at {limit} bytes; --max-bytes raises that limit"),
            Self::GrowthLimit(limit) => {
                write!(f, "the body was cut at {limit} decompressed bytes; --max-bytes raises that limit")
            }
            Self::TimedOut => f.write_str("the body was cut when the request timed out; --timeout allows longer"),
            Self::Broken => f.write_str("the body was cut where the host's stream broke off or was damaged"),
            Self::UnknownCompression => {
                f.write_str("the body was dropped, as it has a compression that was not asked for")
            }
        }
    }
}

/// Header fields by their lower-case names, with repeats joined by `, `.
#[derive(Clone, Debug, Default)]
pub struct Headers(Vec<(String, String)>);

impl Headers {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    fn add(&mut self, name: &str, value: &[u8]) {
        // Bytes that are not UTF-8 are Latin-1, as HTTP once had it.
        let value =
            str::from_utf8(value).map_or_else(|_| value.iter().copied().map(char::from).collect(), str::to_owned);
        match self.0.iter_mut().find(|(own, _)| own == name) {
            // These are no lists: joined, two of them would make one wrong value. The first counts.
            Some(_) if matches!(name, "location" | "retry-after" | "date") => {}
            Some((_, earlier)) => earlier.extend([", ", &value]),
            None => self.0.push((name.to_owned(), value)),
        }
    }
}

impl Response {
    pub(super) fn read(url: &Url, response: ureq::http::Response<Body>, max_bytes: usize) -> Self {
        let (head, body) = response.into_parts();
        let mut headers = Headers::default();
        for (name, value) in &head.headers {
            headers.add(unmask(name.as_str()), value.as_bytes());
        }
        let (wire, wire_cut) = read_wire(body, max_bytes);
        let (body, decoding_cut) =
            decompress(wire, headers.get("content-encoding"), max_bytes.saturating_mul(MAX_GROWTH));
        // A stream that was cut on the wire also ends early for the decompressor, which is no second fault.
        let cut = if decoding_cut == Some(Cut::Broken) { wire_cut.or(decoding_cut) } else { decoding_cut.or(wire_cut) };
        Self { url: url.clone(), status: head.status.as_u16(), headers, body, cut }
    }

    /// The `Location` of a redirect.
    pub fn redirect(&self) -> Option<&str> {
        self.headers.get("location").filter(|_| matches!(self.status, 301..=303 | 307 | 308))
    }

    pub fn signal(&self) -> Option<Signal> {
        Signal::detect(Answer {
            url: &self.url,
            status: self.status,
            content_type: self.headers.get("content-type"),
            agent_loop_state: self.headers.get("agent-loop-state"),
            agent_ticket: self.headers.get("agent-ticket"),
            agent_resolution: self.headers.get("agent-resolution"),
            body: &self.body,
        })
    }
}

fn read_wire(body: Body, max_bytes: usize) -> (Vec<u8>, Option<Cut>) {
    let announced = body.content_length().map(|length| length.min(1 << 20) as usize + 1);
    let (mut reader, mut wire, mut filled) = (body.into_reader(), Vec::new(), 0);
    let cut = loop {
        if filled == wire.len() {
            wire.resize((2 * filled).max(announced.unwrap_or(16 * 1024)).min(max_bytes + 1), 0);
        }
        match reader.read(&mut wire[filled..]).map_err(ureq::Error::from) {
            Ok(0) => break None,
            Ok(amount) if filled + amount > max_bytes => {
                filled = max_bytes;
                break Some(Cut::WireLimit(max_bytes));
            }
            Ok(amount) => filled += amount,
            Err(error) => {
                // On a malformed chunk, ureq has copied the good ones before it, but does not say how many bytes.
                filled += wire[filled..].iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
                break Some(if matches!(error, ureq::Error::Timeout(_)) { Cut::TimedOut } else { Cut::Broken });
            }
        }
    };
    wire.truncate(filled.min(max_bytes));
    (wire, cut)
}

fn decompress(wire: Vec<u8>, encoding: Option<&str>, limit: usize) -> (Vec<u8>, Option<Cut>) {
    let encoding = encoding.filter(|_| !wire.is_empty()).unwrap_or_default().to_ascii_lowercase();
    let mut body = Vec::new();
    let result = match encoding.rsplit(',').next().unwrap_or_default().trim() {
        // Some hosts label plain bodies so.
        "gzip" | "x-gzip" if gzip::has_magic(&wire) => gzip::gunzip(&wire, &mut body, limit),
        "deflate" => inflate::zlib_or_raw(&wire, &mut body, limit),
        "br" | "zstd" | "compress" => return (body, Some(Cut::UnknownCompression)),
        _ => return (wire, None),
    };
    let cut =
        result.err().map(|fault| if fault == inflate::Error::Limit { Cut::GrowthLimit(limit) } else { Cut::Broken });
    (body, cut)
}
