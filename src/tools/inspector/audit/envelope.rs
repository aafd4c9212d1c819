//! The envelope: the same signal with HTTP 200 (section 6.1.4).

use super::auditor::Auditor;
use super::checks::{Checked, Checks, given, require, skip};
use super::expect;
use super::signal::{self, Probe};
use crate::asp::{Level, ProblemDetails};
use crate::url::Url;

/// The members in which two signals for one request may differ.
const OWN_MEMBERS: [&str; 4] = ["ticket", "resolution_url", "resolution_uri", "instance"];
/// Ten times as many as the specification has.
const MAX_MEMBERS_COMPARED: usize = 256;

pub fn check(auditor: &Auditor, checks: &mut Checks, level: Level, plain: &Checked<Probe>) {
    let result = given(plain).and_then(|plain| has_envelope_of(auditor, plain));
    checks.add(level, "envelope", "the envelope carries the same object", result);
}

fn has_envelope_of(auditor: &Auditor, plain: &Probe) -> Checked {
    if !auditor.manifest.declares_envelope() {
        return skip("the host declares no envelope");
    }
    if auditor.manifest.discovery_correlation.is_enabled() && !auditor.may_cause_second_record {
        return skip("this host records each signal, so asking would make a second record; --envelope allows that");
    }
    let enveloped = Probe::from(auditor.get(&asking_for_envelope(&plain.response.url))?);
    expect::status("the request for the envelope", &enveloped.response, 200)?;
    expect::media_type(&enveloped.response, "application/json")?;
    expect::value("the envelope", "transport_envelope", enveloped.details().transport_envelope, 200)?;
    for rule in [signal::has_headers, signal::is_terminal, signal::invites_no_retry, signal::offers_no_resolution] {
        // A fault that the plain signal has too is already reported.
        if rule(plain).is_ok() {
            rule(&enveloped)?;
        }
    }
    for name in ["agent-resolution", "agent-ticket"] {
        let is_kept = plain.response.headers.get(name).is_none() || enveloped.response.headers.get(name).is_some();
        require(is_kept, format!("the envelope lacks the header {name}"))?;
    }
    has_same_members(plain.details(), enveloped.details())
}

fn has_same_members(plain: ProblemDetails, enveloped: ProblemDetails) -> Checked {
    let members = plain.source.members().filter(|(_, value)| !value.is_null());
    let members: Vec<_> = members.take(MAX_MEMBERS_COMPARED).collect();
    let names: Vec<&str> = members.iter().map(|(name, _)| name.as_ref()).collect();
    expect::members("the envelope", enveloped.source, &names)?;
    let ticket = plain.ticket.as_str();
    for (name, value) in &members {
        let quotes_ticket = ticket.as_deref().is_some_and(|ticket| value.text().contains(ticket));
        if !quotes_ticket && !OWN_MEMBERS.contains(&name.as_ref()) {
            expect::same_value("the envelope", name, enveloped.source.get(name), *value)?;
        }
    }
    Ok(())
}

fn asking_for_envelope(url: &Url) -> Url {
    let separator = if url.query().is_some() { '&' } else { '?' };
    url.at(&format!("{}{separator}envelope=200", url.path_and_query()))
}
