//! What a reader returns.

use super::note::Note;
use super::section::Section;

/// The text that was made of a body, and what is known about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// What kind of text `text` is.
    pub(crate) format: Format,
    /// Empty for a binary.
    pub(crate) text: String,
    /// Declared or sniffed, such as `application/pdf`.
    pub(crate) media_type: String,
    /// What the source says about itself.
    pub(crate) metadata: Metadata,
    /// The named parts of `text`, in the order of their starts.
    pub(crate) sections: Vec<Section>,
    /// The ways in which `text` falls short of the source.
    pub(crate) notes: Vec<Note>,
}

impl Document {
    /// A document with no metadata, sections or notes.
    pub(crate) fn new(format: Format, text: String, media_type: &str) -> Self {
        Self {
            format,
            text,
            media_type: media_type.into(),
            metadata: Metadata::default(),
            sections: Vec::new(),
            notes: Vec::new(),
        }
    }
}

/// The kind of text that a [`Document`] holds.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Format {
    /// Written by a reader, or sent as Markdown.
    Markdown,
    /// The decoded source.
    Text,
    /// Declared or sniffed as JSON. It may still fail to parse.
    Json,
    /// Not text.
    Binary,
}

/// What a source says about itself. A field is `None` where it says nothing.
#[derive(Clone, Default, PartialEq, Debug)]
#[non_exhaustive]
pub struct Metadata {
    /// On one line, and at most 300 characters.
    pub title: Option<String>,
    /// When it was first published, in ISO 8601: a date, with the time if the source gives one.
    pub published: Option<String>,
    /// Who wrote it, on one line. Several names are joined by commas.
    pub author: Option<String>,
    /// The absolute URL of the next page of the same text, thread or list.
    pub next_url: Option<String>,
    /// How many pages a PDF has.
    pub pages: Option<usize>,
}
