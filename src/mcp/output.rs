//! What a call of a tool gives: its output, or its error.

use std::fmt::{self, Debug, Display};

use serde_json::Value;

use crate::json;
use crate::util::spare::{Spares, USUAL_BYTES};

static REPORTS: Spares<Vec<u8>> = Spares::new(USUAL_BYTES);

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    /// JSON text on one line. It is sent as text, and again as `structuredContent`.
    ///
    /// Before 2026-07-28 `structuredContent` must be an object. So any other report is sent there as
    /// `{"result": report}`, in every revision, and the tool's output schema must admit that wrapper.
    Report(String),
    /// Text for the model to read. It has no `structuredContent`, which some clients would show in its place.
    Text(String),
    /// A picture, after the text that introduces it. It has no `structuredContent` either.
    Image { text: String, media_type: String, bytes: Vec<u8> },
}

impl Output {
    /// An empty buffer for a long report. It may be one that an earlier report has left.
    pub fn spare_buffer() -> Vec<u8> {
        std::mem::take(&mut REPORTS.take())
    }

    /// Leaves its buffer to a later report.
    pub(super) fn recycle(self) {
        if let Self::Report(text) = self {
            drop(REPORTS.adopt(text.into_bytes()));
        }
    }
}

impl From<Value> for Output {
    fn from(report: Value) -> Self {
        Self::Report(json::text(&report))
    }
}

/// Why a call failed; the model reads it in an `isError` result. `?` makes one of any error that can be displayed.
// It cannot implement `Display` itself, since the conversion below would then overlap with `From<T> for T`.
pub struct ToolError(Box<dyn Display>);

impl ToolError {
    pub fn message(&self) -> String {
        self.0.to_string()
    }
}

impl<E: Display + 'static> From<E> for ToolError {
    fn from(error: E) -> Self {
        Self(Box::new(error))
    }
}

impl Debug for ToolError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
