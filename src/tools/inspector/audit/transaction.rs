//! Level 2: one ticket, redeemed, replayed and forged, and its receipt.

use serde_json::Value;

use super::checks::{Checks, Fault, Outcome, given, require};
use super::signal::Probe;
use super::{Auditor, has_members, has_status, has_value};
use crate::asp::{self, Level, ReceiptKey, Ticket};
use crate::net::Response;
use crate::tools::inspector::manifest::document_in;
use crate::url::{Url, percent};

/// Besides `resolution_url`. The specification only recommends the other channels for the ticket.
const SIGNAL_MEMBERS: [&str; 4] =
    ["resolution_method", "ticket_ttl_seconds", "ingress_route", "requested_resource_context"];

/// A ticket and where it is redeemed, kept as text, since the audit sends it more than once.
struct Offer {
    ticket: String,
    url: Url,
}

impl Auditor<'_> {
    /// Gives the receipt.
    pub(super) fn check_transaction(&self, checks: &mut Checks, probe: &Outcome<Probe>) -> Outcome<Value> {
        let level = Level::Transactional;
        let members = self.has_members(&["resolution", "receipt_verification", "problem_types"]);
        checks.add(level, "manifest-members-l2", "the manifest has the members of L2", members);
        let members = given(probe, |probe| has_members("the signal", &probe.details, &SIGNAL_MEMBERS));
        checks.add(level, "signal-members-l2", "the signal has the members of L2", members);

        let targets = given(probe, |probe| self.resolution_targets(probe));
        let targets =
            checks.add_prerequisite(level, "resolution-origin", "the ticket is redeemed on the host's origin", targets);
        let offer = given(probe, |probe| given(&targets, |targets| offer_in(probe, targets)));
        let offer = checks.add_prerequisite(level, "ticket", "every channel of the signal has the same ticket", offer);

        let receipt = given(&offer, |offer| {
            document_in(&self.redeem(&offer.url, &offer.ticket)?)
                .map_err(|cause| Fault::Failed(format!("the redemption gave no receipt: {cause}")))
        });
        let receipt = checks.add_prerequisite(level, "redemption", "the ticket redeems", receipt);
        let members = given(&receipt, |receipt| {
            given(probe, |probe| given(&offer, |offer| is_receipt_for(receipt, probe, &offer.ticket)))
        });
        checks.add(level, "receipt-members", "the receipt is terminal, and for this ticket and resource", members);

        // Only once the ticket is spent, so that not even a host that skips the MAC makes a second record.
        let spent = given(&receipt, |_| given(&offer, Ok));
        let replay = given(&spent, |offer| has_status("the replay", &self.redeem(&offer.url, &offer.ticket)?, 409));
        checks.add(level, "replay", "a replay gets HTTP 409", replay);
        let forgery = given(&spent, |offer| {
            let forged = forge(&offer.ticket);
            let url = offer.url.at(&offer.url.path_and_query().replace(&offer.ticket, &forged));
            has_status("a forged ticket", &self.redeem(&url, &forged)?, 403)
        });
        checks.add(level, "forged-ticket", "a forged ticket gets HTTP 403", forgery);

        let key = ReceiptKey::from_manifest(&self.manifest["receipt_verification"]).map_err(failed);
        let key = checks.add_prerequisite(
            level,
            "key",
            "the key_id is the thumbprint of a key that signs the required fields",
            key,
        );
        let signature = given(&key, |key| given(&receipt, |receipt| key.verify(receipt).map(drop).map_err(failed)));
        checks.add(level, "signature", "the receipt's signature is valid", signature);

        self.check_envelope(checks, level, probe);
        receipt
    }

    /// Each URL that the signal gives for its redemption, by the name of its channel.
    fn resolution_targets(&self, probe: &Probe) -> Outcome<Vec<(&'static str, Url)>> {
        if let Some(endpoint) = self.manifest["resolution"]["endpoint"].as_str() {
            self.own_url("the manifest's resolution endpoint", endpoint)?;
        }
        let header = probe.response.headers.get("agent-resolution").map(asp::url_in_resolution_header);
        require(header.is_some(), "the signal has no header Agent-Resolution")?;
        has_members("the signal", &probe.details, &["resolution_url"])?;
        let member = |name| (name, probe.details[name].as_str());
        let channels = [member("resolution_url"), member("resolution_uri"), ("Agent-Resolution", header)];
        let given = channels.into_iter().filter_map(|(name, reference)| Some((name, reference?)));
        given.map(|(name, reference)| Ok((name, self.own_url(&format!("the signal's {name}"), reference)?))).collect()
    }

    fn redeem(&self, url: &Url, text: &str) -> Outcome<Response> {
        let ticket = Ticket::issued_by(self.origin, text, [url.clone()].into_iter());
        Ok(crate::fetch::protocol::redeem(
            self.inspector.fetcher.redeemer(),
            ticket.ok_or_else(|| failed("the ticket is malformed"))?,
        )?)
    }
}

fn failed(reason: impl ToString) -> Fault {
    Fault::Failed(reason.to_string())
}

fn offer_in(probe: &Probe, targets: &[(&str, Url)]) -> Outcome<Offer> {
    let ticket_in = |url: &Url| percent::query_value(url.query()?, "ticket");
    let (_, url) = targets.first().ok_or_else(|| failed("the signal names no resolution URL"))?;
    let ticket = ticket_in(url).ok_or_else(|| failed("the signal's resolution_url carries no ticket"))?;
    let as_text =
        [("ticket", probe.details["ticket"].as_str()), ("Agent-Ticket", probe.response.headers.get("agent-ticket"))];
    let as_text = as_text.into_iter().filter_map(|(name, text)| Some((name, Some(text?.to_owned()))));
    for (name, own) in targets.iter().map(|(name, url)| (*name, ticket_in(url))).chain(as_text) {
        require(
            own.as_ref() == Some(&ticket),
            format!("the signal's {name} has another ticket than its resolution_url"),
        )?;
    }
    Ok(Offer { ticket, url: url.clone() })
}

fn is_receipt_for(receipt: &Value, probe: &Probe, ticket: &str) -> Outcome {
    has_value("the receipt", receipt, "status", asp::RECEIPT_STATUS)?;
    has_value("the receipt", receipt, "outcome", "requested_resource_not_retrieved")?;
    let context = probe.details["requested_resource_context"].as_str();
    [("receipt_id", asp::ticket_id(ticket)), ("requested_resource_context", context)]
        .into_iter()
        .try_for_each(|(name, own)| own.map_or(Ok(()), |own| has_value("the receipt", receipt, name, own)))
}

/// Changes the first character of the last part, the MAC: the last character of base64 has bits that do not count.
fn forge(ticket: &str) -> String {
    let (start, mac) = ticket.split_at(ticket.trim_end_matches('.').rfind('.').map_or(0, |dot| dot + 1));
    format!("{start}{}{}", if mac.starts_with('a') { 'b' } else { 'a' }, mac.get(1..).unwrap_or_default())
}
