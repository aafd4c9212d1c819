//! The result of an audit.

use super::checks::{Check, Checks, Fault};
use crate::asp::Level;
use crate::json::clip;
use crate::tools::inspector::report::sentence;
use crate::tools::table::{Report, Table, ToJson, Type};
use crate::url::Url;

const TOOL: &str = "audit_asp_host";

pub struct Audit {
    pub(super) origin: Url,
    pub(super) declared: Option<Level>,
    pub(super) checks: Checks,
    pub(super) omissions: Vec<String>,
}

impl Audit {
    /// The highest level, up to the declared one, at and below which no check failed.
    fn verified(&self) -> Option<Level> {
        let lowest_failure = self.checks.failures().map(|check| check.level).min();
        let holds = |&level: &Level| Some(level) <= self.declared && lowest_failure.is_none_or(|failed| level < failed);
        Level::ALL.into_iter().rfind(holds)
    }

    pub fn has_passed(&self) -> bool {
        self.declared.is_some() && self.verified() == self.declared
    }

    fn finding(&self) -> String {
        let failed = self.checks.failures().map(|check| check.id).collect::<Vec<_>>().join(", ");
        match (self.declared, self.verified()) {
            (Some(declared), _) if self.has_passed() && !self.omissions.is_empty() => format!(
                "The host meets {}, as it declares. The specification also asks for the members in `missing_members`.",
                declared.name()
            ),
            (Some(declared), _) if self.has_passed() => format!("The host meets {}, as it declares.", declared.name()),
            (Some(declared), Some(verified)) => {
                format!("The host declares {} but meets only {}. Failed: {failed}.", declared.name(), verified.name())
            }
            _ => format!("The host meets no ASP level. Failed: {failed}."),
        }
    }
}

impl Report for Audit {
    fn fields(table: &mut Table<'_, '_, Self>) {
        table.always("tool", Type::String, |_| TOOL);
        table.always("finding", Type::String, Self::finding);
        table.always("origin", Type::String, |audit| audit.origin.origin());
        table.always("declared_level", Type::Any, |audit| audit.declared.map(Level::name));
        table.always("verified_level", Type::Any, |audit| audit.verified().map(Level::name));
        table.always("passed", Type::Boolean, Self::has_passed);
        table.always("checks", Type::Array, |audit| audit.checks.iter().collect::<Vec<_>>());
        table.always("missing_members", Type::Array, |audit| &audit.omissions);
    }
}

impl Report for Check {
    fn fields(table: &mut Table<'_, '_, Self>) {
        table.always("id", Type::String, |check| check.id);
        table.always("level", Type::String, |check| check.level.short_name());
        table.always("result", Type::String, |check| match check.fault {
            None => "pass",
            Some(Fault::Failed(_)) => "fail",
            Some(Fault::Skipped(_)) => "skip",
        });
        table.always("detail", Type::String, |check| match &check.fault {
            None => sentence(check.claim),
            Some(Fault::Failed(reason) | Fault::Skipped(reason)) => sentence(clip::text(reason)),
        });
    }
}

impl ToJson for Check {
    fn write_to(&self, out: &mut Vec<u8>) {
        self.write_json(out);
    }
}
