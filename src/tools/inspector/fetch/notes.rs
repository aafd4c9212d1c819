//! The words for what a reader noted about a document.

use crate::document::Note;

/// What decides whether a note is worth its words.
#[derive(Clone, Copy)]
pub struct Occasion {
    /// The answer is a challenge or a log-in page, which says enough.
    pub is_wall: bool,
    pub is_first_window: bool,
    /// Only there can advice name a flag.
    pub is_command_line: bool,
}

pub fn sentence(note: &Note, occasion: Occasion) -> Option<String> {
    let sentence = match note {
        Note::NeedsJavascript if occasion.is_wall => return None,
        Note::NeedsJavascript => "The page needs JavaScript to show its content, and this tool runs none.",
        Note::OmitsProse { .. } if !occasion.is_first_window => return None,
        &Note::OmitsProse { comments, reviews, teasers, other } => {
            let kinds = [(comments, "comments"), (reviews, "reviews"), (teasers, "teasers"), (other, "other prose")];
            let omitted: Vec<_> = kinds.into_iter().filter_map(|(is_set, kind)| is_set.then_some(kind)).collect();
            return Some(format!("Some text was left out ({}); `full` gives the whole page.", omitted.join(", ")));
        }
        Note::AssumedCharset(label) => {
            return Some(format!(
                "The body names no charset and is not UTF-8, so {label} was assumed; `charset` overrides it."
            ));
        }
        Note::InvalidBytes(label) => {
            let label = label.replace("utf", "UTF");
            return Some(format!(
                "The body was read as {label}, and bytes that are not are shown as U+FFFD; `charset` overrides it."
            ));
        }
        Note::LacksMarkup => "Some link targets or layout were left out to bound the size; `raw` has them.",
    };
    Some(sentence.to_owned())
}
