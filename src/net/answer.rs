//! An answer whose head has arrived, and the reading of its body.

use std::borrow::Cow;
use std::io::Read;
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ureq::{Body, BodyReader, http};

use super::connection::Connection;
use super::decompress::{codings, decompress};
use super::headers::Headers;
use super::host_header::HeaderUse;
use super::pool::Pool;
use super::redact::{Redaction, Redactor};
use super::request::Limits;
use super::response::{Cut, Delivery, Response};
use crate::url::Url;
use crate::util::budget::DOWNLOADS;

/// How much [`Answer::first_bytes`] gives.
const FIRST_BYTES: usize = 1024;
/// The buffer that a body of unknown length starts with.
const FIRST_BUFFER: usize = 16 * 1024;
/// What [`Answer::first_bytes`] may take before any budget counts it. Most pages fit, and so are never moved.
const MAX_UNCOUNTED_BUFFER: usize = 64 * 1024;
/// An announced length is believed up to this, so that a false one takes no more memory.
const MAX_FIRST_BUFFER: usize = 1024 * 1024;

/// Dropping it unread closes its connection.
pub struct Answer {
    pub url: Url,
    pub status: u16,
    pub headers: Headers,
    delivery: Delivery,
    wire: Wire,
    connection: Connection,
    pool: Pool,
    redactor: Option<Arc<Redactor>>,
    /// Whether a secret was hidden in the URL that the answer leads to.
    has_redacted_target: bool,
}

impl Answer {
    pub(super) fn new(
        url: Url,
        response: http::Response<Body>,
        user_headers: HeaderUse,
        connection: Connection,
        pool: Pool,
        redactor: Option<Arc<Redactor>>,
    ) -> Self {
        let mut headers = mem::take(&mut connection.shared.state().headers);
        let has_redacted_target = redactor.as_ref().is_some_and(|redactor| redactor.redact_headers(&mut headers));
        let status = response.status().as_u16();
        let delivery =
            Delivery { user_headers, was_forwarded_by_address: connection.shared.state().forwards_by_address };
        Self {
            url,
            status,
            headers,
            delivery,
            wire: Wire::new(response.into_body()),
            connection,
            pool,
            redactor,
            has_redacted_target,
        }
    }

    /// The start of the decompressed body, enough to tell its format. The request's timeout applies.
    pub fn first_bytes(&mut self) -> Cow<'_, [u8]> {
        while self.wire.end.is_none() && self.wire.filled < FIRST_BYTES {
            if self.wire.is_full() {
                self.wire.buffer.resize(self.wire.next_size().min(MAX_UNCOUNTED_BUFFER), 0);
            }
            self.wire.read_some();
        }
        let start = &self.wire.buffer[..self.wire.filled.min(FIRST_BYTES)];
        match codings(&self.headers) {
            Some(codings) => decompress(start.to_vec(), &codings, FIRST_BYTES, |_| true).0.into_vec().into(),
            None => start.into(),
        }
    }

    /// Waits for [`DOWNLOADS`] before a buffer grows, and that time does not count against the host. If the call ends
    /// first, the body is [`Cut::Abandoned`].
    pub fn read(mut self, limits: Limits) -> Response {
        let call = self.connection.shared.state().deadline.call();
        let mut memory = DOWNLOADS.empty_for(&self.url.origin_key());
        let mut may_hold = |bytes| memory.grow_to(bytes, &call).is_ok();
        let wire_cut = self.read_wire(limits, &mut may_hold);
        let Self { url, status, headers, delivery, wire, connection, pool, redactor, has_redacted_target } = self;
        let mut sent = wire.buffer;
        sent.truncate(wire.filled.min(limits.wire_bytes));
        // If the body was left unfinished, this closes the socket, so that the pool does not keep it.
        drop(wire.reader);
        pool.put(connection);

        let (mut body, decoding_cut) = match codings(&headers) {
            Some(_) if wire_cut == Some(Cut::Abandoned) => (Vec::new().into(), None),
            Some(codings) => decompress(sent, &codings, limits.decoded_bytes, may_hold),
            None => (sent.into(), None),
        };
        // A stream that was cut on the wire also ends early for the decompressor, which is no second fault.
        let cut = if decoding_cut == Some(Cut::Broken) { wire_cut.or(decoding_cut) } else { decoding_cut.or(wire_cut) };
        let mut redaction = Redaction::default();
        if let Some(redactor) = redactor {
            // The compressed form goes, since it still has the secrets.
            let mut bytes = body.into_vec();
            redaction = redactor.redact_body(&mut bytes, cut.is_some());
            body = bytes.into();
        }
        redaction.hid_a_secret |= has_redacted_target;
        Response { url, status, headers, body, cut, delivery, redaction, _memory: memory }
    }

    fn read_wire(&mut self, limits: Limits, may_hold: &mut impl FnMut(usize) -> bool) -> Option<Cut> {
        let shared = &self.connection.shared;
        let mut waited = Duration::ZERO;
        shared.state().deadline.set_timeout(limits.timeout);
        // What `first_bytes` took is reported too.
        if !self.wire.buffer.is_empty() && !may_hold(self.wire.buffer.len()) {
            return Some(Cut::Abandoned);
        }
        loop {
            match self.wire.end {
                _ if self.wire.filled > limits.wire_bytes => return Some(Cut::WireLimit(limits.wire_bytes)),
                Some(End::Whole) => return None,
                Some(End::Cut(_)) if shared.state().deadline.is_cancelled() => return Some(Cut::Abandoned),
                Some(End::Cut(cut)) => return Some(cut),
                None => {}
            }
            if self.wire.is_full() {
                // One byte more than the limit tells a body of just that length from a longer one.
                let size = self.wire.next_size().min(limits.wire_bytes.saturating_add(1));
                let asked = Instant::now();
                if !may_hold(size) {
                    return Some(Cut::Abandoned);
                }
                waited += asked.elapsed();
                shared.state().deadline.set_timeout(limits.timeout + waited);
                self.wire.buffer.reserve_exact(size - self.wire.filled);
                self.wire.buffer.resize(size, 0);
            }
            self.wire.read_some();
        }
    }
}

/// A body as it is sent.
struct Wire {
    reader: BodyReader<'static>,
    announced_length: Option<usize>,
    buffer: Vec<u8>,
    /// How much of the buffer has been read into.
    filled: usize,
    end: Option<End>,
}

#[derive(Clone, Copy)]
enum End {
    Whole,
    Cut(Cut),
}

impl Wire {
    fn new(body: Body) -> Self {
        let announced_length = body.content_length().map(|length| length.try_into().unwrap_or(usize::MAX));
        Self { reader: body.into_reader(), announced_length, buffer: Vec::new(), filled: 0, end: None }
    }

    fn is_full(&self) -> bool {
        self.filled == self.buffer.len()
    }

    fn next_size(&self) -> usize {
        let doubled = 2 * self.filled;
        match self.announced_length {
            // The read that finds the end needs room for a byte.
            Some(length) => doubled.max(MAX_FIRST_BUFFER).min(length.saturating_add(1)),
            None => doubled.max(FIRST_BUFFER),
        }
    }

    fn read_some(&mut self) {
        match self.reader.read(&mut self.buffer[self.filled..]).map_err(ureq::Error::from) {
            Ok(0) => self.end = Some(End::Whole),
            Ok(amount) => self.filled += amount,
            Err(error) => {
                let cut = if matches!(error, ureq::Error::Timeout(_)) { Cut::TimedOut } else { Cut::Broken };
                self.end = Some(End::Cut(cut));
            }
        }
    }
}
