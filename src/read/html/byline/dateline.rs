//! A line with a date, and whether the words beside the date say that a text was published then.

use crate::read::html::date::Date;

/// What sets one fact of a byline off from the next.
const SEPARATORS: [char; 14] = ['|', '｜', '·', '•', '/', ',', '，', '–', '—', '-', '(', '[', '»', '\u{3000}'];
/// Parts of the words that say when a text was published, and when it was changed. These are in lower case.
#[rustfmt::skip] // One word a line would fill a screen.
const POSTING_STEMS: [&str; 20] = [
    "publi", "pubbli", "posted", "written", "veröffentlich", "verfasst", "geschrieben", "erstellt", "erschien",
    "erscheinung", "dodan", "публик", "добавлен", "δημοσ", "发布", "发表", "发稿", "發布", "公開", "입력",
];
const UPDATE_STEMS: [&str; 12] = [
    "updat",
    "modifi",
    "edited",
    "joined",
    "aktuali",
    "geändert",
    "à jour",
    "actualiz",
    "обновл",
    "ενημ",
    "更新",
    "수정",
];
/// Words that say no more than that a date follows. After another word they may, as in "Due date".
#[rustfmt::skip] // As above.
const PLAIN_LABELS: [&str; 15] =
    ["on", "am", "vom", "le", "el", "il", "op", "date", "datum", "data", "fecha", "дата", "时间", "日期", "時間"];
/// How the names of weekdays end in English, German, Dutch and French.
const WEEKDAY_ENDINGS: [&str; 5] = ["day", "tag", "mittwoch", "dag", "di"];
/// More words after a date than "at 5 pm EST" has are a sentence.
const MOST_LATER_WORDS: usize = 3;

pub struct Dateline {
    iso: String,
    /// All the text before the date, in lower case.
    before: String,
    starts_sentence: bool,
}

impl Dateline {
    pub fn of(line: &str) -> Option<Self> {
        let Date { iso, before, after } = Date::find(line)?;
        let later = after.split(|c| c != ',' && SEPARATORS.contains(&c)).next().unwrap_or_default();
        let later_words = later.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count();
        Some(Self { iso, before: before.to_lowercase(), starts_sentence: later_words > MOST_LATER_WORDS })
    }

    /// For a line that its markup calls a date.
    pub fn unless_updated(self) -> Option<String> {
        (!has_stem(&self.before, &UPDATE_STEMS)).then_some(self.iso)
    }

    /// For any line, whose label may end the `earlier` one. A date in a sentence, or with another label, may be that of
    /// anything.
    pub fn of_publication(self, earlier: &str) -> Option<String> {
        let earlier = earlier.to_lowercase();
        let is_labelled_earlier = self.before.trim().is_empty() && earlier.ends_with([':', '：']);
        let before = if is_labelled_earlier { &earlier } else { &self.before };
        let label = before.rsplit(SEPARATORS).next().unwrap_or_default().trim().trim_end_matches([':', '：', ' ']);
        let is_weekday = !label.contains(' ') && WEEKDAY_ENDINGS.iter().any(|ending| label.ends_with(ending));
        let is_byline = label.ends_with(" on") && before.split(' ').any(|word| word == "by");
        let is_plain = PLAIN_LABELS.contains(&label) || !label.contains(char::is_alphabetic);
        let is_own = is_plain || is_weekday || is_byline || has_stem(label, &POSTING_STEMS);
        let follows_update = has_stem(&earlier, &UPDATE_STEMS) && !has_stem(label, &POSTING_STEMS);
        (is_own && !follows_update && !self.starts_sentence).then_some(self)?.unless_updated()
    }
}

fn has_stem(text: &str, stems: &[&str]) -> bool {
    stems.iter().any(|stem| text.contains(stem))
}
