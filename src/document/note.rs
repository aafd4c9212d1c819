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
    /// A PDF opens only with a password or a certificate.
    NeedsPassword,
    /// A PDF lacks its end, or no page was found in it.
    BrokenFile {
        /// It lacks its end.
        is_cut: bool,
    },
    /// A PDF is an XFA form or a portfolio of files, and its pages are only a cover.
    OnlyCover,
    /// The pages of a PDF are sound, and have neither text nor a picture of any.
    BlankPages,
    /// A PDF has more pages than this number, and the others were not read.
    TooManyPages(usize),
    /// Some or all of the text of these pages of a PDF is missing.
    FaultyPages {
        /// Why it is.
        fault: PageFault,
        /// From 1, in rising order.
        numbers: Vec<usize>,
    },
}

/// Why a page of a PDF lacks text.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum PageFault {
    /// It is a picture, such as a scan.
    Scanned,
    /// A font does not say which characters its glyphs are.
    UnmappedFont,
    /// Its content or one of its fonts is missing or broken.
    Damaged,
    /// It would take more memory or work than a file is given.
    OverBudget,
}
