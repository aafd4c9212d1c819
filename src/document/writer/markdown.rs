//! What a writer has made.

use crate::document::document::{Document, Format};
use crate::document::note::Note;
use crate::document::section::{Section, SectionKind};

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

    /// Adds the text of `other` below the first heading of the highest rank, or at the end if there is none.
    pub fn insert_after_headline(&mut self, other: Self) {
        let headline = self.sections.iter().find(|section| section.kind == SectionKind::Heading && section.level == 1);
        let line_end = |start: usize| Some(start + self.text[start..].find(BLANK_LINE)?);
        let Some(at) = headline.and_then(|section| line_end(section.range.start)).filter(|_| !other.text.is_empty())
        else {
            return self.append(other);
        };
        let inserted = [BLANK_LINE, &other.text].concat();
        self.text.insert_str(at, &inserted);
        let moved = |offset: usize| if offset >= at { offset + inserted.len() } else { offset };
        for section in &mut self.sections {
            section.range = moved(section.range.start)..moved(section.range.end);
        }
    }

    /// A document with no metadata yet.
    pub fn into_document(self, media_type: &str) -> Document {
        let mut document = Document::new(Format::Markdown, self.text, media_type);
        document.sections = self.sections;
        document.notes.extend(self.lacks_markup.then_some(Note::LacksMarkup));
        document
    }
}
