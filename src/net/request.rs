//! What a caller asks for, and how much of the answer it will take.

use std::time::Duration;

use crate::url::Url;
use crate::util::cancel::Cancel;

/// How many times the wire limit a compressed body may grow to.
const MAX_GROWTH: usize = 16;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub url: &'a Url,
    /// Names in lower case, with their values.
    pub headers: &'a [(&'a str, &'a str)],
    /// From the look-up to the end of the answer's head.
    pub timeout: Duration,
    pub cancel: &'a Cancel,
}

/// Where the reading of a body stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// As sent.
    pub wire_bytes: usize,
    /// After decompression.
    pub decoded_bytes: usize,
    /// Counted from the start of the request.
    pub timeout: Duration,
}

impl Limits {
    /// With the usual room for a compressed body to grow.
    pub fn new(wire_bytes: usize, timeout: Duration) -> Self {
        Self { wire_bytes, decoded_bytes: wire_bytes.saturating_mul(MAX_GROWTH), timeout }
    }
}
