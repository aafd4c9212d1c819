//! Serving: from a request to the part of the node that answers it.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::ingress;
use super::message::{MAX_BODY, json_response};
use super::problem::{self, Problem};
use super::state::Node;
use crate::asp::{MANIFEST_PATH, RESOLVE_PATH};
use crate::httpd::{Listener, Refusal, Request, Response};

impl Node {
    /// A node with fresh keys, and the port that it will serve on. Port 0 picks a free one.
    pub fn bind(port: u16, ticket_lifetime: Duration) -> io::Result<(Arc<Self>, Listener)> {
        let listener = Listener::bind(port)?.refuse_with(refuse);
        let node = Self::new(listener.port(), ticket_lifetime)?;
        Ok((Arc::new(node), listener))
    }

    pub fn serve(self: Arc<Self>, listener: Listener) -> ! {
        listener.serve(MAX_BODY, move |request| {
            self.requests_seen.fetch_add(1, Ordering::Relaxed);
            self.route(request).unwrap_or_else(Response::from)
        })
    }

    fn route(&self, request: &Request) -> Result<Response, Problem> {
        let handle = match request.path() {
            RESOLVE_PATH => return self.resolve(request),
            "/" | MANIFEST_PATH => Self::describe_itself,
            ingress::READER | ingress::RELAY => Self::read_or_relay,
            ingress::ECHO => Self::echo,
            path if path.starts_with(ingress::DECODER) => Self::decode,
            path if problem::description(path).is_some() => Self::describe_problem,
            _ => return Err(Problem::NotFound),
        };
        if !matches!(request.method.as_str(), "GET" | "HEAD") {
            return Err(Problem::Method("GET, HEAD"));
        }
        handle(self, request)
    }

    fn describe_itself(&self, _: &Request) -> Result<Response, Problem> {
        Ok(json_response(200, &self.manifest()).header("X-ASP-Discovery", MANIFEST_PATH))
    }

    fn describe_problem(&self, request: &Request) -> Result<Response, Problem> {
        let description = problem::description(request.path()).ok_or(Problem::NotFound)?;
        Ok(Response::new(200).body("text/plain; charset=utf-8", format!("{description}\n")))
    }
}

fn refuse(refusal: Refusal) -> Response {
    let problem = if refusal.status == 413 { Problem::TooLarge } else { Problem::Http(refusal) };
    problem.into()
}
