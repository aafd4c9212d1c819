//! Dates as pages write them, to ISO 8601. A form that could mean two days, such as `01/02/2024`, is not read.

use std::fmt::Write;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const YEARS: std::ops::RangeInclusive<u32> = 1500..=2200;
/// What a program writes for a date that it does not have.
const EPOCH: (u32, u32, u32) = (1970, 1, 1);

/// The first date in `text`, with its time and its zone if they follow it as ISO 8601 has them.
pub fn to_iso(text: &str) -> Option<String> {
    let tokens: Vec<_> = tokens(text).collect();
    let (date, length, at) =
        (0..tokens.len()).find_map(|at| date_at(&tokens[at..]).map(|(date, length)| (date, length, at)))?;
    let (year, month, day) = date;
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    let days = [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let last_day = *days.get(month.checked_sub(1)? as usize)?;
    if !YEARS.contains(&year) || !(1..=last_day).contains(&day) || date == EPOCH {
        return None;
    }
    let mut iso = format!("{year}-{month:02}-{day:02}");
    iso.extend(time(tokens[at + length - 1].after));
    Some(iso)
}

/// A run of digits or of ASCII letters.
struct Token<'t> {
    text: &'t str,
    after: &'t str,
}

impl Token<'_> {
    fn number(&self, lengths: std::ops::RangeInclusive<usize>) -> Option<u32> {
        lengths.contains(&self.text.len()).then(|| self.text.parse().ok())?
    }

    fn month(&self) -> Option<u32> {
        let is_start_of =
            |name: &&str| name.get(..self.text.len()).is_some_and(|start| start.eq_ignore_ascii_case(self.text));
        MONTHS.iter().position(is_start_of).filter(|_| self.text.len() >= "jan".len()).map(|index| index as u32 + 1)
    }
}

fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    let all = std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
        let is_number = rest.bytes().next()?.is_ascii_digit();
        let length =
            rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() && byte.is_ascii_digit() == is_number).count();
        let (text, after) = rest.split_at(length);
        rest = after;
        Some(Token { text, after })
    });
    all.filter(|token| !matches!(token.text, "st" | "nd" | "rd" | "th" | "of"))
}

/// The year, month and day that `tokens` start with, and how many tokens they take.
fn date_at(tokens: &[Token]) -> Option<((u32, u32, u32), usize)> {
    let first = tokens.first()?;
    if matches!(first.text.len(), 8 | 12 | 14) && first.text.starts_with(['1', '2']) {
        let digits: u32 = first.text[..8].parse().ok()?;
        return Some(((digits / 10_000, digits / 100 % 100, digits % 100), 1));
    }
    let [_, second, third, ..] = tokens else { return None };
    let short = |token: &Token| token.number(1..=2);
    if let Some(year) = first.number(4..=4) {
        return Some(((year, short(second).or_else(|| second.month())?, short(third)?), 3));
    }
    let year = third.number(4..=4)?;
    let (month, day) = match (short(first), short(second)) {
        (None, Some(day)) => (first.month()?, day),
        (Some(day), None) => (second.month()?, day),
        // With dots the day is first. Otherwise only a number over 12 tells.
        (Some(day), Some(month)) if first.after.starts_with('.') || day > 12 || day == month => (month, day),
        (Some(month), Some(day)) if day > 12 => (month, day),
        _ => return None,
    };
    Some(((year, month, day), 3))
}

/// `T09:30:00+02:00` for a text that starts with ` 9:30:00 +0200`.
fn time(text: &str) -> Option<String> {
    let text = text.strip_prefix(['T', ' ', '日'])?.trim_start();
    let (clock, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != ':').unwrap_or(text.len()));
    let mut parts = clock.split(':').map(|part| part.parse::<u8>().ok());
    let hour = parts.next()?.filter(|&hour| hour < 24)?;
    let minute = parts.next()?.filter(|&minute| minute < 60)?;
    let mut time = format!("T{hour:02}:{minute:02}");
    if let Some(second) = parts.next() {
        _ = write!(time, ":{:02}", second.filter(|&second| second <= 60)?);
    }
    let zone =
        rest.strip_prefix('.').map_or(rest, |fraction| fraction.trim_start_matches(|c: char| c.is_ascii_digit()));
    if zone.len() + 1 < rest.len() {
        time.push_str(&rest[..rest.len() - zone.len()]);
    }
    match zone.trim().as_bytes() {
        b"Z" | b"z" | b"UTC" | b"GMT" => time.push('Z'),
        [sign @ (b'+' | b'-'), h1, h2, b':', m1, m2, ..] | [sign @ (b'+' | b'-'), h1, h2, m1, m2, ..]
            if [h1, h2, m1, m2].iter().all(|digit| digit.is_ascii_digit()) =>
        {
            time.extend([*sign, *h1, *h2, b':', *m1, *m2].map(char::from));
        }
        // What follows may be `pm`, or a zone by its name.
        [letter, ..] if letter.is_ascii_alphabetic() => return None,
        _ => {}
    }
    Some(time)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_become_iso_8601() {
        for (text, iso) in [
            ("2024-05-20T18:04:03.120+02:00", "2024-05-20T18:04:03.120+02:00"),
            ("2024/5/2 8:04:03 -0400", "2024-05-02T08:04:03-04:00"),
            ("Mon, 20 May 2024 18:04:03 GMT", "2024-05-20T18:04:03Z"),
            ("Posted on Sept. 3rd, 2024 5:30 pm", "2024-09-03"),
            ("2024年5月20日 10:30 来源", "2024-05-20T10:30"),
            ("01.02.2024", "2024-02-01"),
            ("2/13/2024", "2024-02-13"),
            ("20240229", "2024-02-29"),
        ] {
            assert_eq!(to_iso(text).as_deref(), Some(iso), "{text}");
        }
    }

    #[test]
    fn what_is_doubtful_or_no_day_is_not_read() {
        for text in
            ["", "2024", "01/02/2024", "2023-02-29", "2024-13-01", "0001-01-01", "1970-01-01T00:00:00Z", "{{date}}"]
        {
            assert_eq!(to_iso(text), None, "{text}");
        }
    }
}
