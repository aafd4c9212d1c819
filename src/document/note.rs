//! What a caller must be told about a document.

/// A way in which a document's text falls short of its source. It is data: each face words it for its own users.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub enum Note {
    /// The page is only a shell for its scripts.
    NeedsJavascript,
    /// Some link targets, indentation or empty cells were left out to keep the text in proportion to its source.
    LacksMarkup,
    /// The body names no charset and is not UTF-8, so it was decoded by this label.
    AssumedCharset(String),
    /// Some bytes are not of the charset with this label, and became U+FFFD.
    InvalidBytes(String),
    /// Prose was not taken for main content. At least one of its kinds is set.
    #[non_exhaustive]
    OmitsProse {
        /// What readers wrote under the text.
        comments: bool,
        /// What customers wrote about a product.
        reviews: bool,
        /// Summaries that link to other pages.
        teasers: bool,
        /// Any other prose.
        other: bool,
    },
}
