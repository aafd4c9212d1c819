//! What each message means, whichever transport brought it.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Instant;

use super::arguments::Arguments;
use super::batch::Batch;
use super::calls::{Call, Calls};
use super::pending::CallNumber;
use super::pool::Job;
use super::reply::{Reply, Sink};
use super::results;
use super::revision::Revision;
use super::rpc::{self, Code, Error, Id, Incoming, Message, Request, excerpt};
use super::tool::Server;
use crate::json::Raw;

/// A server at work, shared by all of its clients.
pub struct Dispatcher {
    server: Arc<Server>,
    pub calls: Arc<Calls>,
    bytes_in_batches: Arc<AtomicUsize>,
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

enum Action {
    /// The JSON text of a result.
    Answer(String),
    Start(Call),
}

impl Dispatcher {
    pub fn new(server: Server) -> Self {
        let server = Arc::new(server);
        Self { calls: Calls::new(Arc::clone(&server)), server, bytes_in_batches: Arc::default() }
    }

    /// Answers all but tool calls before it returns. Gives the number of a single call that is left under way.
    pub fn receive(&self, incoming: Incoming, client: &mut Client) -> Option<CallNumber> {
        let job = self.prepare(incoming, client)?;
        let number = job.id;
        self.calls.pool.submit(job);
        Some(number)
    }

    /// As [`Self::receive`], but the job of a single call is left for the caller to submit.
    pub fn prepare(&self, incoming: Incoming, client: &mut Client) -> Option<Job> {
        match incoming {
            Incoming::Single(message) => return self.message(message, client),
            Incoming::Batch(messages) if client.revision.is_none_or(Revision::has_batches) => {
                let sink = Arc::new(Batch::new(Arc::clone(&client.sink), Arc::clone(&self.bytes_in_batches)));
                let mut batch = Client { revision: client.revision, session: client.session.clone(), sink };
                for message in messages {
                    self.receive(Incoming::Single(message), &mut batch);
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

    fn message(&self, message: Message, client: &mut Client) -> Option<Job> {
        match message {
            Message::Request(Request { id, method, params }) => match self.request(&method, params, client) {
                Ok(Action::Answer(result)) => client.sink.send(Reply::success(&id, &result)),
                Ok(Action::Start(call)) => return self.calls.prepare(call, id, &client.session, &client.sink),
                Err(error) => client.refuse(Some(id), error),
            },
            Message::Notification { method, params } if method == "notifications/cancelled" => {
                self.calls.cancel_by_id(&client.session, params.get("requestId"));
            }
            Message::Notification { .. } | Message::Ignored => {}
            Message::Invalid(id, error) => client.refuse(id, error),
        }
        None
    }

    fn request(&self, method: &str, params: Raw, client: &mut Client) -> Result<Action, Error> {
        let revision = Revision::of_request(method, params, client.revision)?;
        let result = match (method, revision.is_stateless()) {
            ("tools/call", _) => match client.sink.refusal() {
                Some(error) => return Err(error),
                None => return self.call(params, revision).map(Action::Start),
            },
            ("tools/list", _) => results::tools(&self.server, revision),
            ("server/discover", _) => results::discover(&self.server),
            ("initialize", false) => {
                results::initialize(&self.server, *client.revision.insert(Revision::negotiate(params)))
            }
            ("ping", false) => "{}".to_owned(),
            // Some clients ask for these whatever the capabilities say, and take an error for a broken server.
            ("resources/list", false) => r#"{"resources":[]}"#.to_owned(),
            ("resources/templates/list", false) => r#"{"resourceTemplates":[]}"#.to_owned(),
            ("prompts/list", false) => r#"{"prompts":[]}"#.to_owned(),
            _ => {
                let reason = format!("This server has no `{}` in MCP {}.", excerpt(method), revision.name());
                return Err(Code::MethodNotFound.because(reason));
            }
        };
        Ok(Action::Answer(result))
    }

    fn call(&self, params: Raw, revision: Revision) -> Result<Call, Error> {
        let tool = self.find_tool(params.get("name").as_str().as_deref())?;
        let sent = params.get("arguments");
        // Some clients pass on a model's arguments as the JSON text that they came in.
        let text = sent.as_str();
        let members = match text.as_deref() {
            Some("") => Some(Raw::NULL),
            Some(text) => Raw::parse(text.as_bytes()).ok().filter(|parsed| parsed.is_object()),
            None => rpc::object(sent),
        };
        let members = members.ok_or_else(|| Code::InvalidParams.because(r#""arguments" must be an object."#))?;
        let declared = self.server.tools[tool].params.iter().map(|param| param.name);
        Ok(Call { tool, arguments: Arguments::new(members, declared), revision, received: Instant::now() })
    }

    fn find_tool(&self, name: Option<&str>) -> Result<usize, Error> {
        self.server.tools.iter().position(|tool| Some(tool.name) == name).ok_or_else(|| {
            let fault =
                name.map_or(r#"The call has no "name""#.into(), |name| format!("Unknown tool `{}`", excerpt(name)));
            let names: Vec<_> = self.server.tools.iter().map(|tool| tool.name).collect();
            Code::InvalidParams.because(format!("{fault}; the tools are {}.", names.join(", ")))
        })
    }
}
