//! One call: from a URL and a view to a result.

use super::view::View;
use crate::document::window::Window;
use crate::fetch::{self, Disposition, Fetched, Page, Request};
use crate::net::Cut;
use crate::tools::inspector::context::Inspector;
use crate::util::cancel::Cancel;

/// A fetch as its caller sees it.
pub struct FetchReport {
    /// As the caller wrote it.
    pub(super) url: String,
    pub(super) view: View,
    pub(super) fetched: Fetched,
}

impl Inspector {
    pub fn fetch(&self, typed_url: &str, view: View, cancel: &Cancel) -> Result<FetchReport, fetch::Error> {
        let mut request = Request::new(typed_url)?;
        request.reading.mode = view.mode;
        request.accepts_cached = view.start_index > 0;
        request.kept_over_chars = view.max_length;
        request.cancel = cancel.clone();
        Ok(FetchReport { url: typed_url.trim().to_owned(), view, fetched: self.fetcher.fetch(&request)? })
    }

    /// The report for a held URL, which takes no waiting.
    pub(super) fn held_report(&self, typed_url: &str, view: View) -> Option<FetchReport> {
        let fetched = self.fetcher.held(&Request::new(typed_url).ok()?.url)?;
        Some(FetchReport { url: typed_url.trim().to_owned(), view, fetched })
    }
}

impl FetchReport {
    pub fn fetched(&self) -> &Fetched {
        &self.fetched
    }

    pub(super) fn page(&self) -> Option<&Page> {
        match &self.fetched.disposition {
            Disposition::Page(page) => Some(page),
            _ => None,
        }
    }

    pub(super) fn window<'a>(&self, page: &'a Page) -> Window<'a> {
        Window::of(&page.document.text, self.view.start_index, self.view.max_length)
    }

    /// A 2xx with no signal and no challenge, whose transfer did not fail.
    pub fn is_ordinary_success(&self) -> bool {
        let Some(page) = self.page() else { return false };
        let has_failed = page.cut.is_some_and(|cut| cut.is_failure() || cut == Cut::UnknownCompression);
        (200..300).contains(&page.status) && !has_failed && page.wall.is_none()
    }
}
