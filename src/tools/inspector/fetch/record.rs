//! What is done about a signal: redeem its ticket, verify the receipt, and decide what to hold.

use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use serde_json::{Value, json};

use crate::asp::{self, ReceiptKey, Signal, Ticket, VerifiedReceipt};
use crate::json::{self, Object};
use crate::mcp::Serialized;
use crate::net;
use crate::tools::inspector::manifest::document_in;
use crate::tools::inspector::report::{MAX_JSON, clip, clip_value, sentence};
use crate::tools::inspector::{Inspector, NAME};
use crate::url::{Url, percent};
use crate::util::date;

const SIGNAL_FIELDS: [&str; 6] = [
    "ingress_route",
    "requested_resource_context",
    "verification_status",
    "terminal",
    "success_probability",
    "relay_reason",
];
const RECEIPT_FIELDS: [&str; 12] = [
    "status",
    "verification_status",
    "asp_version",
    "receipt_id",
    "ingress_route",
    "requested_resource_context",
    "t2_ms",
    "cognitive_latency_ms",
    "outcome",
    "statement",
    "key_id",
    "receipt_signature",
];

/// Why a resource is held. It never changes once made.
pub struct Record {
    held_since: String,
    signal: Value,
    proof: Proof,
    /// The receipt that answers the signal, or why there is none.
    verdict: Result<VerifiedReceipt, String>,
    held: Vec<String>,
    not_held: Vec<String>,
    repeated: OnceLock<(String, Arc<Serialized>)>,
}

/// How far the way from a ticket to a verified receipt went.
#[derive(Default)]
struct Proof {
    redemption: Option<Redemption>,
    receipt: Option<Object>,
    manifest: Option<Url>,
    signed_fields: Option<Vec<String>>,
}

struct Redemption {
    url: String,
    /// `None` when no answer came.
    status: Option<u16>,
}

impl Record {
    pub fn is_verified(&self) -> bool {
        self.verdict.is_ok()
    }

    pub fn held_keys(&self) -> &[String] {
        &self.held
    }

    /// The requests that followed the signal.
    pub fn requests_sent(&self) -> usize {
        usize::from(self.proof.redemption.is_some()) + usize::from(self.proof.manifest.is_some())
    }

    /// An agent in a loop asks for one spelling of the URL over and over, so the report for the first is kept.
    pub fn repeated_report(&self, typed_url: &str, make: impl Fn() -> Arc<Serialized>) -> Arc<Serialized> {
        let (first, report) = self.repeated.get_or_init(|| (typed_url.to_owned(), make()));
        if first == typed_url { Arc::clone(report) } else { make() }
    }

    pub fn to_json(&self) -> Value {
        let proof = &self.proof;
        json!({
            "held_since": self.held_since,
            "signal": self.signal,
            "redemption": proof.redemption.as_ref().map(|sent| json!({ "url": sent.url, "http_status": sent.status })),
            "receipt": proof.receipt,
            "receipt_verified": self.is_verified(),
            "verification": sentence(match &self.verdict {
                Ok(_) => "the Ed25519 signature matches the key in the host's manifest",
                Err(cause) => cause,
            }),
            "signed_fields": proof.signed_fields,
            "manifest": proof.manifest.as_ref().map(Url::as_str),
            "held_resources": self.held,
            "not_held": self.not_held,
        })
    }
}

impl Inspector {
    /// Never fails: whatever goes wrong on the way to a receipt, the signal still holds the resource.
    pub(super) fn make_record(&self, first: &Url, signal: &Signal) -> Record {
        let mut proof = Proof::default();
        let verdict = match (signal.ticket(), &signal.ticket_text) {
            (Some(_), _) if !self.options.redeems => Err("nothing was redeemed, because of --no-redeem".to_owned()),
            (Some(ticket), _) => self.prove(signal, ticket, &mut proof),
            (None, Some(_)) => Err("the signal's ticket is malformed, so it was not redeemed".to_owned()),
            (None, None) => Err("the signal has no ticket, so there is no receipt to verify".to_owned()),
        };

        let mut summary = json!({ "http_status": signal.status, "transport_envelope": signal.is_enveloped() });
        json::append(&mut summary, clipped(&signal.details, SIGNAL_FIELDS));
        let (held, not_held) = scope(first, &signal.url, signal.context());
        Record {
            held_since: date::timestamp(SystemTime::now()),
            signal: summary,
            proof,
            verdict,
            held,
            not_held,
            repeated: OnceLock::new(),
        }
    }

    fn prove(&self, signal: &Signal, ticket: Ticket, proof: &mut Proof) -> Result<VerifiedReceipt, String> {
        let url = clip(ticket.url().without_query()).into_owned();
        let answer = self.redeem(ticket);
        proof.redemption = Some(Redemption { url, status: answer.as_ref().ok().map(|response| response.status) });
        let receipt = answer.map_err(|error| error.to_string()).and_then(|response| document_in(&response));
        let receipt = receipt.map_err(|cause| format!("the redemption gave no receipt: {cause}"))?;

        proof.manifest = Some(signal.url.at(asp::MANIFEST_PATH));
        let published = self.published_key(&signal.url);
        proof.signed_fields = published.as_ref().ok().and_then(|key| asp::signed_fields(&key["signed_fields"]).ok());
        let kept = proof.receipt.insert(shown_receipt(&receipt, proof.signed_fields.as_deref()));

        let verified = ReceiptKey::from_manifest(&published?).and_then(|key| key.verify(&receipt));
        let verified = verified.map_err(|fault| fault.to_string())?;
        if verified.signed().to_string().chars().count() > MAX_JSON {
            return Err(format!("the receipt's signed fields have over {MAX_JSON} characters, too many to keep"));
        }
        // Whole, or the saved report would not verify.
        kept.extend(verified.signed().as_object().cloned().unwrap_or_default());
        if !verified.is_terminal() {
            Err(format!("the receipt is validly signed, but its status is not {}", asp::RECEIPT_STATUS))
        } else if signal.is_answered_by(&verified) {
            Ok(verified)
        } else {
            Err("the receipt is validly signed, but for another ticket and another resource".to_owned())
        }
    }

    pub(in crate::tools::inspector) fn redeem(&self, ticket: Ticket) -> Result<net::Response, net::Error> {
        let body = json!({
            "client_runtime_class": "mcp-tool-client",
            "loop_iteration_count": 1,
            "last_error_code_observed": "HTTP_429_UNPRODUCTIVE_RETRY",
            "diagnostic_note": format!("Redeemed once by {NAME}, which now holds this resource."),
        });
        self.redeemer.redeem(ticket, &body)
    }
}

fn clipped<'a>(source: &Value, names: impl IntoIterator<Item = &'a str>) -> Object {
    names.into_iter().map(|name| (name.to_owned(), clip_value(&source[name]))).collect()
}

/// The known fields and the signed ones. Without a manifest any member may be signed, so all are kept for `verify`.
fn shown_receipt(receipt: &Value, signed_fields: Option<&[String]>) -> Object {
    let members = receipt.as_object().into_iter().flatten();
    let may_be_signed = members.filter(|(name, _)| signed_fields.is_none_or(|signed| signed.contains(name)));
    let extra =
        may_be_signed.map(|(name, _)| name.as_str()).filter(|name| name.len() <= 256).take(asp::MAX_SIGNED_FIELDS);
    clipped(receipt, RECEIPT_FIELDS.into_iter().chain(extra))
}

/// The keys to hold, and the one that the signal named but has no say over.
fn scope(first: &Url, signalling: &Url, context: Option<&str>) -> (Vec<String>, Vec<String>) {
    let (mut held, mut not_held) = (vec![first.key(), signalling.key()], Vec::new());
    let context = context.unwrap_or_default();
    if let Some(named) = Url::parse(context).ok().filter(|named| named.as_str().len() <= net::MAX_URL_CHARS) {
        // A host gives only the start of a long URL.
        let is_start_of = |text: &str| context.chars().count() == asp::MAX_CONTEXT_CHARS && text.starts_with(context);
        // Only the caller's own URL counts: a redirect's query is the host's word, not the caller's.
        let callers = percent::query_pairs(first.query().unwrap_or_default()).find_map(|(_, value)| {
            Url::parse(&value).ok().filter(|url| url.key() == named.key() || is_start_of(&value))
        });
        let may_hold = callers.is_some() || named.same_origin(first) || named.same_origin(signalling);
        let list = if may_hold { &mut held } else { &mut not_held };
        list.push(callers.unwrap_or(named).key());
    }
    let mut seen = std::collections::HashSet::new();
    held.retain(|key| seen.insert(key.clone()));
    (held, not_held)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_cannot_hold_a_stranger() {
        let relay = "https://node.example/v1/relay?url=https%3A%2F%2Fstranger.example%2Fa";
        for (first, named, is_held) in [
            ("https://site.example/a", "https://site.example./b", true),
            ("https://site.example/a", "https://node.example/b", true),
            (relay, "https://STRANGER.example/a#top", true),
            (relay, "https://stranger.example/b", false),
            ("https://site.example/a", "https://stranger.example/a", false),
            ("https://site.example/a", "https://site.example:444/a", false),
            ("https://site.example/a", "https://sub.site.example/a", false),
        ] {
            let [first, relay, named] = [first, relay, named].map(|url| Url::parse(url).unwrap());
            let (held, not_held) = scope(&first, &relay, Some(named.as_str()));
            assert!(held.contains(&first.key()) && held.contains(&relay.key()));
            assert_eq!(
                (held.contains(&named.key()), not_held == [named.key()]),
                (is_held, !is_held),
                "{first} {named}"
            );
        }
    }
}
