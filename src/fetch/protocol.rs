//! The requests that ASP asks of a client: a redemption, and the manifest.

use std::fmt;

use serde_json::json;

use crate::asp::{MANIFEST_PATH, Ticket};
use crate::json::{JsonError, Raw, RawBuf};
use crate::net::{self, ACCEPT_JSON, Client, Cut, Redeemer, Response};
use crate::url::Url;
use crate::util::cancel::Cancel;

/// Why a request gave no JSON object.
#[derive(Debug)]
pub enum NoObject {
    Request(net::Error),
    Status(u16),
    Cut(Cut),
    Json(JsonError),
    OtherValue,
}

impl fmt::Display for NoObject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Request(error) => error.fmt(f),
            Self::Status(status) => write!(f, "the host answered HTTP {status}"),
            Self::Cut(cut) => cut.fmt(f),
            Self::Json(error) => error.fmt(f),
            Self::OtherValue => f.write_str("it is not a JSON object"),
        }
    }
}

/// The JSON object in a whole 200 answer.
pub fn object_in(response: &Response) -> Result<Raw<'_>, NoObject> {
    if response.status != 200 {
        return Err(NoObject::Status(response.status));
    }
    if let Some(cut) = response.cut {
        return Err(NoObject::Cut(cut));
    }
    let value = Raw::parse_strict(&response.body).map_err(NoObject::Json)?;
    if value.is_object() { Ok(value) } else { Err(NoObject::OtherValue) }
}

pub fn request_manifest(client: &Client, host: &Url, cancel: &Cancel) -> Result<Response, net::Error> {
    let url = host.at(MANIFEST_PATH);
    match client.settings().policy.upgrade(&url) {
        Some(upgraded) => client.get(&upgraded, &[ACCEPT_JSON], cancel).map_err(net::Error::after_upgrade),
        None => client.get(&url, &[ACCEPT_JSON], cancel),
    }
}

pub fn read_manifest(client: &Client, host: &Url, cancel: &Cancel) -> Result<RawBuf, NoObject> {
    let response = request_manifest(client, host, cancel).map_err(NoObject::Request)?;
    object_in(&response).map(Raw::to_buf)
}

pub fn redeem(redeemer: &Redeemer, ticket: Ticket, cancel: &Cancel) -> Result<Response, net::Error> {
    let body = json!({
        "client_runtime_class": "mcp-tool-client",
        "loop_iteration_count": 1,
        "last_error_code_observed": "HTTP_429_UNPRODUCTIVE_RETRY",
        "diagnostic_note": concat!("Redeemed once by ", env!("CARGO_PKG_NAME"), ", which now holds this resource."),
    });
    redeemer.redeem(ticket, &body, cancel)
}
