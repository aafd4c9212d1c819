//! `audit`: the checks of section 6.7.4, up to the level that a host declares.
//!
//! ```text
//! manifest ─▶ signal (L1) ─▶ one redemption, its replay, a forgery, the envelope (L2) ─▶ the drop box (L3)
//! ```
//!
//! Every request goes to the host's own origin. One ticket is redeemed, and no context report is left.

mod checks;
mod observatory;
mod signal;
mod transaction;

use std::time::Instant;

use checks::{Checks, Fault, Outcome, require};
use serde_json::{Value, json};

use super::manifest::document_in;
use super::report::clip_value;
use super::{Inspector, caller_url};
use crate::asp::{self, Level};
use crate::net::{ACCEPT_JSON, Response};
use crate::url::Url;

const TOOL: &str = "audit_asp_host";
const STATIC_MEMBERS: [&str; 7] =
    ["asp_version", "protocol", "specification", "upstream_fetch", "statement", "ingress_routes", "signal"];
const SECTIONS: [&str; 5] = ["signal", "resolution", "problem_types", "sanctuary", "privacy"];

pub struct Audit {
    origin: Url,
    declared: Option<Level>,
    checks: Checks,
}

/// What every check may use.
struct Auditor<'a> {
    inspector: &'a Inspector,
    origin: &'a Url,
    manifest: &'a Value,
    started: Instant,
    may_cause_second_record: bool,
}

impl Inspector {
    /// Fails only when the host cannot be asked at all.
    pub fn audit(&self, host: &str, may_cause_second_record: bool) -> Result<Audit, String> {
        let origin = caller_url(host, Url::parse_typed)?.at("/");
        let started = Instant::now();
        let response = self.request_manifest(&origin)?;
        let mut checks = Checks::default();
        let manifest = document_in(&response).map_err(|cause| Fault::Failed(format!("there is no manifest: {cause}")));
        let mut declared = None;
        if let Ok(manifest) =
            &checks.add_prerequisite(Level::Static, "manifest", "the manifest is a JSON object", manifest)
        {
            declared = Auditor { inspector: self, origin: &origin, manifest, started, may_cause_second_record }
                .check_all(&mut checks);
        }
        Ok(Audit { origin, declared, checks })
    }
}

impl Auditor<'_> {
    /// Gives the declared level. A host that declares none is held to the first.
    fn check_all(&self, checks: &mut Checks) -> Option<Level> {
        let name = &self.manifest["compliance_level"];
        let declared = name.as_str().and_then(Level::named);
        let names = Level::ALL.map(Level::name).join(", ");
        let is_known = require(declared.is_some(), format!("the compliance_level is {name}, and not one of {names}"));
        checks.add(Level::Static, "declared-level", "the manifest declares a known level", is_known);
        let members = self.has_members(&STATIC_MEMBERS).and_then(|()| {
            require(self.manifest["upstream_fetch"] == false, "the manifest's upstream_fetch is not false")
        });
        checks.add(Level::Static, "manifest-members-l1", "the manifest has the members of L1", members);

        let probe = self.check_signal(checks);
        if declared >= Some(Level::Transactional) {
            let receipt = self.check_transaction(checks, &probe);
            if declared == Some(Level::Observatory) {
                self.check_observatory(checks, &receipt);
            }
        } else if asp::declares_envelope(self.manifest) {
            self.check_envelope(checks, Level::Static, &probe);
        }
        declared
    }

    fn has_members(&self, names: &[&str]) -> Outcome {
        has_members("the manifest", self.manifest, names)?;
        names.iter().filter(|name| SECTIONS.contains(name)).try_for_each(|&name| {
            let section = &self.manifest[name];
            require(section.is_object() || section.is_array(), format!("the manifest's {name} is no object or list"))
        })
    }

    /// Resolves a reference that the host gave, which must not lead away from it.
    fn own_url(&self, what: &str, reference: &str) -> Outcome<Url> {
        let url = self.origin.join(reference).ok().filter(|url| url.same_origin(self.origin));
        url.ok_or_else(|| Fault::Failed(format!("{what} is not on {}", self.origin.origin())))
    }

    fn get(&self, url: &Url) -> Outcome<Response> {
        Ok(self.inspector.client().get(url, &[ACCEPT_JSON])?)
    }
}

fn has_members(what: &str, object: &Value, names: &[&str]) -> Outcome {
    let missing: Vec<_> = names.iter().copied().filter(|&name| object[name].is_null()).collect();
    require(missing.is_empty(), format!("{what} lacks {}", missing.join(", ")))
}

fn has_value(what: &str, object: &Value, name: &str, expected: impl Into<Value>) -> Outcome {
    let (found, expected) = (&object[name], expected.into());
    // 0.0 is as good as 0.
    let is_equal = *found == expected || found.as_f64().is_some_and(|found| Some(found) == expected.as_f64());
    require(is_equal, format!("in {what}, {name} is {}, not {expected}", clip_value(found)))
}

fn has_status(what: &str, response: &Response, expected: u16) -> Outcome {
    require(response.status == expected, format!("{what} got HTTP {}, not {expected}", response.status))
}

impl Audit {
    fn verified(&self) -> Option<Level> {
        let holds = |&level: &Level| Some(level) <= self.declared && self.checks.failures().all(|(at, _)| at > level);
        Level::ALL.into_iter().rfind(holds)
    }

    pub fn has_passed(&self) -> bool {
        self.declared.is_some() && self.verified() == self.declared
    }

    pub fn report(&self) -> Value {
        let failed = self.checks.failures().map(|(_, id)| id).collect::<Vec<_>>().join(", ");
        let finding = match (self.declared, self.verified()) {
            (Some(declared), _) if self.has_passed() => format!("The host meets {}, as it declares.", declared.name()),
            (Some(declared), Some(verified)) => {
                format!("The host declares {} but meets only {}. Failed: {failed}.", declared.name(), verified.name())
            }
            _ => format!("The host meets no ASP level. Failed: {failed}."),
        };
        json!({
            "tool": TOOL,
            "finding": finding,
            "origin": self.origin.origin(),
            "declared_level": self.declared.map(Level::name),
            "verified_level": self.verified().map(Level::name),
            "passed": self.has_passed(),
            "checks": self.checks.to_json(),
        })
    }
}
