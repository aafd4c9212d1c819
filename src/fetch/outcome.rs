//! What an answer, or the lack of one, means to the sentry.

use std::time::Duration;

use super::wall::Wall;
use crate::document::{Document, Note};
use crate::net::{self, Cut, Headers, Response, Settings};
use crate::sentry::{Fault, Outcome};
use crate::url::Url;
use crate::util::clock::Clock;
use crate::util::date;

pub fn of(response: &Response, wall: Option<Wall>, clock: &Clock) -> Outcome {
    let has_bad_body = response.cut.is_some_and(|cut| cut.is_failure() || cut == Cut::UnknownCompression);
    let fault = match response.status {
        status if wall == Some(Wall::BotChallenge) => Fault::Challenge(status),
        status @ 400.. => Fault::Status(status),
        _ if has_bad_body => Fault::BadBody,
        _ => return Outcome::Success,
    };
    let may_ask_for_pause = matches!(response.status, 429 | 503);
    Outcome::Failure { fault, retry_after: retry_after(&response.headers, clock).filter(|_| may_ask_for_pause) }
}

/// For a PDF that arrived well.
pub fn of_pdf(document: &Document) -> Outcome {
    let bars_all_text = |note: &Note| matches!(note, Note::NeedsPassword | Note::BrokenFile { is_cut: false });
    if document.notes.iter().any(bars_all_text) { Fault::BadBody.into() } else { Outcome::Success }
}

pub fn of_error(error: &net::Error, url: &Url, settings: &Settings) -> Fault {
    let is_starting = error.is_connection_refused() && settings.policy.admits_private(url);
    if is_starting { Fault::NotListening } else { Fault::NoAnswer }
}

/// A date counts from the host's own clock where it gives one, since ours may differ.
fn retry_after(headers: &Headers, clock: &Clock) -> Option<Duration> {
    let value = headers.get("retry-after")?.trim();
    if !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(Duration::from_secs(value.parse().unwrap_or(u64::MAX)));
    }
    let now = headers.get("date").and_then(date::parse_http).unwrap_or_else(|| clock.system_time());
    Some(date::parse_http(value)?.duration_since(now).unwrap_or_default())
}
