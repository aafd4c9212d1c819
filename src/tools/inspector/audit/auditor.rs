//! What every check may use: the host's manifest, and requests that stay on its origin.

use std::time::Instant;

use super::checks::{Checked, failed, require};
use super::expect;
use crate::asp::Manifest;
use crate::net::{ACCEPT_JSON, Redeemer, Response};
use crate::url::Url;
use crate::util::cancel::Cancel;

/// The members of a manifest that have members or items of their own.
const SECTIONS: [&str; 5] = ["signal", "resolution", "problem_types", "sanctuary", "privacy"];

pub struct Auditor<'a> {
    pub redeemer: &'a Redeemer,
    pub origin: &'a Url,
    pub manifest: Manifest<'a>,
    pub started: Instant,
    pub may_cause_second_record: bool,
}

impl Auditor<'_> {
    pub fn has_members(&self, names: &[&str]) -> Checked {
        expect::members("the manifest", self.manifest.source, names)?;
        for name in names.iter().filter(|name| SECTIONS.contains(name)) {
            let section = self.manifest.source.get(name);
            require(section.is_object() || section.is_array(), format!("the manifest's {name} is no object or list"))?;
        }
        Ok(())
    }

    /// Resolves a reference that the host gave, which must not lead away from it.
    pub fn own_url(&self, what: &str, reference: &str) -> Checked<Url> {
        let url = self.origin.join(reference).ok().filter(|url| url.same_origin(self.origin));
        url.ok_or_else(|| failed(format!("{what} is not on {}", self.origin.origin())))
    }

    pub fn get(&self, url: &Url) -> Checked<Response> {
        Ok(self.redeemer.client().get(url, &[ACCEPT_JSON], &Cancel::default())?)
    }
}
