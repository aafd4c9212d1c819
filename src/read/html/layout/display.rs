//! The ways in which a node can be shown.

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Display {
    None,
    Inline,
    /// Inline, but never part of the word beside it: a button, or a note for screen readers.
    Apart,
    Block,
    /// A table of data. A table that only lays the page out is a `Block`.
    Grid,
    /// Text whose lines matter: preformatted text, a listing in a table, or the labels of a diagram.
    Code,
    /// MathML, or TeX in a script or in an image's alt text.
    Formula,
}
