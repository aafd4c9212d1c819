//! The words and the fields for a held resource.

use serde_json::{Value, json};

use crate::asp::Unverified;
use crate::fetch::{Hold, NoProof, Record};
use crate::json::{self, clip::MAX_JSON};
use crate::tools::advice;
use crate::tools::inspector::report::sentence;
use crate::tools::table::{Table, Type};
use crate::url::Url;
use crate::util::date;

const STOP: &str = "Stop asking, and report that it was not retrieved.";

/// `typed_url` is what the caller asked for.
pub fn finding(hold: &Hold, typed_url: &str) -> String {
    let origin = &hold.record.signal.origin;
    let is_own_host = Url::parse_typed(typed_url).is_ok_and(|url| url.origin_key() == *origin);
    match (hold.is_new, is_own_host) {
        (false, true) => format!("This resource is held after its host's terminal signal. {STOP}"),
        (false, false) => format!("This resource is held after a terminal signal from {origin}. {STOP}"),
        (true, true) => signalled("The host", hold),
        (true, false) => signalled(&format!("The request led to {origin}, which"), hold),
    }
}

fn signalled(sender: &str, hold: &Hold) -> String {
    let proof = if hold.record.is_verified() { "and its signed receipt verified" } else { "with no verified receipt" };
    format!("{sender} signalled that it will never give this resource, {proof}. {STOP}")
}

pub fn fields(table: &mut Table<'_, '_, Record>) {
    table.always("held_since", Type::String, |record| date::timestamp(record.held_since));
    table.always("signal", Type::Object, signal);
    table.always("redemption", Type::Any, |record| {
        let redemption = record.proof.redemption.as_ref();
        redemption.map(|sent| json!({ "url": sent.url, "http_status": sent.status }))
    });
    table.always("receipt", Type::Any, |record| &record.proof.receipt);
    table.always("receipt_verified", Type::Boolean, Record::is_verified);
    table.always("verification", Type::String, |record| sentence(verification(record)));
    // `verify` reads it, and so rejects the saved report for the same reason.
    table.sometimes("expected_receipt_id", Type::String, |record| match &record.verdict {
        Err(NoProof::Unverified(Unverified::OtherTicket { ticket_id })) => Some(ticket_id),
        _ => None,
    });
    table.always("signed_fields", Type::Any, |record| &record.proof.signed_fields);
    table.always("manifest", Type::Any, |record| record.proof.manifest.as_ref().map(Url::as_str));
    table.always("held_resources", Type::Array, |record| &record.held);
    table.always("not_held", Type::Array, |record| &record.not_held);
}

fn signal(record: &Record) -> Value {
    let signal = &record.signal;
    let mut summary = json!({ "http_status": signal.status, "transport_envelope": signal.is_enveloped });
    json::append(&mut summary, signal.members.clone());
    summary
}

fn verification(record: &Record) -> String {
    let Err(cause) = &record.verdict else {
        return "the Ed25519 signature matches the key in the host's manifest".to_owned();
    };
    match cause {
        NoProof::NoTicket => "the signal has no ticket, so there is no receipt to verify".to_owned(),
        NoProof::MalformedTicket => "the signal's ticket is malformed, so it was not redeemed".to_owned(),
        NoProof::NotRedeemed => "nothing was redeemed, because of --no-redeem".to_owned(),
        NoProof::ReadOnly => "nothing was redeemed, because read_url met the signal".to_owned(),
        NoProof::NoReceipt(cause) => format!("the redemption gave no receipt: {}", advice::no_object(cause)),
        NoProof::NoManifest(cause) => format!("the manifest could not be read: {}", advice::no_object(cause)),
        NoProof::Unverified(fault) => fault.to_string(),
        NoProof::TooLong => format!("the receipt's signed fields have over {MAX_JSON} characters, too many to keep"),
    }
}
