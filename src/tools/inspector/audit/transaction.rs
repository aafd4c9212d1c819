//! Level 2: one ticket, redeemed, replayed and forged, and its receipt.

use super::auditor::Auditor;
use super::checks::{Checked, Checks, failed, given, require};
use super::expect;
use super::signal::Probe;
use crate::asp::{self, Level, Receipt, ReceiptKey, Ticket};
use crate::fetch::protocol;
use crate::json::RawBuf;
use crate::net::Response;
use crate::tools::advice;
use crate::url::{Url, percent};
use crate::util::cancel::Cancel;

const LEVEL: Level = Level::Transactional;
/// Besides `resolution_url`. The specification only recommends the other channels for the ticket.
const SIGNAL_MEMBERS: [&str; 4] =
    ["resolution_method", "ticket_ttl_seconds", "ingress_route", "requested_resource_context"];

/// A URL that a signal gives for its redemption.
struct Target {
    /// The member or header that has it.
    channel: &'static str,
    url: Url,
}

/// A ticket and where it is redeemed, kept as text, since the audit sends it more than once.
struct Offer {
    ticket: String,
    url: Url,
}

/// Gives the receipt.
pub fn check(auditor: &Auditor, checks: &mut Checks, probe: &Checked<Probe>) -> Checked<RawBuf> {
    let members = auditor.has_members(&["resolution", "receipt_verification", "problem_types"]);
    checks.add(LEVEL, "manifest-members-l2", "the manifest has the members of L2", members);
    let members = given(probe).and_then(|probe| has_signal_members(auditor, probe));
    checks.add(LEVEL, "signal-members-l2", "the signal has the members of L2", members);

    let targets = given(probe).and_then(|probe| resolution_targets(auditor, probe));
    let claim = "the ticket is redeemed on the host's origin";
    let targets = checks.add_prerequisite(LEVEL, "resolution-origin", claim, targets);
    let offer = given(probe).and_then(|probe| offer_in(probe, given(&targets)?));
    let offer = checks.add_prerequisite(LEVEL, "ticket", "every channel of the signal has the same ticket", offer);

    let receipt = given(&offer).and_then(|offer| receipt_for(auditor, offer));
    let receipt = checks.add_prerequisite(LEVEL, "redemption", "the ticket redeems", receipt);
    let members =
        given(&receipt).and_then(|receipt| is_receipt_for(receipt.as_raw().into(), given(probe)?, given(&offer)?));
    checks.add(LEVEL, "receipt-members", "the receipt is terminal, and for this ticket and resource", members);

    // Only once the ticket is spent, so that not even a host that skips the MAC makes a second record.
    let spent = given(&receipt).and(given(&offer));
    let replay = spent.clone().and_then(|offer| expect::status("the replay", &redeem(auditor, offer)?, 409));
    checks.add(LEVEL, "replay", "a replay gets HTTP 409", replay);
    let forgery = spent.and_then(|offer| expect::status("a forged ticket", &redeem(auditor, &forge(offer))?, 403));
    checks.add(LEVEL, "forged-ticket", "a forged ticket gets HTTP 403", forgery);

    check_signature(auditor, checks, &receipt);
    receipt
}

fn has_signal_members(auditor: &Auditor, probe: &Probe) -> Checked {
    let details = probe.details();
    expect::members("the signal", details.source, &SIGNAL_MEMBERS)?;
    let declared = auditor.manifest.resolution.ticket_ttl_seconds;
    if declared.is_null() {
        return Ok(());
    }
    // The manifest must reflect the running configuration (section 6.2.2).
    expect::same_value("the manifest", "resolution.ticket_ttl_seconds", declared, details.ticket_ttl_seconds)
}

fn check_signature(auditor: &Auditor, checks: &mut Checks, receipt: &Checked<RawBuf>) {
    let key = ReceiptKey::from_manifest(auditor.manifest.receipt_verification).map_err(failed);
    let claim = "the key_id is the thumbprint of a key that signs the required fields";
    let key = checks.add_prerequisite(LEVEL, "key", claim, key);
    let signature = key.and_then(|key| key.check_signature(given(receipt)?.as_raw().into()).map_err(failed));
    checks.add(LEVEL, "signature", "the receipt's signature is valid", signature.map(drop));
}

fn resolution_targets(auditor: &Auditor, probe: &Probe) -> Checked<Vec<Target>> {
    if let Some(endpoint) = auditor.manifest.resolution.endpoint.as_str() {
        auditor.own_url("the manifest's resolution endpoint", &endpoint)?;
    }
    let header = probe.response.headers.get("agent-resolution").map(asp::url_in_resolution_header);
    require(header.is_some(), "the signal has no header Agent-Resolution")?;
    let details = probe.details();
    expect::members("the signal", details.source, &["resolution_url"])?;
    let mut targets = Vec::new();
    for (channel, reference) in [
        ("resolution_url", details.resolution_url.as_str()),
        ("resolution_uri", details.resolution_uri.as_str()),
        ("Agent-Resolution", header.map(Into::into)),
    ] {
        if let Some(reference) = reference {
            targets.push(Target { channel, url: auditor.own_url(&format!("the signal's {channel}"), &reference)? });
        }
    }
    Ok(targets)
}

fn offer_in(probe: &Probe, targets: &[Target]) -> Checked<Offer> {
    let ticket_in = |target: &Target| percent::query_value(target.url.query()?, "ticket");
    let first = targets.first().ok_or_else(|| failed("the signal names no resolution URL"))?;
    let ticket = ticket_in(first).ok_or_else(|| failed("the signal's resolution_url carries no ticket"))?;
    let agrees = |channel: &str, own: Option<&str>| {
        require(own == Some(&ticket), format!("the signal's {channel} has another ticket than its resolution_url"))
    };
    for target in targets {
        agrees(target.channel, ticket_in(target).as_deref())?;
    }
    if let Some(own) = probe.details().ticket.as_str() {
        agrees("ticket", Some(&own))?;
    }
    if let Some(own) = probe.response.headers.get("agent-ticket") {
        agrees("Agent-Ticket", Some(own))?;
    }
    Ok(Offer { ticket, url: first.url.clone() })
}

fn redeem(auditor: &Auditor, offer: &Offer) -> Checked<Response> {
    let ticket = Ticket::issued_by(auditor.origin, &offer.ticket, [offer.url.clone()].into_iter());
    let ticket = ticket.ok_or_else(|| failed("the ticket is malformed"))?;
    Ok(protocol::redeem(auditor.redeemer, ticket, &Cancel::default())?)
}

fn receipt_for(auditor: &Auditor, offer: &Offer) -> Checked<RawBuf> {
    match protocol::object_in(&redeem(auditor, offer)?) {
        Ok(receipt) => Ok(receipt.to_buf()),
        Err(cause) => Err(failed(format!("the redemption gave no receipt: {}", advice::no_object(&cause)))),
    }
}

fn is_receipt_for(receipt: Receipt, probe: &Probe, offer: &Offer) -> Checked {
    expect::value("the receipt", "status", receipt.status, asp::RECEIPT_STATUS)?;
    expect::value("the receipt", "outcome", receipt.outcome, asp::RECEIPT_OUTCOME)?;
    if let Some(id) = asp::ticket_id(&offer.ticket) {
        expect::value("the receipt", "receipt_id", receipt.receipt_id, id)?;
    }
    if let Some(context) = probe.details().requested_resource_context.as_str() {
        expect::value("the receipt", "requested_resource_context", receipt.requested_resource_context, context)?;
    }
    Ok(())
}

/// Changes the first character of the last part, the MAC: the last character of base64 has bits that do not count.
fn forge(offer: &Offer) -> Offer {
    let mac_start = offer.ticket.trim_end_matches('.').rfind('.').map_or(0, |dot| dot + 1);
    let (start, mac) = offer.ticket.split_at(mac_start);
    let changed = if mac.starts_with('a') { 'b' } else { 'a' };
    let ticket = format!("{start}{changed}{}", mac.get(1..).unwrap_or_default());
    let url = offer.url.at(&offer.url.path_and_query().replace(&offer.ticket, &ticket));
    Offer { ticket, url }
}
