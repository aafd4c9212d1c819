//! What a writer has made.

use crate::document::document::{Document, Format};
use crate::document::note::Note;
use crate::document::section::Section;

const BLANK_LINE: &str = "\n\n";

/// Finished text and its sections.
#[derive(Default)]
pub struct Markdown {
    pub text: String,
    pub sections: Vec<Section>,
    /// The allowance ran out, so some link targets, indentation or empty cells are missing.
    pub lacks_markup: bool,
}

impl Markdown {
    /// Adds `other` after a blank line.
    pub fn append(&mut self, other: Self) {
        if self.text.is_empty() {
            *self = other;
            return;
        }
        if other.text.is_empty() {
            return;
        }
        self.text.push_str(BLANK_LINE);
        let offset = self.text.len();
        self.text.push_str(&other.text);
        for mut section in other.sections {
            section.range = section.range.start + offset..section.range.end + offset;
            self.sections.push(section);
        }
        self.lacks_markup |= other.lacks_markup;
    }

    /// A document with no metadata yet.
    pub fn into_document(self, media_type: &str) -> Document {
        let mut document = Document::new(Format::Markdown, self.text, media_type);
        document.sections = self.sections;
        document.notes.extend(self.lacks_markup.then_some(Note::LacksMarkup));
        document
    }
}
