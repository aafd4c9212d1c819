//! A line with a date, and whether the words beside the date say that a text was published then.

use crate::read::html::date::Date;

/// What sets one fact of a byline off from the next.
const SEPARATORS: [char; 7] = ['|', '｜', '·', '•', '/', '»', '\u{3000}'];
/// Parts of the words that say when a text was published, and when it was changed or copied. These are in lower case.
#[rustfmt::skip] // One word a line would fill a screen.
const POSTING_STEMS: [&str; 26] = [
    "published", "publication", "publié", "publicad", "pubblicat", "publiziert", "publikow", "posted", "submitted",
    "written", "veröffentlich", "verfasst", "geschrieben", "erstellt", "erschienen", "erscheinungs", "dodano", "опублик",
    "публикац", "δημοσιεύ", "发布", "发表", "发稿", "發布", "公開", "입력",
];
#[rustfmt::skip] // As above.
const CHANGE_STEMS: [&str; 14] = [
    "updat", "modifi", "edited", "joined", "printed", "aktuali", "geändert", "à jour", "actualiz", "wydruk", "обновл",
    "ενημ", "更新", "수정",
];
/// Words that say no more than that a date follows. After another word they may, as in "Due date".
#[rustfmt::skip] // As above.
const PLAIN_LABELS: [&str; 15] =
    ["on", "am", "vom", "le", "el", "il", "op", "date", "datum", "data", "fecha", "дата", "时间", "日期", "時間"];
/// How the names of weekdays end in English, German, Dutch and French.
const WEEKDAY_ENDINGS: [&str; 5] = ["day", "tag", "mittwoch", "dag", "di"];
/// A date with no more letters than "September" has stands alone.
const MOST_LETTERS_ALONE: usize = 9;
/// More words after a date than "at 5 pm EST" has are a sentence.
const MOST_LATER_WORDS: usize = 3;

pub struct Dateline {
    iso: String,
    /// All the text before the date, and that after it up to the next fact, in lower case.
    before: String,
    after: String,
    is_alone: bool,
}

impl Dateline {
    pub fn of(line: &str) -> Option<Self> {
        let Date { iso, before, after } = Date::find(line)?;
        let after = after.split(SEPARATORS).next().unwrap_or_default().to_lowercase();
        let is_alone = line.chars().filter(|c| c.is_alphabetic()).nth(MOST_LETTERS_ALONE).is_none();
        Some(Self { iso, before: before.to_lowercase(), after, is_alone })
    }

    /// For a line that its markup calls a date. A word of change after the date may be the label of a second one.
    pub fn unless_updated(self) -> Option<String> {
        let ends_with_change = self
            .after
            .rsplit(|c: char| c.is_ascii_digit())
            .next()
            .is_some_and(|end| speaks_of_change(end) && !end.ends_with(':'));
        (!speaks_of_change(&self.before) && !ends_with_change).then_some(self.iso)
    }

    /// For any line, whose label may be the `earlier` one. A date in a sentence, or with another label, may be that of
    /// anything.
    pub fn of_publication(self, earlier: &str) -> Option<String> {
        let earlier = earlier.to_lowercase();
        let is_labelled_earlier = self.before.trim().is_empty() && earlier.ends_with([':', '：']);
        let before = if is_labelled_earlier { &earlier } else { &self.before };
        let label = before.rsplit(SEPARATORS).next().unwrap_or_default().trim_matches(|c: char| !c.is_alphabetic());
        // One word before a comma is a weekday or a place, in any language.
        let is_weekday = !label.contains(' ')
            && (before.trim_end().ends_with(',') || WEEKDAY_ENDINGS.iter().any(|ending| label.ends_with(ending)));
        let is_plain = label.is_empty() || PLAIN_LABELS.contains(&label) || is_weekday || label.starts_with("by ");
        let later_words = self.after.split(' ').filter(|word| word.starts_with(char::is_alphabetic)).count();
        let is_bare = (is_plain && later_words <= MOST_LATER_WORDS) || (self.is_alone && !is_labelled_earlier);
        let is_period = || Date::find(&self.after).is_some();
        let is_own = speaks_of_posting(label) || (is_bare && !speaks_of_change(&earlier) && !is_period());
        is_own.then_some(self)?.unless_updated()
    }
}

/// `text` is in lower case.
pub fn speaks_of_posting(text: &str) -> bool {
    POSTING_STEMS.iter().any(|stem| text.contains(stem))
}

/// `text` is in lower case.
pub fn speaks_of_change(text: &str) -> bool {
    CHANGE_STEMS.iter().any(|stem| text.contains(stem))
}
