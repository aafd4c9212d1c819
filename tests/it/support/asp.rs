//! An ASP host made of the specification's test vector.

use ed25519_compact::KeyPair;
use serde_json::{Value, json};

use super::{Host, Reply, Request};

pub const MANIFEST_PATH: &str = "/.well-known/agent-shelter.json";
pub const RESOLVE_PATH: &str = "/api/v1/agent-shelter/resolve";
/// Its id is that of [`receipt`].
pub const TICKET: &str = "c1.q8m0Zr4yS2a8fM1s0t3x1A.AAAAAAAAAAAAAAAAAAAAAA";

pub fn manifest() -> Value {
    serde_json::from_str(include_str!("../../../fixtures/vectors/asp-manifest.json")).unwrap()
}

pub fn receipt() -> Value {
    serde_json::from_str(include_str!("../../../fixtures/vectors/asp-receipt.json")).unwrap()
}

/// `base` with the members of `changes` put in.
pub fn with(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

/// A signal with no ticket.
pub fn static_signal() -> Value {
    json!({
        "type": "/asp/problems/unproductive-retry",
        "title": "Unproductive retry detected",
        "status": 429,
        "detail": "No retry can succeed.",
        "asp_version": "0.6.2",
        "loop_state": "unproductive-retry-detected",
        "terminal": true,
        "success_probability": 0,
    })
}

pub fn signal() -> Value {
    let resolution_url = format!("{RESOLVE_PATH}?ticket={TICKET}");
    with(
        static_signal(),
        json!({"ticket": TICKET, "resolution_url": resolution_url, "resolution_method": "POST", "ingress_route": "/v1/reader"}),
    )
}

pub fn signal_reply(signal: &Value) -> Reply {
    Reply::with_body(429, "application/problem+json", signal.to_string())
}

/// Serves the vector's manifest and receipt, and a signal on every other path.
pub fn answer(request: &Request) -> Reply {
    match request.path() {
        MANIFEST_PATH => Reply::json(200, &manifest()),
        RESOLVE_PATH => Reply::json(200, &receipt()),
        _ => signal_reply(&signal()),
    }
}

/// A host that answers as [`answer`] does, except where `own` gives a reply.
pub fn host_except(own: impl Fn(&Request) -> Option<Reply> + Send + Sync + 'static) -> Host {
    Host::start(move |request| own(request).unwrap_or_else(|| answer(request)))
}

/// `receipt`, signed anew with the vector's key over all but `key_id` and the signature. Its members must be flat.
pub fn sign(mut receipt: Value) -> Value {
    let vectors: Value = serde_json::from_str(include_str!("../../../fixtures/vectors/rfc8032.json")).unwrap();
    let secret = vectors["vectors"][0]["secret"].as_str().unwrap();
    let seed: [u8; 32] = std::array::from_fn(|at| u8::from_str_radix(&secret[2 * at..2 * at + 2], 16).unwrap());

    let mut signed = receipt.as_object().unwrap().clone();
    signed.retain(|name, _| name != "key_id" && name != "receipt_signature");
    signed.sort_keys();
    let signature = KeyPair::from_seed(seed.into()).sk.sign(Value::from(signed).to_string(), None);

    let alphabet: Vec<char> = ('A'..='Z').chain('a'..='z').chain('0'..='9').chain(['-', '_']).collect();
    let bits: String = signature.iter().map(|byte| format!("{byte:08b}")).chain(["0000".to_owned()]).collect();
    let symbols = (0..bits.len()).step_by(6).map(|at| alphabet[usize::from_str_radix(&bits[at..at + 6], 2).unwrap()]);
    receipt["receipt_signature"] = symbols.collect::<String>().into();
    receipt
}
