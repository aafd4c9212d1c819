//! One call: from a URL and a view to a result.

use super::fallback::Fallback;
use super::fragment::section_in;
use super::history::Comparison;
use super::shown::Shown;
use super::view::{Face, View};
use crate::document::Format;
use crate::fetch::{self, Disposition, Extent, Fetched, Page, Request};
use crate::net::Cut;
use crate::read::{self, Mode};
use crate::tools::inspector::context::Inspector;
use crate::util::budget::{Reservation, WORK};
use crate::util::cancel::Cancel;

/// A fetch as its caller sees it.
pub struct FetchReport {
    /// As the caller wrote it.
    pub(super) url: String,
    pub(super) view: View,
    pub(super) fetched: Fetched,
    /// What the view made of the page, if there is one.
    pub(super) viewed: Option<Viewed>,
    /// Something to say about the call itself.
    pub(super) remark: Option<String>,
}

pub(super) struct Viewed {
    /// The fetched page, or the whole of it if only that has the section.
    pub page: Page,
    pub shown: Shown,
    pub fallback: Option<Fallback>,
    pub comparison: Comparison,
    /// Whether a caller can get past the size limit that cut the body.
    pub can_read_more: bool,
}

impl Inspector {
    /// For a command, whose output has bounds of its own.
    pub fn fetch(&self, typed_url: &str, view: View, cancel: &Cancel) -> Result<FetchReport, fetch::Error> {
        self.fetch_within(typed_url, view, cancel, &mut WORK.empty())
    }

    /// The report's text stays counted in `memory`, a reservation of [`WORK`].
    pub fn fetch_within(
        &self,
        typed_url: &str,
        mut view: View,
        cancel: &Cancel,
        memory: &mut Reservation,
    ) -> Result<FetchReport, fetch::Error> {
        let mut request = Request::parse(typed_url)?;
        if view.obeys_fragment {
            view.section = section_in(&request.url);
        }
        request.reading = view.reading.clone();
        request.extent = view.extent();
        request.freshness = view.freshness();
        request.redeems = view.face != Face::ReadTool;
        request.cancel = cancel.clone();
        let fetched = self.fetcher.run(&request, memory)?;
        // A redirect's fragment outranks the caller's, as in a browser, but narrows no search of a whole page.
        let takes_last_fragment = view.obeys_fragment && (view.section.is_some() || !view.selects());
        if let Some(last) = fetched.chain.last.as_ref().filter(|_| takes_last_fragment) {
            view.section = section_in(&last.final_url);
        }
        let viewed = match &fetched.disposition {
            Disposition::Page(page) => Some(self.view(page, &mut view, cancel, memory)?),
            _ => None,
        };
        Ok(FetchReport { url: typed_url.trim().to_owned(), view, fetched, viewed, remark: None })
    }

    /// The report for a held URL, which takes no waiting.
    pub(crate) fn held_report(&self, typed_url: &str, view: View) -> Option<FetchReport> {
        let fetched = self.fetcher.held(&Request::parse(typed_url).ok()?.url)?;
        Some(FetchReport { url: typed_url.trim().to_owned(), view, fetched, viewed: None, remark: None })
    }

    /// `view` becomes the one that was used.
    fn view(
        &self,
        fetched: &Page,
        view: &mut View,
        cancel: &Cancel,
        memory: &mut Reservation,
    ) -> Result<Viewed, fetch::Error> {
        let mut page = fetched.clone();
        let mut shown = Shown::new(&page, view, self.options.max_chars, cancel, memory)?;
        if shown.lacks_section() && has_more_than_main(&page) {
            let options = read::Options { mode: Mode::Full, ..view.reading.clone() };
            let whole = self.fetcher.read_again(&page, &options, cancel, memory)?;
            let shown_of_whole = Shown::new(&whole, view, self.options.max_chars, cancel, memory)?;
            if !shown_of_whole.lacks_section() {
                page = whole;
                shown = shown_of_whole;
            }
        }
        let fallback = Fallback::of(&page, view, &shown);
        if let Some(fallback) = &fallback {
            fallback.widen(view);
            page = fetched.clone();
            shown = Shown::new(&page, view, self.options.max_chars, cancel, memory)?;
        }
        let config = self.fetcher.config();
        // A command runs once, so it has nothing to compare with.
        let comparison = if config.caches {
            self.history.add(&page, self.fetcher.resource_key(&page.download.response.url), view, &shown)
        } else {
            Comparison::default()
        };
        let can_read_more = fetch::would_read_more(page.cut(), Extent::Whole.limits(config));
        Ok(Viewed { page, shown, fallback, comparison, can_read_more })
    }
}

fn has_more_than_main(page: &Page) -> bool {
    let document = page.document();
    page.reading.options.mode == Mode::Main
        && document.format == Format::Markdown
        && document.media_type.contains("html")
}

impl FetchReport {
    pub fn with_remark(self, remark: Option<String>) -> Self {
        Self { remark, ..self }
    }

    pub fn fetched(&self) -> &Fetched {
        &self.fetched
    }

    pub fn page(&self) -> Option<&Page> {
        self.viewed.as_ref().map(|viewed| &viewed.page)
    }

    /// The fragment that chose the content, with its `#`.
    pub fn obeyed_fragment(&self) -> Option<&str> {
        self.view.section.as_deref().filter(|_| self.view.obeys_fragment)
    }

    /// Empty if there is no page.
    pub fn content(&self) -> &str {
        self.viewed.as_ref().map_or("", |viewed| viewed.shown.text(&viewed.page))
    }

    /// A 2xx with no signal, which gave what was asked for.
    pub fn is_ordinary_success(&self) -> bool {
        let Some(Viewed { page, shown, .. }) = &self.viewed else { return false };
        let is_failure = |cut: Cut| cut.is_failure() || cut == Cut::UnknownCompression || self.view.face.promises_all();
        let is_page = (200..300).contains(&page.status()) && page.download.wall.is_none();
        is_page && !page.cut().is_some_and(is_failure) && !shown.lacks_section()
    }
}
