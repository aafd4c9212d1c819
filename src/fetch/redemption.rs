//! What is done about a signal: redeem its ticket, and verify the receipt.

use serde_json::Value;

use super::config::Config;
use super::protocol::{self, NoObject};
use super::record::{NoProof, Proof, Record, Redemption, SignalSummary};
use super::scope::scope;
use crate::asp::{self, ReceiptKey, Signal, Ticket, VerifiedReceipt};
use crate::fetch::clip::{MAX_JSON, clip, clip_value};
use crate::json::Object;
use crate::net::Redeemer;
use crate::url::Url;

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

/// Never fails: whatever goes wrong on the way to a receipt, the signal still holds the resource.
pub fn make_record(redeemer: &Redeemer, config: &Config, first: &Url, signal: &Signal) -> Record {
    let mut proof = Proof::default();
    let verdict = match signal.ticket() {
        Some(_) if !config.redeems => Err(NoProof::NotRedeemed),
        Some(ticket) => prove(redeemer, signal, ticket, &mut proof),
        None if signal.ticket_text.is_some() => Err(NoProof::MalformedTicket),
        None => Err(NoProof::NoTicket),
    };
    let summary = SignalSummary {
        status: signal.status,
        is_enveloped: signal.is_enveloped(),
        members: clipped(&signal.details, SIGNAL_FIELDS),
    };
    let (held, not_held) = scope(first, &signal.url, signal.context());
    Record { held_since: config.clock.system_time(), signal: summary, proof, verdict, held, not_held }
}

fn prove(redeemer: &Redeemer, signal: &Signal, ticket: Ticket, proof: &mut Proof) -> Result<VerifiedReceipt, NoProof> {
    let url = clip(ticket.url().without_query()).into_owned();
    let answer = protocol::redeem(redeemer, ticket);
    proof.redemption = Some(Redemption { url, status: answer.as_ref().ok().map(|response| response.status) });
    let receipt = answer.map_err(NoObject::Request).and_then(|response| protocol::object_in(&response));
    let receipt = receipt.map_err(NoProof::NoReceipt)?;

    proof.manifest = Some(signal.url.at(asp::MANIFEST_PATH));
    let published = protocol::published_key(redeemer.client(), &signal.url);
    proof.signed_fields = published.as_ref().ok().and_then(|key| asp::signed_fields(&key["signed_fields"]).ok());
    let kept = proof.receipt.insert(shown_receipt(&receipt, proof.signed_fields.as_deref()));

    let key = ReceiptKey::from_manifest(&published.map_err(NoProof::NoManifest)?);
    let verified = key.and_then(|key| key.verify(&receipt)).map_err(NoProof::Unverified)?;
    if verified.signed().to_string().chars().count() > MAX_JSON {
        return Err(NoProof::TooLong);
    }
    // Whole, or the saved report would not verify.
    kept.extend(verified.signed().as_object().cloned().unwrap_or_default());
    if !verified.is_terminal() {
        Err(NoProof::NotTerminal)
    } else if signal.is_answered_by(&verified) {
        Ok(verified)
    } else {
        Err(NoProof::Unrelated)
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
