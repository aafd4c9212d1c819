//! What each message means, whichever transport brought it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::{Map, Value};

use super::arguments::Arguments;
use super::output::{Output, ToolError};
use super::pool::{Limits, Pool};
use super::replies::{Batch, Ledger, Owed, Serial, Sink};
use super::revision::Revision;
use super::rpc::{self, Code, Error, Id, Incoming, Message, Reply, Request, excerpt};
use super::tool::Server;
use super::{log, results};
use crate::util::cancel::Cancel;

/// A call weighs its length, and at least this, so that 1,024 small calls may wait, or a few huge ones.
const LEAST_WEIGHT: usize = 2048;
const LIMITS: Limits = Limits { workers: 32, queue: 1024 * LEAST_WEIGHT, linger: Duration::from_secs(1) };
const PANICKED: &str = "The tool failed with an internal error. Other calls are not affected.";

/// A server at work, shared by all of its clients.
pub struct Dispatcher {
    server: Server,
    pool: Arc<Pool>,
    pub ledger: Ledger,
}

/// What is known of the sender of a message.
pub struct Client {
    /// From `initialize` on stdio, and from a header over HTTP.
    pub revision: Option<Revision>,
    pub session: String,
    pub sink: Arc<dyn Sink>,
}

impl Client {
    pub fn refuse(&self, id: Option<Id>, error: Error) {
        let id = id.or_else(|| (!self.revision.is_some_and(Revision::omits_unknown_id)).then(Id::null));
        self.sink.send(Reply::failure(id.as_ref(), error));
    }
}

enum Answer {
    Now(String),
    AtOnce(Call, Result<Output, ToolError>),
    Later(Call),
}

struct Call {
    tool: usize,
    arguments: Arguments,
    revision: Revision,
    received: Instant,
}

impl Dispatcher {
    pub fn new(server: Server) -> Arc<Self> {
        Arc::new(Self { server, pool: Pool::new(LIMITS), ledger: Ledger::default() })
    }

    /// Answers all but tool calls before it returns. Gives the serial of a single call that is left under way.
    pub fn receive(self: &Arc<Self>, incoming: Incoming, client: &mut Client) -> Option<Serial> {
        match incoming {
            Incoming::Single(message) => return self.message(message, client),
            Incoming::Batch(messages) if client.revision.is_none_or(Revision::has_batches) => {
                let sink = Arc::new(Batch::new(Arc::clone(&client.sink)));
                let mut batch = Client { revision: client.revision, session: client.session.clone(), sink };
                for message in messages {
                    self.message(message, &mut batch);
                }
                client.revision = batch.revision;
            }
            Incoming::Batch(_) => {
                let reason = "Batches ended with MCP 2025-03-26; send each message on its own.";
                client.refuse(None, Code::InvalidRequest.because(reason));
            }
        }
        None
    }

    fn message(self: &Arc<Self>, message: Message, client: &mut Client) -> Option<Serial> {
        match message {
            Message::Request(Request { id, method, params, size }) => match self.answer(&method, params, client) {
                Ok(Answer::Now(result)) => client.sink.send(Reply::success(&id, &[&result])),
                Ok(Answer::AtOnce(call, result)) => client.sink.send(self.conclude(&call, &id, result)),
                Ok(Answer::Later(call)) => return Some(self.enqueue(call, id, size, client)),
                Err(error) => client.refuse(Some(id), error),
            },
            Message::Notification { method, params } if method == "notifications/cancelled" => {
                self.ledger.cancel(self.ledger.find(&client.session, params.get("requestId")?)?);
            }
            Message::Notification { .. } | Message::Ignored => {}
            Message::Invalid(id, error) => client.refuse(id, error),
        }
        None
    }

    fn answer(&self, method: &str, params: Map<String, Value>, client: &mut Client) -> Result<Answer, Error> {
        let revision = Revision::of_request(method, &params, client.revision)?;
        let result = match (method, revision.is_stateless()) {
            ("tools/call", _) => return self.call(params, revision),
            ("tools/list", _) => results::tools(&self.server, revision),
            ("server/discover", _) => results::discover(&self.server),
            ("initialize", false) => {
                results::initialize(&self.server, *client.revision.insert(Revision::negotiate(&params)))
            }
            ("ping", false) => "{}".to_owned(),
            // Some clients ask for these whatever the capabilities say, and take an error for a broken server.
            ("resources/list", false) => r#"{"resources":[]}"#.to_owned(),
            ("resources/templates/list", false) => r#"{"resourceTemplates":[]}"#.to_owned(),
            ("prompts/list", false) => r#"{"prompts":[]}"#.to_owned(),
            _ => {
                let (method, revision) = (excerpt(method), revision.name());
                return Err(Code::MethodNotFound.because(format!("This server has no `{method}` in MCP {revision}.")));
            }
        };
        Ok(Answer::Now(result))
    }

    fn call(&self, mut params: Map<String, Value>, revision: Revision) -> Result<Answer, Error> {
        let tool = self.find_tool(params.get("name").and_then(Value::as_str))?;
        let arguments = match params.swap_remove("arguments") {
            // Some clients pass on a model's arguments as the JSON text that they came in.
            Some(Value::String(text)) if text.is_empty() => Some(Map::new()),
            Some(Value::String(text)) => serde_json::from_str(&text).ok(),
            other => rpc::object(other),
        };
        let arguments = arguments.ok_or_else(|| Code::InvalidParams.because(r#""arguments" must be an object."#))?;
        let is_declared = |name: &str| self.server.tools[tool].params.iter().any(|param| param.name == name);
        let call = Call { tool, arguments: Arguments::new(arguments, is_declared), revision, received: Instant::now() };
        Ok(match contain(|| Ok(self.server.tools[tool].handler.at_once(&call.arguments))).transpose() {
            Some(result) => Answer::AtOnce(call, result),
            None => Answer::Later(call),
        })
    }

    fn find_tool(&self, name: Option<&str>) -> Result<usize, Error> {
        self.server.tools.iter().position(|tool| Some(tool.name) == name).ok_or_else(|| {
            let fault =
                name.map_or(r#"The call has no "name""#.into(), |name| format!("Unknown tool `{}`", excerpt(name)));
            let names: Vec<_> = self.server.tools.iter().map(|tool| tool.name).collect();
            Code::InvalidParams.because(format!("{fault}; the tools are {}.", names.join(", ")))
        })
    }

    fn enqueue(self: &Arc<Self>, call: Call, id: Id, size: usize, client: &Client) -> Serial {
        let (cancel, session, sink) = (Cancel::default(), client.session.clone(), Arc::clone(&client.sink));
        let serial = self.ledger.open(Owed { session, id, cancel: cancel.clone(), sink });
        let this = Arc::clone(self);
        self.pool.submit(size.max(LEAST_WEIGHT), move || this.run(&call, &cancel, serial));
        serial
    }

    fn run(&self, call: &Call, cancel: &Cancel, serial: Serial) {
        let handler = &self.server.tools[call.tool].handler;
        let result = (!cancel.is_cancelled()).then(|| contain(|| handler.call(&call.arguments, cancel)));
        match result.filter(|_| !cancel.is_cancelled()) {
            Some(result) => self.ledger.settle(serial, |id| self.conclude(call, id, result)),
            None => self.trace(call, "cancelled"),
        }
    }

    fn conclude(&self, call: &Call, id: &Id, result: Result<Output, ToolError>) -> Reply {
        match &result {
            Ok(_) => self.trace(call, "ok"),
            Err(error) => self.trace(call, &error.message()),
        }
        results::call(&self.server, call.revision, id, result)
    }

    fn trace(&self, call: &Call, result: &str) {
        if self.server.verbose {
            let (tool, millis) = (self.server.tools[call.tool].name, call.received.elapsed().as_millis());
            let line = format!("{}: {tool} {} {millis} ms: {result}", self.server.name, call.arguments.summary());
            log(&line.replace(char::is_control, " "));
        }
    }
}

/// Turns a panic into the failure of one call.
fn contain<T>(work: impl FnOnce() -> Result<T, ToolError>) -> Result<T, ToolError> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(PANICKED.into()))
}
