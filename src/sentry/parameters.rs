//! Which query parameters select a resource, and which only make a retry look new.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// How likely a parameter is to select a resource, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    CacheBuster,
    /// Enough to pause a URL for a while, but not to hold it for good.
    LikelyCacheBuster,
    Unknown,
    Identifier,
}

/// Names are compared in lower case, without `_` and `-`. That leaves nothing of jQuery's `_`.
const BUSTER_NAMES: [&str; 19] = [
    "", "again", "cb", "dummy", "force", "fresh", "nc", "nonce", "rand", "random", "refresh", "reload", "retries",
    "rnd", "trial", "tries", "try", "uniq", "unique",
];
const BUSTER_STARTS: [&str; 7] = ["attempt", "bust", "cachebreak", "cachebust", "nocache", "retry", "utm"];
/// These usually carry a time or a random value, but some APIs select by them.
const LIKELY_BUSTER_NAMES: [&str; 7] = ["cache", "now", "reqid", "requestid", "time", "timestamp", "ts"];
/// These count attempts from 0 or 1, but with other values they name a topic, a video or a revision.
const COUNTER_NAMES: [&str; 3] = ["r", "t", "v"];
const MAX_COUNTER: u64 = 99;
const IDENTIFIER_NAMES: [&str; 44] = [
    "after", "article", "before", "category", "code", "cursor", "date", "doc", "document", "doi", "end", "file",
    "from", "isbn", "issue", "item", "lang", "n", "no", "number", "offset", "p", "path", "post", "product", "q",
    "query", "record", "repo", "s", "search", "since", "sku", "slug", "start", "symbol", "tag", "term", "thread",
    "title", "to", "topic", "until", "user",
];
const IDENTIFIER_ENDS: [&str; 8] = ["id", "ids", "key", "name", "page", "token", "uri", "url"];
/// A number this near to the present, as a Unix time, was read from a clock.
const CLOCK_TOLERANCE: Duration = Duration::from_secs(2 * 24 * 60 * 60);
/// A Unix time has this many digits in seconds, and three more for each finer unit.
const UNIX_SECONDS_DIGITS: usize = 10;
/// `Math.random()` gives about 16 decimals; a price or a coordinate has fewer than this.
const MIN_RANDOM_DECIMALS: usize = 10;

/// The role of one `name=value` of a query, as it is written there.
pub fn role(parameter: &str, now: SystemTime) -> Role {
    let Some((name, value)) = parameter.split_once('=') else {
        let is_made_up = is_clock_reading(parameter, now) || is_random_fraction(parameter) || is_counter(parameter);
        return if is_made_up { Role::LikelyCacheBuster } else { role_of_pair(parameter, "", now) };
    };
    role_of_pair(name, value, now)
}

fn role_of_pair(written_name: &str, value: &str, now: SystemTime) -> Role {
    let mut name = written_name.to_ascii_lowercase();
    name.retain(|c| c != '_' && c != '-');
    let name = name.as_str();
    // `attempt_id` names a record.
    let has_identifier_end = IDENTIFIER_ENDS.iter().any(|end| name.ends_with(end));
    let has_buster_start = BUSTER_STARTS.iter().any(|start| name.starts_with(start));
    let is_counter_name = COUNTER_NAMES.contains(&name);
    let counts_attempts =
        is_counter_name && (written_name.starts_with('_') || is_counter(value) || unix_time(value).is_some());
    if BUSTER_NAMES.contains(&name) || (has_buster_start && !has_identifier_end) {
        Role::CacheBuster
    } else if LIKELY_BUSTER_NAMES.contains(&name) {
        Role::LikelyCacheBuster
    } else if has_identifier_end || IDENTIFIER_NAMES.contains(&name) {
        Role::Identifier
    } else if is_clock_reading(value, now) || is_random_fraction(value) || counts_attempts {
        Role::LikelyCacheBuster
    } else if is_counter_name || value.starts_with("http") {
        Role::Identifier
    } else {
        Role::Unknown
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_counter(value: &str) -> bool {
    value.parse().is_ok_and(|count: u64| count <= MAX_COUNTER)
}

fn is_random_fraction(value: &str) -> bool {
    value.strip_prefix("0.").is_some_and(|decimals| decimals.len() >= MIN_RANDOM_DECIMALS && is_digits(decimals))
}

fn is_clock_reading(value: &str, now: SystemTime) -> bool {
    let distance = |time: SystemTime| now.duration_since(time).unwrap_or_else(|ahead| ahead.duration());
    unix_time(value).is_some_and(|time| distance(time) <= CLOCK_TOLERANCE)
}

/// Reads seconds, with or without a fraction, or milli-, micro- or nanoseconds.
fn unix_time(value: &str) -> Option<SystemTime> {
    let whole = value.split('.').next().filter(|whole| is_digits(whole))?;
    let (seconds, finer) = whole.split_at_checked(UNIX_SECONDS_DIGITS)?;
    let seconds = seconds.parse().ok().filter(|_| matches!(finer.len(), 0 | 3 | 6 | 9))?;
    Some(UNIX_EPOCH + Duration::from_secs(seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_values_give_a_parameter_its_role() {
        let now = UNIX_EPOCH + Duration::from_secs(1_800_000_000);
        for (parameters, expected) in [
            (
                "_=7&cb=x&No-Cache=1&cache_buster=ab&retry_count=2&try=1&attempt=3&nocache&utm_source=a",
                Role::CacheBuster,
            ),
            ("t=3&v=0&_t=abc&ts=5&t=1700000000&zz=1800000100123&zz=1800000000.25", Role::LikelyCacheBuster),
            ("zz=0.8234672394872&1800000000&17&request_id=9f", Role::LikelyCacheBuster),
            ("zz=7&lat=0.123456&order=1700000000&zz=18000000001&Main_Article&48213", Role::Unknown),
            ("id=7&userId=1800000000&attempt_id=4&page=2&q=a&since=1800000000", Role::Identifier),
            ("t=48213&v=dQw4w9WgXcQ&zz=https%3A%2F%2Fa.example", Role::Identifier),
        ] {
            for parameter in parameters.split('&') {
                assert_eq!(role(parameter, now), expected, "{parameter}");
            }
        }
    }
}
