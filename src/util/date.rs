//! Calendar dates in UTC.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

fn month_lengths(year: u64) -> [u64; 12] {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
}

fn year_length(year: u64) -> u64 {
    month_lengths(year).iter().sum()
}

/// `2026-12-25T09:30:00Z`
pub fn timestamp(time: SystemTime) -> String {
    let seconds = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
    let mut year = 1970;
    let mut month = 0;
    let mut day = seconds / DAY;
    while day >= year_length(year) {
        day -= year_length(year);
        year += 1;
    }
    while day >= month_lengths(year)[month] {
        day -= month_lengths(year)[month];
        month += 1;
    }
    let hour = seconds % DAY / HOUR;
    let minute = seconds % HOUR / MINUTE;
    let second = seconds % MINUTE;
    format!("{year}-{:02}-{:02}T{hour:02}:{minute:02}:{second:02}Z", month + 1, day + 1)
}

/// Reads any of the three forms of RFC 9110, section 5.6.7.
pub fn parse_http(text: &str) -> Option<SystemTime> {
    let words: Vec<_> = text.split([' ', ',', '-', ':']).filter(|word| !word.is_empty()).collect();
    let ([_, day, month, year, hour, minute, second, "GMT" | "UTC" | "+0000"]
    | [_, month, day, hour, minute, second, year]) = words[..]
    else {
        return None;
    };
    let number = |word: &str, most: u64| word.parse::<u64>().ok().filter(|&number| number <= most);
    let year = match number(year, 9999)? {
        short @ ..70 => 2000 + short,
        short @ 70..100 => 1900 + short,
        year => year,
    };
    let month = MONTHS.iter().position(|name| name.eq_ignore_ascii_case(month))?;
    let days_before_year: u64 = (1970..year).map(year_length).sum();
    let days_before_month: u64 = month_lengths(year)[..month].iter().sum();
    let days = days_before_year + days_before_month + number(day, 31)?.checked_sub(1)?;
    let seconds = number(hour, 23)? * HOUR + number(minute, 59)? * MINUTE + number(second, 60)?;
    Some(UNIX_EPOCH + Duration::from_secs(days * DAY + seconds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn timestamps_cross_leap_days_and_years() {
        for (seconds, text) in [
            (0, "1970-01-01T00:00:00Z"),
            (951_868_799, "2000-02-29T23:59:59Z"),
            (1_798_761_600, "2027-01-01T00:00:00Z"),
        ] {
            assert_eq!(timestamp(UNIX_EPOCH + Duration::from_secs(seconds)), text);
        }
    }

    #[test]
    fn all_three_http_forms_are_read() {
        for text in ["Sun, 06 Nov 1994 08:49:37 GMT", "Sunday, 06-Nov-94 08:49:37 GMT", "Sun Nov  6 08:49:37 1994"] {
            assert_eq!(parse_http(text), Some(UNIX_EPOCH + Duration::from_secs(784_111_777)), "{text}");
        }
        for text in ["", "soon", "Sun, 00 Nov 1994 08:49:37 GMT", "Sun, 06 Nov 1994 24:49:37 GMT"] {
            assert_eq!(parse_http(text), None, "{text}");
        }
    }
}
