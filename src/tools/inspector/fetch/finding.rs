//! What a fetch means, in the few words that a model needs to act on it.

use super::robots::FAILURE_LIFETIME;
use super::wall::Wall;
use super::window::Window;
use super::{Disallowed, Document, Fetched, State};
use crate::document::Note;
use crate::sentry::Cooling;
use crate::tools::inspector::report::sentence;

pub fn seconds_left(cooling: Cooling) -> u64 {
    cooling.retry_in.as_secs_f64().ceil() as u64
}

impl Fetched {
    pub fn finding(&self) -> String {
        match &self.state {
            State::Read(document, _) => [format!("HTTP {}.", document.status)].into_iter().chain(self.remarks()).collect::<Vec<_>>().join(" "),
            State::Terminal(record) => format!(
                "The host signalled that it will never give this resource, {}. Stop asking, and report that it was not retrieved.",
                if record.is_verified() { "and its signed receipt verified" } else { "with no verified receipt" }
            ),
            State::Blocked(_) => "This resource is held after its host's terminal signal. Stop asking, and report that it was not retrieved.".into(),
            State::Cooling(cooling) => {
                let cause = match (cooling.by_request, cooling.last_status) {
                    (true, _) => "the host asked for a pause".to_owned(),
                    (false, Some(status)) => format!("it keeps failing with HTTP {status}"),
                    (false, None) => "requests for it keep failing".to_owned(),
                };
                let seconds = seconds_left(*cooling);
                let subject = if self.trail.requests_sent > 0 { "It redirects to a URL that was not" } else { "Not" };
                format!("{subject} requested, because {cause}. Use another source, do other work or tell the user; it can be tried again in {seconds} s.")
            }
            State::Disallowed(Disallowed::Rule(_)) => "Not requested, because the site's robots.txt disallows it. Use another source.".into(),
            State::Disallowed(Disallowed::Unreachable(cause)) => format!(
                "Not requested, because robots.txt could not be read ({cause}). That disallows the site for now; it can be tried again in {} s.",
                FAILURE_LIFETIME.as_secs()
            ),
        }
    }

    /// All that is worth saying about an ordinary answer besides its status.
    pub(super) fn remarks(&self) -> Vec<String> {
        let State::Read(document, cooling) = &self.state else { return Vec::new() };
        let wall = document.wall.map(|wall| match wall {
            Wall::BotChallenge => "This is a bot challenge, so a retry will not help; use another source.",
            Wall::LogIn => "This is a log-in wall, so a retry will not help; use another source or ask the user.",
        });
        let pause = cooling.map(|cooling| {
            let scope =
                if cooling.by_request { "The host asked for a pause, so it" } else { "This URL keeps failing, so it" };
            format!("{scope} will not be asked again for {} s.", seconds_left(cooling))
        });
        let is_shell = document.page.notes.contains(&Note::NeedsJavascript) && wall.is_none();
        let shell = is_shell.then_some("The page needs JavaScript to show its content, and this tool runs none.");
        let is_reread = self.view.start_index > 0 && self.trail.requests_sent > 0;
        let reread = is_reread.then_some("The page was fetched anew, so it may differ from earlier parts.");
        let omits_prose = document.page.notes.contains(&Note::OmitsProse) && self.view.start_index == 0;
        let omission =
            omits_prose.then_some("Some text was left out as not the main content; `full` gives the whole page.");
        let markup = document
            .page
            .notes
            .contains(&Note::LacksMarkup)
            .then_some("Some link targets or layout were left out to bound the size; `raw` has them.");
        let fixed = [wall, shell, reread, omission, markup].into_iter().flatten().map(str::to_owned);
        fixed.chain(pause).chain(self.extent(document)).chain(document.cut.map(sentence)).collect()
    }

    fn extent(&self, document: &Document) -> Option<String> {
        let (start, total) = (self.view.start_index, document.total_chars);
        if document.is_binary() {
            let size = document.size_bytes.map_or("size unknown".to_owned(), |size| format!("{size} bytes"));
            return Some(format!("The body is binary ({}, {size}) and is not shown.", document.page.media_type));
        }
        if start > 0 && start >= total {
            return Some(format!("start_index {start} is past the end: the content has {total} characters."));
        }
        let next = Window::of(&document.page.text, self.view).next_start_index?;
        Some(format!("Characters {start} to {next} of {total}; for more, ask again with start_index {next}."))
    }
}
