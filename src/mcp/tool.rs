//! What a server offers: its tools, and the contract of their handlers.

use std::sync::Arc;

use serde_json::Value;

use super::arguments::Arguments;
use super::results::Serialized;
use crate::util::cancel::Cancel;

pub struct Server {
    pub name: &'static str,
    /// Told to the model once, beside the tools' own descriptions.
    pub instructions: &'static str,
    /// In the order that they are listed.
    pub tools: Vec<Tool>,
    /// Whether to send `outputSchema` and `structuredContent` in the revisions that have them.
    pub structured: bool,
    /// Whether to write a line on stderr for each call.
    pub verbose: bool,
}

pub struct Tool {
    pub name: &'static str,
    pub title: &'static str,
    pub description: String,
    pub params: Vec<Param>,
    /// A JSON Schema with `"type": "object"` that every report satisfies; [`Handler`] covers other reports.
    pub output_schema: Value,
    pub annotations: Annotations,
    pub handler: Box<dyn Handler>,
}

/// One argument. It can say no more than every model vendor accepts in an input schema.
pub struct Param {
    pub name: &'static str,
    pub kind: Kind,
    pub required: bool,
    pub description: String,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    /// A whole number, zero or more.
    Count,
    Flag,
}

/// A tool's annotations. No tool is destructive.
#[derive(Clone, Copy)]
pub struct Annotations {
    pub read_only: bool,
    pub idempotent: bool,
    pub open_world: bool,
}

/// The work of a tool.
///
/// A report is sent as JSON text, and again as `structuredContent`. Before 2026-07-28 that must be an object, so a report
/// that is not one is sent there as `{"result": report}`, in every revision, while its text stays the bare report. The
/// tool's `output_schema` must admit that wrapper.
pub trait Handler: Send + Sync {
    /// Runs on a worker thread, beside other calls. An `Err`, or a panic, becomes an `isError` result.
    fn call(&self, arguments: &Arguments, cancel: &Cancel) -> Result<Value, String>;

    /// An answer that needs no waiting, given on the reading thread so that it costs about what a ping does.
    fn at_once(&self, _arguments: &Arguments) -> Option<Arc<Serialized>> {
        None
    }
}

impl<F: Fn(&Arguments, &Cancel) -> Result<Value, String> + Send + Sync> Handler for F {
    fn call(&self, arguments: &Arguments, cancel: &Cancel) -> Result<Value, String> {
        self(arguments, cancel)
    }
}
