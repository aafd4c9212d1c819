//! MCP over Streamable HTTP: a message a POST, answered with plain JSON.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::dispatch::{Client, Dispatcher};
use super::pending::CallNumber;
use super::reply::{Reply, Sink};
use super::revision::Revision;
use super::rpc::{self, Code, Error, Incoming, MAX_MESSAGE, Message};
use super::tool::Server;
use super::{headers, log};
use crate::httpd::{Listener, Refusal, Request, Response};

const PATH: &str = "/mcp";
const SESSION: &str = "Mcp-Session-Id";
/// How often a stateless call looks whether its client has hung up, which is how that revision cancels.
const HANG_UP_CHECK: Duration = Duration::from_millis(20);

/// Serves on loopback until the process ends. Port 0 picks a free one; the URL is the first line on stderr.
pub fn serve_http(server: Server, port: u16) -> io::Result<()> {
    let listener = Listener::bind(port)?;
    log::announce(&format!("http://localhost:{}{PATH}", listener.port()));
    let dispatcher = Dispatcher::new(server);
    listener.refuse_with(refuse).serve(MAX_MESSAGE, move |request| route(&dispatcher, request))
}

fn route(dispatcher: &Dispatcher, request: &mut Request) -> Response {
    let refused = |status, reason| refuse(Refusal { status, reason });
    if !headers::is_local(request) {
        refused(403, "The Host and Origin must be localhost, 127.0.0.1 or [::1].")
    } else if request.path() != PATH {
        refused(404, "The MCP endpoint is /mcp.")
    } else if request.method != "POST" {
        refused(405, "This is an MCP endpoint; it takes JSON-RPC messages by POST.").header("Allow", "POST")
    } else if !request.has_length() {
        refused(411, "Send a Content-Length, or a chunked body.")
    } else {
        post(dispatcher, request)
    }
}

fn refuse(Refusal { status, reason }: Refusal) -> Response {
    let error = match status {
        413 => Error::too_large(),
        500 | 503 => Code::Internal.because(reason),
        _ => Code::InvalidRequest.because(reason),
    };
    json(status, Reply::failure(None, error))
}

fn json(status: u16, reply: Reply) -> Response {
    Response::new(status).body("application/json", reply.json.into_owned()).holding(reply.memory)
}

fn post(dispatcher: &Dispatcher, request: &mut Request) -> Response {
    let (body, body_memory) = request.take_body();
    let incoming = rpc::parse(&body);
    let message = if let Incoming::Single(Message::Request(message)) = &incoming { Some(message) } else { None };
    let revision = match headers::revision(request, message) {
        Ok(revision) => revision,
        Err(error) => return json(400, Reply::failure(message.map(|message| &message.id), error)),
    };
    let opens_session = !revision.is_stateless() && message.is_some_and(|message| message.method == "initialize");

    let (sink, replies) = mpsc::channel();
    // A stateless call is cancelled by hanging up, so no other client's id may reach it.
    let session =
        if revision.is_stateless() { new_session() } else { request.header(SESSION).unwrap_or_default().to_owned() };
    let call = dispatcher.receive(incoming, &mut Client { revision: Some(revision), session, sink: Arc::new(sink) });
    // The call has copied what it needs, and may now take long.
    drop(body);
    drop(body_memory);
    let reply = match call {
        Some(call) if revision.is_stateless() => await_unless_abandoned(dispatcher, call, request, &replies),
        _ => replies.recv().ok(),
    };
    let response = reply.map_or(Response::new(202), |reply| json(status(reply.error, revision), reply));
    if opens_session { response.header(SESSION, new_session()) } else { response }
}

impl Sink for Sender<Reply> {
    fn send(&self, reply: Reply) {
        _ = Sender::send(self, reply);
    }
}

fn await_unless_abandoned(
    dispatcher: &Dispatcher,
    call: CallNumber,
    request: &Request,
    replies: &Receiver<Reply>,
) -> Option<Reply> {
    loop {
        match replies.recv_timeout(HANG_UP_CHECK) {
            Err(RecvTimeoutError::Timeout) if request.client_left() => dispatcher.calls.cancel(call),
            Err(RecvTimeoutError::Timeout) => {}
            ended => return ended.ok(),
        }
    }
}

/// Clients of the handshake revisions read a JSON-RPC error only from a 200, and take a 404 for a lost session.
fn status(error: Option<Code>, revision: Revision) -> u16 {
    match error {
        None => 200,
        Some(Code::MethodNotFound | Code::InvalidParams) if !revision.is_stateless() => 200,
        Some(Code::MethodNotFound) => 404,
        Some(_) => 400,
    }
}

/// A session only tells one client's request ids from another's when a call is cancelled. Nothing is stored for it, so
/// it never expires, it outlives a restart, and a client may leave it out.
fn new_session() -> String {
    let random = RandomState::new();
    format!("{:016x}{:016x}", random.hash_one(0), random.hash_one(1))
}
