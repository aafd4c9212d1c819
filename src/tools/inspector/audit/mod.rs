//! `audit`: the checks of section 6.7.4, up to the level that a host declares.
//!
//! ```text
//! manifest ─▶ signal (L1) ─▶ one redemption, its replay, a forgery, the envelope (L2) ─▶ the drop box (L3)
//! ```
//!
//! Every request goes to the host's own origin. One ticket is redeemed, and no context report is left.

mod auditor;
mod checks;
mod envelope;
mod expect;
mod observatory;
mod omissions;
mod report;
mod signal;
mod transaction;

use std::time::Instant;

use auditor::Auditor;
use checks::{Checked, Checks, failed, require};
use report::Audit;
use signal::Probe;

use super::context::Inspector;
use crate::asp::{Level, Manifest};
use crate::fetch::{self, caller_url, protocol};
use crate::json::clip;
use crate::tools::advice;
use crate::url::Url;
use crate::util::cancel::Cancel;

const STATIC_MEMBERS: [&str; 7] =
    ["asp_version", "protocol", "specification", "upstream_fetch", "statement", "ingress_routes", "signal"];

impl Inspector {
    /// Fails only when the host cannot be asked at all.
    pub fn audit(&self, host: &str, may_cause_second_record: bool) -> Result<Audit, fetch::Error> {
        let origin = caller_url(host, Url::parse_typed)?.at("/");
        let origin = self.client().settings().policy.upgrade(&origin).unwrap_or(origin);
        let started = Instant::now();
        let response =
            protocol::request_manifest(self.client(), &origin, &Cancel::default()).map_err(fetch::Error::Request)?;

        let mut checks = Checks::default();
        let manifest = protocol::object_in(&response)
            .map_err(|cause| failed(format!("there is no manifest: {}", advice::no_object(&cause))));
        let manifest = checks.add_prerequisite(Level::Static, "manifest", "the manifest is a JSON object", manifest);
        let Ok(manifest) = manifest.map(Manifest::from) else {
            return Ok(Audit { origin, declared: None, checks, omissions: Vec::new() });
        };

        let redeemer = self.fetcher.redeemer();
        let auditor = Auditor { redeemer, origin: &origin, manifest, started, may_cause_second_record };
        let probe = check_all(&auditor, &mut checks);
        let omissions = omissions::list(&manifest, probe.as_ref().ok().map(Probe::details));
        Ok(Audit { origin, declared: manifest.level(), checks, omissions })
    }
}

/// A host that declares no level is held to the first. Gives the signal.
fn check_all(auditor: &Auditor, checks: &mut Checks) -> Checked<Probe> {
    let manifest = &auditor.manifest;
    let declared = manifest.level();
    let name = clip::flat(manifest.compliance_level);
    let names = Level::ALL.map(Level::name).join(", ");
    let is_known = require(declared.is_some(), format!("the compliance_level is {name}, and not one of {names}"));
    checks.add(Level::Static, "declared-level", "the manifest declares a known level", is_known);

    let fetches_nothing = manifest.upstream_fetch.as_bool() == Some(false);
    let members = auditor.has_members(&STATIC_MEMBERS);
    let members = members.and_then(|()| require(fetches_nothing, "the manifest's upstream_fetch is not false"));
    checks.add(Level::Static, "manifest-members-l1", "the manifest has the members of L1", members);

    let probe = signal::check(auditor, checks);
    if declared >= Some(Level::Transactional) {
        let receipt = transaction::check(auditor, checks, &probe);
        envelope::check(auditor, checks, Level::Transactional, &probe);
        if declared == Some(Level::Observatory) {
            observatory::check(auditor, checks, &receipt);
        }
    } else if manifest.declares_envelope() {
        envelope::check(auditor, checks, Level::Static, &probe);
    }
    probe
}
