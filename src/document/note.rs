//! What a caller must be told about a document.

/// A way in which a document's text falls short of its source. It is data: each face words it for its own users.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub enum Note {
    /// The page is only a shell for its scripts.
    NeedsJavascript,
    /// Some link targets, indentation or empty cells were left out to keep the text in proportion to its source.
    LacksMarkup,
    /// Much prose was not taken for main content.
    OmitsProse,
}
