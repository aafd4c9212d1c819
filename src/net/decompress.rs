//! Undoing the compression of a body.

use std::borrow::Cow;

use super::body::{BUFFERS, Body, Decoder};
use super::headers::Headers;
use super::response::Cut;
use crate::codec::{gzip, inflate};
use crate::util::spare::Spare;

/// Text seldom shrinks by more than this. Memory for a body that does, and does not say so, is asked for in steps.
const USUAL_GROWTH: usize = 8;
const MIN_FIRST_STEP: usize = 64 * 1024;
/// As many as curl takes. Each costs up to the limit in time.
const MAX_CODINGS: usize = 5;

/// The codings of a body, in the order applied, if it has any. Besides `chunked`, a transfer coding is rare.
pub fn codings(headers: &Headers) -> Option<Cow<'_, str>> {
    let of_transfer = headers.get("transfer-encoding").filter(|codings| !codings.eq_ignore_ascii_case("chunked"));
    match (headers.get("content-encoding"), of_transfer) {
        (Some(of_content), Some(of_transfer)) => Some(format!("{of_content}, {of_transfer}").into()),
        (of_content, of_transfer) => of_content.or(of_transfer).map(Cow::from),
    }
}

/// As much of the body as can be had within `limit`. `may_hold` is asked for the bytes that both forms will take.
pub fn decompress(
    sent: Vec<u8>,
    encoding: &str,
    limit: usize,
    mut may_hold: impl FnMut(usize) -> bool,
) -> (Body, Option<Cut>) {
    let mut body = Body::from(sent);
    let mut cut = None;
    // The codings were applied in the order listed.
    for (depth, coding) in encoding.rsplit(',').enumerate() {
        let is = |name: &str| coding.trim().eq_ignore_ascii_case(name);
        let decoder: Decoder = if body.is_empty() {
            break;
        } else if (is("gzip") || is("x-gzip")) && gzip::has_magic(&body) {
            gzip::gunzip
        } else if is("deflate") {
            inflate::zlib_or_raw
        } else if is("br") || is("zstd") || is("compress") {
            return (Body::default(), Some(Cut::UnknownCompression));
        } else {
            // Some hosts label a plain body as gzip, or name its charset here.
            continue;
        };
        if depth >= MAX_CODINGS {
            return (Body::default(), Some(Cut::UnknownCompression));
        }
        let (decoded, own_cut) = decode(decoder, &body, limit, &mut may_hold);
        body = if own_cut.is_none() {
            Body::decoded(decoded, body.into_vec(), decoder)
        } else {
            decoded.into_owned().into()
        };
        cut = cut.or(own_cut);
    }
    (body, cut)
}

fn decode(
    decoder: Decoder,
    packed: &[u8],
    limit: usize,
    may_hold: &mut impl FnMut(usize) -> bool,
) -> (Spare<Vec<u8>>, Option<Cut>) {
    let mut body = BUFFERS.take();
    let usual = packed.len().saturating_mul(USUAL_GROWTH);
    let mut room = gzip::announced_size(packed).unwrap_or(usual).max(MIN_FIRST_STEP).min(limit);
    loop {
        if !may_hold(packed.len() + room) {
            return (body, Some(Cut::Abandoned));
        }
        body.clear();
        match decoder(packed, &mut body, room) {
            Ok(()) => return (body, None),
            Err(inflate::Error::Broken) => return (body, Some(Cut::Broken)),
            Err(inflate::Error::Limit) if room == limit => return (body, Some(Cut::GrowthLimit(limit))),
            Err(inflate::Error::Limit) => room = room.saturating_mul(USUAL_GROWTH).min(limit),
        }
    }
}
