//! What a server offers: its tools, and the contract of their handlers.

use std::time::Duration;

use super::arguments::Arguments;
use super::output::{Output, ToolError};
use crate::util::budget::Reservation;
use crate::util::cancel::Cancel;

pub struct Server {
    pub name: &'static str,
    /// Told to the model once, beside the tools' own descriptions.
    pub instructions: &'static [Instruction],
    /// In the order that they are listed.
    pub tools: Vec<Tool>,
    /// Whether to send `outputSchema` and `structuredContent` in the revisions that have them.
    pub structured: bool,
    /// Whether to write a line on stderr for each call.
    pub verbose: bool,
    /// How long a call may take from when it is read. A handler finds its deadline in its [`Cancel`].
    pub time_limit: Duration,
}

impl Server {
    /// The instructions that concern the tools on offer, as one text.
    pub fn instructions(&self) -> String {
        let is_offered = |name: &&str| self.tools.iter().any(|tool| tool.name == *name);
        let applies =
            |instruction: &&Instruction| instruction.tools.is_empty() || instruction.tools.iter().any(is_offered);
        let texts: Vec<_> = self.instructions.iter().filter(applies).map(|instruction| instruction.text).collect();
        texts.join(" ")
    }
}

/// A part of a server's instructions.
pub struct Instruction {
    /// It is sent if any of these tools is offered, or if none is named.
    pub tools: &'static [&'static str],
    pub text: &'static str,
}

pub struct Tool {
    pub name: &'static str,
    pub title: &'static str,
    pub description: String,
    pub params: Vec<Param>,
    /// The text of a JSON Schema with `"type": "object"` that every report satisfies. A tool that gives text has none.
    pub output_schema: Option<String>,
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

/// The work of a tool. A closure of the arguments and the [`Cancel`] is one.
pub trait Handler: Send + Sync {
    /// Runs on a worker thread, beside other calls. An `Err`, or a panic, becomes an `isError` result.
    ///
    /// `memory` is held until the reply is made. A tool whose output can be large calls [`super::reserve_reply`] first.
    fn call(&self, arguments: &Arguments, cancel: &Cancel, memory: &mut Reservation) -> Result<Output, ToolError>;

    /// An answer that needs no waiting, given on the reading thread so that it costs about what a ping does.
    fn at_once(&self, _arguments: &Arguments) -> Option<Output> {
        None
    }

    /// The host that this call will wait on. The calls for one host get only a share of the workers, and so do all the
    /// calls of a tool that name none.
    fn host(&self, _arguments: &Arguments) -> Option<String> {
        None
    }
}

impl<F, T> Handler for F
where
    F: Fn(&Arguments, &Cancel) -> Result<T, ToolError> + Send + Sync,
    T: Into<Output>,
{
    fn call(&self, arguments: &Arguments, cancel: &Cancel, _: &mut Reservation) -> Result<Output, ToolError> {
        self(arguments, cancel).map(Into::into)
    }
}
