//! The words for what a reader noted about a document.

use crate::document::Note;

/// What decides whether a note is worth its words.
#[derive(Clone, Copy)]
pub struct Occasion {
    /// The answer is a challenge or a log-in page, which says enough.
    pub is_wall: bool,
    pub is_first_window: bool,
}

pub fn sentence(note: &Note, occasion: Occasion) -> Option<String> {
    let sentence = match note {
        Note::NeedsJavascript if occasion.is_wall => return None,
        Note::NeedsJavascript => "The page needs JavaScript to show its content, and this tool runs none.",
        Note::OmitsProse { .. } if !occasion.is_first_window => return None,
        Note::OmitsProse { .. } => "Some text was left out as not the main content; `full` gives the whole page.",
        Note::LacksMarkup => "Some link targets or layout were left out to bound the size; `raw` has them.",
    };
    Some(sentence.to_owned())
}
