//! One try at one entry of a list, and its line of output.

use std::borrow::Cow;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::json;

use super::job::{Attempt, Done, Entry, Wait};
use crate::cli::exit::Exit;
use crate::cli::inspector::style::Style;
use crate::fetch::{Disposition, Fetched};
use crate::json::clip;
use crate::tools::advice;
use crate::tools::inspector::fetch::{Face, FetchReport, View};
use crate::tools::inspector::{Inspector, names};
use crate::tools::table::Report;
use crate::url::{self, Url};
use crate::util::cancel::Cancel;

pub struct Worker {
    pub inspector: Inspector,
    pub view: View,
    pub style: Style,
}

impl Worker {
    /// `buffer` is empty, and becomes the output.
    pub fn attempt(&self, entry: &Entry, buffer: Vec<u8>) -> Attempt {
        if let Some(error) = entry.error {
            return self.failure(&entry.text, error);
        }
        let fetch = || match self.inspector.fetch(&entry.text, self.view.clone(), &Cancel::default()) {
            Ok(report) => self.success(&entry.text, &report, buffer),
            Err(error) => self.failure(&entry.text, advice::fetch_error(error)),
        };
        // A panic fails its own URL alone, as it does in the server.
        catch_unwind(AssertUnwindSafe(fetch)).unwrap_or_else(|_| self.failure(&entry.text, "internal error"))
    }

    fn success(&self, url: &str, report: &FetchReport, mut output: Vec<u8>) -> Attempt {
        let mut warning = None;
        if self.style.face == Face::Text {
            append_text(&mut output, report.content());
            warning = report.warning().map(|finding| format!("{}: {finding}", shown(url)));
        } else {
            report.write_json(&mut output);
            output.push(b'\n');
        }
        let was_skipped = report.fetched().disposition.cool_down().is_some();
        let done = Done { output, warning, exit: self.style.exit(report), was_skipped };
        Attempt { done, wait: requested_wait(url, report.fetched()) }
    }

    fn failure(&self, url: &str, error: impl Display) -> Attempt {
        let url = shown(url);
        let url = clip::text(&url);
        let mut done = Done { output: Vec::new(), warning: None, exit: Exit::Failed, was_skipped: false };
        if self.style.face == Face::Text {
            done.warning = Some(format!("{url}: {error}"));
        } else {
            done.output =
                format!("{}\n", json!({ "tool": names::FETCH, "url": url, "error": error.to_string() })).into();
        }
        Attempt { done, wait: None }
    }
}

/// A blank line follows each text.
fn append_text(output: &mut Vec<u8>, text: &str) {
    const SEPARATOR: &[u8] = b"\n\n";
    if !text.is_empty() {
        // Exactly, since doubling would waste megabytes on a long text.
        output.reserve_exact(text.len() + SEPARATOR.len());
        output.extend_from_slice(text.trim_end_matches('\n').as_bytes());
        output.extend_from_slice(SEPARATOR);
    }
}

/// Text that is no URL may hold a password.
fn shown(url: &str) -> Cow<'_, str> {
    if Url::parse_typed(url).is_ok() { url.into() } else { url::redact(url) }
}

/// The pause that a host asked for, whether in answer to this request or to an earlier one.
fn requested_wait(url: &str, fetched: &Fetched) -> Option<Wait> {
    let time = match &fetched.disposition {
        Disposition::Page(page) => page.verdict.retry_after?,
        Disposition::CoolDown(cooling) if cooling.by_request => cooling.retry_in,
        _ => return None,
    };
    let origin = match &fetched.chain.last {
        Some(last) => last.final_url.origin_key(),
        None => Url::parse_typed(url).ok()?.origin_key(),
    };
    Some(Wait { origin, time })
}
