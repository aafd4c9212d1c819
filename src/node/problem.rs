//! The node's errors, as RFC 9457 problem details.

use std::time::Duration;

use serde_json::json;

use super::message::json_response;
use crate::asp::SIGNAL_TYPE;
use crate::httpd::{Refusal, Response};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Problem {
    TicketRequired,
    InvalidTicket,
    /// With the lifetime of a ticket.
    Expired(Duration),
    Replayed,
    StateUnavailable,
    TooLarge,
    InvalidRequest,
    NotFound,
    /// With the methods that are allowed.
    Method(&'static str),
    Http(Refusal),
}

impl Problem {
    /// Those with a problem type of their own.
    pub const OF_THE_PROTOCOL: [Self; 7] = [
        Self::TicketRequired,
        Self::InvalidTicket,
        Self::Expired(Duration::ZERO),
        Self::Replayed,
        Self::StateUnavailable,
        Self::TooLarge,
        Self::InvalidRequest,
    ];

    fn parts(self) -> (u16, Option<&'static str>, &'static str) {
        match self {
            Self::TicketRequired => (400, Some("ticket-required"), "No ticket is in the query, a header or the body."),
            Self::InvalidTicket => (403, Some("invalid-ticket"), "This node did not issue that ticket."),
            Self::Expired(_) => (403, Some("ticket-expired"), "The ticket's lifetime is over."),
            Self::Replayed => (409, Some("ticket-replayed"), "The ticket has been redeemed already."),
            Self::StateUnavailable => (410, Some("ticket-state-unavailable"), "Newer tickets have displaced this one."),
            Self::TooLarge => (413, Some("payload-too-large"), "The body is over 8,192 bytes."),
            Self::InvalidRequest => {
                (422, Some("invalid-request"), "The body is no JSON object, or a member has the wrong type or length.")
            }
            Self::NotFound => (404, None, "The manifest at /.well-known/agent-shelter.json lists this node's routes."),
            Self::Method(_) => (405, None, "The header Allow lists the methods of this path."),
            Self::Http(refusal) => (refusal.status, None, refusal.reason),
        }
    }

    pub fn status(self) -> u16 {
        self.parts().0
    }

    pub fn title(self) -> &'static str {
        self.parts().2
    }

    pub fn type_uri(self) -> String {
        self.parts().1.map_or_else(|| "about:blank".to_owned(), |name| format!("/asp/problems/{name}"))
    }
}

/// What the problem type at `path` means, which the node serves there (section 6.4).
pub fn description(path: &str) -> Option<&'static str> {
    if path == SIGNAL_TYPE {
        return Some("This host will never give the requested resource, however often it is asked.");
    }
    Problem::OF_THE_PROTOCOL.into_iter().find(|problem| problem.type_uri() == path).map(Problem::title)
}

impl From<Problem> for Response {
    fn from(problem: Problem) -> Self {
        let mut body = json!({ "type": problem.type_uri(), "title": problem.title(), "status": problem.status() });
        if let Problem::Expired(lifetime) = problem {
            body["ticket_ttl_seconds"] = lifetime.as_secs().into();
        }
        let response = json_response(problem.status(), &body);
        if let Problem::Method(allowed) = problem { response.header("Allow", allowed) } else { response }
    }
}
