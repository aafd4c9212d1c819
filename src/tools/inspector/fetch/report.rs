//! The fields of a fetch report.

use super::call::FetchReport;
use super::{content, hold, pause};
use crate::fetch::{Disallowed, Disposition, Hop, LastAnswer};
use crate::json::clip;
use crate::sentry::Cooling;
use crate::tools::inspector::{names, report};
use crate::tools::table::{Report, Table, ToJson, Type};

const STATES: &[&str] = &[
    "no-asp-signal",
    "terminal-verified",
    "terminal-unverified",
    "blocked-by-sentry",
    "cooling-down",
    "disallowed-by-robots",
];

impl FetchReport {
    pub fn state(&self) -> &'static str {
        match &self.fetched.disposition {
            Disposition::Page(_) => "no-asp-signal",
            Disposition::Hold(hold) if !hold.is_new => "blocked-by-sentry",
            Disposition::Hold(hold) if hold.record.is_verified() => "terminal-verified",
            Disposition::Hold(_) => "terminal-unverified",
            Disposition::CoolDown(_) => "cooling-down",
            Disposition::Disallowed(_) => "disallowed-by-robots",
        }
    }

    /// The pause that stopped this call, or that its answer began.
    fn cooling(&self) -> Option<&Cooling> {
        self.fetched.disposition.cool_down().or_else(|| self.page()?.verdict.cooling.as_ref())
    }

    fn last_answer(&self) -> Option<&LastAnswer> {
        self.fetched.chain.last.as_ref()
    }
}

impl Report for FetchReport {
    /// Short fields come first, since some clients cut long results.
    fn fields(table: &mut Table<'_, '_, Self>) {
        table.always("tool", Type::String, |_| names::FETCH);
        table.always("finding", Type::String, Self::finding);
        table.always("url", Type::String, |report| &report.url);
        table.always("state", Type::OneOf(STATES), Self::state);
        table.sometimes("final_url", Type::String, |report| Some(report.last_answer()?.final_url.as_str()));
        table.sometimes("redirects", Type::Array, |report| report.last_answer().and(Some(&report.fetched.chain.hops)));
        table.sometimes("upgraded_to_https", Type::Boolean, |report| report.fetched.chain.was_upgraded.then_some(true));
        table.sometimes("http_status", Type::Integer, |report| Some(report.last_answer()?.status));
        table.sometimes("headers", Type::Object, |report| Some(report::ShownHeaders(&report.last_answer()?.headers)));
        table.always("requests_sent", Type::Integer, |report| report.fetched.requests_sent);
        table.group(|report| report.fetched.disposition.hold().map(|hold| &*hold.record), hold::fields);
        table.group(Self::cooling, pause::fields);
        table.sometimes("rule", Type::Any, |report| match &report.fetched.disposition {
            Disposition::Disallowed(Disallowed::Rule(rule)) => Some(Some(clip::text(rule))),
            Disposition::Disallowed(Disallowed::Unreachable(_)) => Some(None),
            _ => None,
        });
        table.group(|report| report.viewed.as_ref(), content::fields);
    }
}

impl ToJson for Hop {
    fn write_to(&self, out: &mut Vec<u8>) {
        self.write_json(out);
    }
}

impl Report for Hop {
    fn fields(table: &mut Table<'_, '_, Self>) {
        table.always("url", Type::String, |hop| hop.url.as_str());
        table.always("status", Type::Integer, |hop| hop.status);
    }
}
