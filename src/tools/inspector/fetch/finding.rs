//! What a fetch means, in the few words that a model needs to act on it.

use std::fmt::Write;

use super::call::{FetchReport, Viewed};
use super::fallback::Fallback;
use super::history::Change;
use super::notes::{self, Occasion};
use super::view::Face;
use super::{cut, facts, hold, pause};
use crate::document::{ExcerptKind, Format};
use crate::fetch::{Disposition, Wall};
use crate::tools::advice;
use crate::tools::inspector::report::sentence;

impl FetchReport {
    pub fn finding(&self) -> String {
        let mut finding = match &self.fetched.disposition {
            Disposition::Page(page) => format!("HTTP {}.", page.status()),
            Disposition::Hold(held) => hold::finding(held, &self.url),
            Disposition::CoolDown(cooling) => pause::not_requested(*cooling, self.fetched.requests_sent > 0),
            Disposition::Disallowed(disallowed) => pause::disallowed(disallowed),
        };
        for remark in self.remarks(false) {
            _ = write!(finding, " {remark}");
        }
        finding
    }

    /// The finding, if the content alone is not the whole story.
    pub fn warning(&self) -> Option<String> {
        let is_plain = self.is_ordinary_success() && self.remarks(false).is_empty();
        (!is_plain).then(|| self.finding())
    }

    /// All that is worth saying besides the status. `gives_body` is for a caller who gets the bytes, not their text.
    pub fn remarks(&self, gives_body: bool) -> Vec<String> {
        let mut remarks = Vec::new();
        if let Some(viewed) = &self.viewed {
            let page = &viewed.page;
            remarks.extend(page.download.wall.map(wall));
            remarks.extend(advice::credentials(&page.download.response).map(sentence));
            remarks.extend(advice::forwarding(&page.download.response).map(sentence));
            remarks.extend(self.freshness(viewed));
            if !gives_body && self.view.face != Face::Bytes {
                self.add_text_remarks(viewed, &mut remarks);
            }
            remarks.extend(pause::remarks(page.verdict));
            remarks.extend(cut::remark(page, self.view.face, viewed.can_read_more));
            remarks.extend(advice::redaction(&page.download.response, &self.fetched.chain).map(sentence));
        }
        if self.fetched.chain.was_upgraded {
            remarks.push("An http URL was asked for over https.".to_owned());
        }
        remarks.extend(self.remark.clone());
        remarks
    }

    fn add_text_remarks(&self, viewed: &Viewed, remarks: &mut Vec<String>) {
        let page = &viewed.page;
        let occasion = Occasion {
            is_wall: page.download.wall.is_some(),
            is_first_window: self.view.start_index == 0 && self.view.section.is_none(),
            is_command_line: self.view.face.is_command_line(),
        };
        remarks.extend(page.document().notes.iter().filter_map(|note| notes::sentence(note, occasion)));
        if page.document().format == Format::Binary {
            return remarks.push(self.binary(viewed));
        }
        if occasion.is_command_line && page.document().notes.iter().any(notes::needs_the_file) {
            remarks.push("--bytes writes the file itself to a file or a pipe.".to_owned());
        }
        if page.reading.options != self.view.reading {
            remarks.push("This section is outside the main content, so its indexes need `full`.".to_owned());
        }
        remarks.extend(viewed.fallback.as_ref().and_then(Fallback::sentence));
        remarks.extend(facts::sentences(&viewed.shown.facts));
        remarks.extend(self.extent(viewed));
    }

    /// How this text stands to what earlier calls gave.
    fn freshness(&self, viewed: &Viewed) -> Option<String> {
        let is_later_window = self.view.start_index > 0;
        let sentence = match viewed.comparison.change {
            Change::Failed if is_later_window => "This answer is not the text of earlier windows; try again later.",
            Change::ReadOtherwise => {
                "This start_index was given for other `links`, `full`, `raw` or `charset`, or by another tool, so \
                 here it points elsewhere; ask as that call did."
            }
            Change::Different if is_later_window => {
                "The text has changed since the last call, so this window may not fit earlier ones."
            }
            _ if viewed.comparison.is_repeat => "It is unchanged since the last call.",
            Change::Grown if is_later_window => "The text has changed only by growing at its end.",
            Change::Unknown if is_later_window && viewed.page.age.is_none() => {
                "The page was fetched anew, so it may differ from earlier parts."
            }
            _ => return None,
        };
        Some(sentence.to_owned())
    }

    fn binary(&self, viewed: &Viewed) -> String {
        let size = viewed.page.download.whole_size().map_or("size unknown".to_owned(), |size| format!("{size} bytes"));
        let way_out = if self.view.face.is_command_line() { "; --bytes writes it to a file or a pipe" } else { "" };
        format!("The body is binary ({}, {size}) and is not shown{way_out}.", viewed.page.document().media_type)
    }

    /// Where the content stands in the whole, and how to go on.
    fn extent(&self, viewed: &Viewed) -> Option<String> {
        let start = viewed.shown.start_index;
        let total = viewed.page.reading.total_chars;
        if !self.view.selects() && start > 0 && start >= total {
            return Some(format!("start_index {start} is past the end: the content has {total} characters."));
        }
        let next = viewed.shown.next_start_index?;
        let go_on = format!("for more, ask again with start_index {next}");
        if viewed.shown.kind == ExcerptKind::Outline {
            return Some(format!("The outline goes on; {go_on}."));
        }
        let is_first = self.view.start_index == 0;
        let shortcut = if is_first && self.view.face == Face::ReadTool { ", or use find or outline" } else { "" };
        Some(format!("Characters {start} to {next} of {total}; {go_on}{shortcut}."))
    }
}

fn wall(wall: Wall) -> String {
    let sentence = match wall {
        Wall::BotChallenge => "This is a bot challenge, so a retry will not help; use another source.",
        Wall::LogIn => "This is a log-in wall, so a retry will not help; use another source or ask the user.",
    };
    sentence.to_owned()
}
