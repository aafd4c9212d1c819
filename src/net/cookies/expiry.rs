//! The date in `Expires`, which hosts write in many more forms than other dates (RFC 6265, section 5.1.1).

use std::time::SystemTime;

use crate::util::date;

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// The first time, day, month and year count, in any order. All else is passed over, a time zone too.
pub fn parse(text: &str) -> Option<SystemTime> {
    let mut time = None;
    let mut day = None;
    let mut month = None;
    let mut year = None;
    for token in text.split(|c: char| !c.is_ascii_alphanumeric() && c != ':') {
        let digits = leading(token, |c| c.is_ascii_digit());
        let clock = leading(token, |c| c.is_ascii_digit() || c == ':');
        if time.is_none() && clock.matches(':').count() == 2 {
            time = Some(clock);
        } else if day.is_none() && (1..=2).contains(&digits.len()) {
            day = Some(digits);
        } else if year.is_none() && (2..=4).contains(&digits.len()) {
            year = Some(digits);
        } else if month.is_none() {
            month = token.get(..3).filter(|start| MONTHS.iter().any(|name| name.eq_ignore_ascii_case(start)));
        }
    }
    date::parse_http(&format!("Day, {} {} {} {} GMT", day?, month?, year?, time?))
}

fn leading(token: &str, is_kept: impl Fn(char) -> bool) -> &str {
    &token[..token.find(|c| !is_kept(c)).unwrap_or(token.len())]
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, UNIX_EPOCH};

    use super::*;

    #[test]
    fn dates_are_read_as_frameworks_write_them() {
        for text in [
            "Sun, 06 Nov 1994 08:49:37 -0000",
            "Sunday, 06-Nov-94 08:49:37 GMT",
            "Sun Nov 06 1994 08:49:37 GMT+0000 (Coordinated Universal Time)",
            "6th November 1994 8:49:37",
            "Sun Nov  6 08:49:37 1994",
        ] {
            assert_eq!(parse(text), Some(UNIX_EPOCH + Duration::from_secs(784_111_777)), "{text}");
        }
        for text in ["", "0", "session", "06 Nov 1994", "32 Nov 1994 08:49:37", "06 Nov 1994 24:00:00"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
