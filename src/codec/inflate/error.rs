//! Why decompression stopped before the end of a stream.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The output reached the caller's limit.
    Limit,
    /// The input ends early, or breaks the format.
    Broken,
}
