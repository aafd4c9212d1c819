//! What a fetch means, in the few words that a model needs to act on it.

use super::call::FetchReport;
use super::notes::{self, Occasion};
use super::{hold, pause};
use crate::document::Format;
use crate::fetch::{Disposition, Page, Wall};
use crate::tools::inspector::report::sentence;

impl FetchReport {
    pub fn finding(&self) -> String {
        match &self.fetched.disposition {
            Disposition::Page(page) => {
                let mut finding = format!("HTTP {}.", page.status);
                for remark in self.remarks(page) {
                    finding.push(' ');
                    finding.push_str(&remark);
                }
                finding
            }
            Disposition::Hold(held) => hold::finding(held, &self.url),
            Disposition::CoolDown(cooling) => pause::not_requested(*cooling, self.fetched.requests_sent > 0),
            Disposition::Disallowed(disallowed) => pause::disallowed(disallowed),
        }
    }

    /// The content alone, and the finding if the content is not the whole story.
    pub fn text(&self) -> (&str, Option<String>) {
        let Some(page) = self.page() else { return ("", Some(self.finding())) };
        let is_plain = self.is_ordinary_success() && self.remarks(page).is_empty();
        (self.window(page).text, (!is_plain).then(|| self.finding()))
    }

    /// All that is worth saying about an ordinary answer besides its status.
    fn remarks(&self, page: &Page) -> Vec<String> {
        let occasion = Occasion { is_wall: page.wall.is_some(), is_first_window: self.view.start_index == 0 };
        let mut remarks = Vec::new();
        remarks.extend(page.wall.map(wall));
        if !occasion.is_first_window && self.fetched.requests_sent > 0 {
            remarks.push("The page was fetched anew, so it may differ from earlier parts.".to_owned());
        }
        remarks.extend(page.document.notes.iter().filter_map(|note| notes::sentence(note, occasion)));
        remarks.extend(pause::remarks(page.verdict));
        remarks.extend(self.extent(page));
        remarks.extend(page.cut.map(sentence));
        remarks
    }

    fn extent(&self, page: &Page) -> Option<String> {
        if page.document.format == Format::Binary {
            let size = page.size_bytes.map_or("size unknown".to_owned(), |size| format!("{size} bytes"));
            return Some(format!("The body is binary ({}, {size}) and is not shown.", page.document.media_type));
        }
        let start = self.view.start_index;
        let total = page.total_chars;
        if start > 0 && start >= total {
            return Some(format!("start_index {start} is past the end: the content has {total} characters."));
        }
        let next = self.window(page).next_start_index?;
        Some(format!("Characters {start} to {next} of {total}; for more, ask again with start_index {next}."))
    }
}

fn wall(wall: Wall) -> String {
    let sentence = match wall {
        Wall::BotChallenge => "This is a bot challenge, so a retry will not help; use another source.",
        Wall::LogIn => "This is a log-in wall, so a retry will not help; use another source or ask the user.",
    };
    sentence.to_owned()
}
