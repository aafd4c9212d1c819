//! What a caller wants of a document.

/// The default length of the passages of a search, in characters.
pub const FIND_CHARS: usize = 4_000;
/// The default length of an outline, in characters.
pub const OUTLINE_CHARS: usize = 8_000;

/// A part of a document, and how to show it. With no section, search or outline it is a window of the whole text.
#[derive(Clone, Copy, Debug)]
pub struct Selection<'a> {
    /// Narrows all the rest to one part: an anchor, `L10-L20`, `page=3-5`, a JSON Pointer or a heading's words.
    pub section: Option<&'a str>,
    /// Words or a question. Gives the passages that answer it best.
    pub find: Option<&'a str>,
    /// Gives the headings, the entries of a feed, or the shape of JSON.
    pub outline: bool,
    /// Leaves out the text before it. It counts the characters of the whole text, also within a section.
    pub start_index: usize,
    /// In characters. Without it a search has [`FIND_CHARS`], an outline [`OUTLINE_CHARS`], and a window its `paging`.
    pub max_length: Option<usize>,
    pub paging: Paging,
}

/// How a window ends.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Paging {
    /// At its last character.
    Exact { default_chars: usize },
    /// Between two blocks.
    Blocks { default_bytes: usize },
}
