//! Dates as pages write them, to ISO 8601. A form that could mean two days, such as `01/02/2024`, is not read.

use std::fmt::Write;

/// Each month as it is written in a date: in English, German, French, Spanish, Italian, Portuguese, Dutch, Polish,
/// Russian and Greek. A name that starts another is left out.
const MONTHS: [&str; 12] = [
    "january janvier enero gennaio janeiro januari stycznia января ιανουαρίου",
    "february février febrero febbraio fevereiro februari lutego февраля φεβρουαρίου",
    "march märz mars marzo março maart mrt marca марта μαρτίου",
    "april avril abril aprile kwietnia апреля απριλίου",
    "mayo maggio maio mei maja мая μαΐου μαίου",
    "june juni juin junio giugno junho czerwca июня ιουνίου",
    "july juli juillet julio luglio julho lipca июля ιουλίου",
    "augustus août agosto sierpnia августа αυγούστου",
    "september septembre septiembre settembre setembro września сентября σεπτεμβρίου",
    "october oktober octobre octubre ottobre outubro października октября οκτωβρίου",
    "november novembre noviembre novembro listopada ноября νοεμβρίου",
    "december dezember décembre diciembre dicembre dezembro grudnia декабря δεκεμβρίου",
];
/// Words between the parts of a date.
const FILLERS: [&str; 8] = ["st", "nd", "rd", "th", "of", "er", "de", "del"];
const SHORTEST_MONTH: usize = 3;
const YEARS: std::ops::RangeInclusive<u32> = 1500..=2200;
/// What a program writes for a date that it does not have.
const EPOCH: (u32, u32, u32) = (1970, 1, 1);

/// A date, with the text on either side of it.
pub struct Date<'t> {
    /// With its time and its zone, if they follow it as ISO 8601 has them.
    pub iso: String,
    pub before: &'t str,
    pub after: &'t str,
}

impl<'t> Date<'t> {
    /// The first in `text`.
    pub fn find(text: &'t str) -> Option<Self> {
        let tokens: Vec<_> = tokens(text).collect();
        let (date, own) = (0..tokens.len())
            .find_map(|at| date_at(&tokens[at..]).map(|(date, length)| (date, &tokens[at..at + length])))?;
        let (year, month, day) = date;
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let days = [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        let last_day = *days.get(month.checked_sub(1)? as usize)?;
        if !YEARS.contains(&year) || !(1..=last_day).contains(&day) || date == EPOCH {
            return None;
        }
        let (first, last) = (own.first()?, own.last()?);
        let mut iso = format!("{year}-{month:02}-{day:02}");
        iso.extend(time(last.after));
        Some(Self { iso, before: &text[..text.len() - first.after.len() - first.text.len()], after: last.after })
    }
}

/// The first date in `text`.
pub fn to_iso(text: &str) -> Option<String> {
    Date::find(text).map(|date| date.iso)
}

/// A run of digits or of letters.
struct Token<'t> {
    text: &'t str,
    after: &'t str,
}

impl Token<'_> {
    fn number(&self, lengths: std::ops::RangeInclusive<usize>) -> Option<u32> {
        lengths.contains(&self.text.len()).then(|| self.text.parse().ok())?
    }

    /// The only month that has a name which starts with this word.
    fn month(&self) -> Option<u32> {
        self.text.chars().nth(SHORTEST_MONTH - 1)?;
        let word = self.text.to_lowercase();
        let mut months = (1..).zip(MONTHS).filter(|(_, names)| names.split(' ').any(|name| name.starts_with(&word)));
        let (month, _) = months.next()?;
        months.next().is_none().then_some(month)
    }
}

fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    // The signs for year, month and day in Chinese, Japanese and Korean have no case, and only part the numbers.
    let is_letter = |c: char| c.is_lowercase() || c.is_uppercase();
    let all = std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_ascii_digit() && !is_letter(c));
        let is_number = rest.bytes().next()?.is_ascii_digit();
        let after = rest.trim_start_matches(|c: char| if is_number { c.is_ascii_digit() } else { is_letter(c) });
        let text = &rest[..rest.len() - after.len()];
        rest = after;
        Some(Token { text, after })
    });
    all.filter(|token| !FILLERS.contains(&token.text))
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
        // The year of a date that was not read may be followed by a time.
        if second.after.starts_with(':') {
            return None;
        }
        return Some(((year, short(second).or_else(|| second.month())?, short(third)?), 3));
    }
    // C's `asctime` has the year after the seconds and the zone.
    if let [_, day, hour, minute, _, rest @ ..] = tokens
        && hour.after.starts_with(':')
        && minute.after.starts_with(':')
    {
        let year = rest.iter().take(2).find_map(|token| token.number(4..=4).filter(|year| YEARS.contains(year)))?;
        return Some(((year, first.month()?, short(day)?), 3));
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
        // What follows may be `pm`, or a zone by its name. A label is neither.
        [letter, ..] if letter.is_ascii_alphabetic() && !zone.split_whitespace().next()?.ends_with(':') => return None,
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
            ("20 мая 2024, 10:30", "2024-05-20"),
            ("20 maja 2024 10:30", "2024-05-20T10:30"),
            ("20 Μαΐου 2024", "2024-05-20"),
            ("3. März 2024", "2024-03-03"),
            ("1er févr. 2024", "2024-02-01"),
            ("3 de marzo de 2024", "2024-03-03"),
            ("Tue Jan 28 15:28:56 CET 2020", "2020-01-28"),
            ("20240229", "2024-02-29"),
        ] {
            assert_eq!(to_iso(text).as_deref(), Some(iso), "{text}");
        }
    }

    #[test]
    fn what_is_doubtful_or_no_day_is_not_read() {
        for text in [
            "",
            "2024",
            "01/02/2024",
            "2023-02-29",
            "2024-13-01",
            "0001-01-01",
            "1970-01-01T00:00:00Z",
            "{{date}}",
            "20 toukokuuta 2024 10:30",
            "3 jui 2024",
            "Jan 5, 9:41 AM · 2013 views",
        ] {
            assert_eq!(to_iso(text), None, "{text}");
        }
    }
}
