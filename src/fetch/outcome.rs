//! What an answer means to the sentry.

use std::time::Duration;

use crate::net::{Headers, Response};
use crate::sentry::Outcome;
use crate::util::clock::Clock;
use crate::util::date;

pub fn of(response: &Response, clock: &Clock) -> Outcome {
    let answered = Outcome::Answered { status: response.status, retry_after: retry_after(&response.headers, clock) };
    let has_broken_off = response.cut.is_some_and(|cut| cut.is_failure());
    if has_broken_off && !answered.is_failure() { Outcome::Unfinished } else { answered }
}

/// A date counts from the host's own clock where it gives one, since ours may differ.
fn retry_after(headers: &Headers, clock: &Clock) -> Option<Duration> {
    let value = headers.get("retry-after")?.trim();
    if !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(Duration::from_secs(value.parse().unwrap_or(u64::MAX)));
    }
    let now = headers.get("date").and_then(date::parse_http).unwrap_or_else(|| clock.system_time());
    date::parse_http(value)?.duration_since(now).ok()
}
