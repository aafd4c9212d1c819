//! What is done about a signal: redeem its ticket, and verify the receipt.

use super::config::Config;
use super::protocol::{self, NoObject};
use super::record::{NoProof, Proof, Record, Redemption, SignalSummary};
use super::request::Request;
use super::scope::Scope;
use crate::asp::{self, Manifest, ReceiptKey, Signal, Ticket, VerifiedReceipt};
use crate::json::{Object, Raw, clip};
use crate::net::Redeemer;
use crate::url::Url;
use crate::util::cancel::Cancel;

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
const MAX_NAME_BYTES: usize = 256;

/// Never fails: whatever goes wrong on the way to a receipt, the signal still holds the resource.
pub fn make_record(redeemer: &Redeemer, config: &Config, scope: &Scope, signal: &Signal, request: &Request) -> Record {
    let mut proof = Proof::default();
    let verdict = match signal.ticket() {
        Some(_) if !config.redeems => Err(NoProof::NotRedeemed),
        Some(_) if !request.redeems => Err(NoProof::ReadOnly),
        Some(ticket) => prove(redeemer, signal, ticket, &mut proof, &request.cancel.deadline_only()),
        None if signal.ticket_text.is_some() => Err(NoProof::MalformedTicket),
        None => Err(NoProof::NoTicket),
    };
    let summary = SignalSummary {
        origin: signal.url.origin_key(),
        status: signal.status,
        is_enveloped: signal.is_enveloped(),
        members: shown_signal(signal),
    };
    let held = scope.held.iter().map(Url::key).collect();
    let not_held = scope.not_held.iter().map(Url::key).collect();
    Record { held_since: config.clock.system_time(), signal: summary, proof, verdict, held, not_held }
}

fn prove(
    redeemer: &Redeemer,
    signal: &Signal,
    ticket: Ticket,
    proof: &mut Proof,
    cancel: &Cancel,
) -> Result<VerifiedReceipt, NoProof> {
    let url = clip::text(ticket.url().without_query()).into_owned();
    let answer = protocol::redeem(redeemer, ticket, cancel);
    proof.redemption = Some(Redemption { url, status: answer.as_ref().ok().map(|response| response.status) });
    let response = answer.map_err(|error| NoProof::NoReceipt(NoObject::Request(error)))?;
    let receipt = protocol::object_in(&response).map_err(NoProof::NoReceipt)?;

    proof.manifest = Some(signal.url.at(asp::MANIFEST_PATH));
    let manifest = match protocol::read_manifest(redeemer.client(), &signal.url, cancel) {
        Ok(manifest) => manifest,
        Err(cause) => {
            proof.receipt = Some(shown_receipt(receipt, None));
            return Err(NoProof::NoManifest(cause));
        }
    };
    let published = Manifest::from(manifest.as_raw()).receipt_verification;
    let signed_fields = asp::signed_fields(published.signed_fields).ok();
    let shown = proof.receipt.insert(shown_receipt(receipt, signed_fields.as_deref()));
    proof.signed_fields = signed_fields.map(|names| names.iter().map(|name| clip::text(name).into_owned()).collect());

    let key = ReceiptKey::from_manifest(published).map_err(NoProof::Unverified)?;
    let signed = key.check_signature(receipt.into()).map_err(NoProof::Unverified)?;
    if signed.as_value().to_string().chars().count() > clip::MAX_JSON {
        return Err(NoProof::TooLong);
    }
    // Whole, or the saved report would not verify.
    shown.extend(signed.as_value().as_object().cloned().unwrap_or_default());
    signal.accept(signed).map_err(NoProof::Unverified)
}

/// The members that say what the signal is about.
fn shown_signal(signal: &Signal) -> Object {
    let details = signal.details();
    let members = [
        ("ingress_route", details.ingress_route),
        ("requested_resource_context", details.requested_resource_context),
        ("verification_status", details.verification_status),
        ("terminal", details.terminal),
        ("success_probability", details.success_probability),
        ("relay_reason", details.relay_reason),
    ];
    members.into_iter().map(|(name, value)| (name.to_owned(), clip::flat(value))).collect()
}

/// The known fields and the signed ones. Without a manifest any member may be signed, so all are kept for `verify`.
fn shown_receipt(receipt: Raw, signed_fields: Option<&[String]>) -> Object {
    let may_be_signed = |name: &str| signed_fields.is_none_or(|signed| signed.iter().any(|own| own == name));
    let known = RECEIPT_FIELDS.into_iter().map(|name| (name.into(), receipt.get(name)));
    let others = receipt.members().filter(|(name, _)| name.len() <= MAX_NAME_BYTES && may_be_signed(name));
    let members = known.chain(others.take(asp::MAX_SIGNED_FIELDS));
    members.map(|(name, value)| (name.into_owned(), clip::flat(value))).collect()
}
