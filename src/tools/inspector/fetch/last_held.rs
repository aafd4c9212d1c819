//! The report of the last call that a hold stopped. A retry loop repeats one call, and so gets it with no work.

use std::sync::{Arc, Mutex, Weak};

use super::call::FetchReport;
use crate::fetch::Record;
use crate::tools::table::Report;
use crate::util::locks::lock;

#[derive(Default)]
pub struct LastHeld(Mutex<Option<Entry>>);

struct Entry {
    url: String,
    remark: Option<String>,
    /// The report lasts no longer than its hold.
    record: Weak<Record>,
    json: String,
}

impl LastHeld {
    /// The JSON of the report for this URL and remark. `make` is asked unless the last call had the same.
    pub fn report(
        &self,
        url: &str,
        remark: Option<String>,
        make: impl FnOnce() -> Option<FetchReport>,
    ) -> Option<String> {
        let is_same = |entry: &&Entry| entry.url == url && entry.remark == remark && entry.record.strong_count() > 0;
        if let Some(entry) = lock(&self.0).as_ref().filter(is_same) {
            return Some(entry.json.clone());
        }
        let report = make()?.with_remark(remark.clone());
        let record = Arc::downgrade(&report.fetched.disposition.hold()?.record);
        let json = report.to_json();
        *lock(&self.0) = Some(Entry { url: url.to_owned(), remark, record, json: json.clone() });
        Some(json)
    }
}
