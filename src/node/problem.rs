//! The node's errors, as RFC 9457 problem details.

use serde_json::json;

use super::message::json_response;
use crate::httpd::{Refusal, Response};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Problem {
    TicketRequired,
    InvalidTicket,
    Expired,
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
        Self::Expired,
        Self::Replayed,
        Self::StateUnavailable,
        Self::TooLarge,
        Self::InvalidRequest,
    ];

    fn parts(self) -> (u16, Option<&'static str>, &'static str) {
        match self {
            Self::TicketRequired => (400, Some("ticket-required"), "No ticket is in the query, a header or the body."),
            Self::InvalidTicket => (403, Some("invalid-ticket"), "This node did not issue that ticket."),
            Self::Expired => (403, Some("ticket-expired"), "The ticket's lifetime is over."),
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

    pub fn type_uri(self) -> String {
        self.parts().1.map_or_else(|| "about:blank".to_owned(), |name| format!("/asp/problems/{name}"))
    }
}

impl From<Problem> for Response {
    fn from(problem: Problem) -> Self {
        let (status, _, title) = problem.parts();
        let response = json_response(status, &json!({ "type": problem.type_uri(), "title": title, "status": status }));
        if let Problem::Method(allowed) = problem { response.header("Allow", allowed) } else { response }
    }
}
