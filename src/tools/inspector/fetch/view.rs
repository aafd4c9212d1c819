//! Which part of a page a caller wants, and in which form.

use crate::fetch::{Extent, Freshness};
use crate::read::{self, Mode};

/// Where a result goes, which decides its limits and its words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Face {
    /// The report of `asp_guarded_fetch`.
    #[default]
    FetchTool,
    /// The text of `read_url`.
    ReadTool,
    /// The report of `fetch`.
    Report,
    /// `fetch --text`.
    Text,
    /// `fetch --bytes`.
    Bytes,
}

impl Face {
    pub fn is_command_line(self) -> bool {
        matches!(self, Self::Report | Self::Text | Self::Bytes)
    }

    /// Whether it gives all of the content, with no windows.
    pub fn promises_all(self) -> bool {
        matches!(self, Self::Text | Self::Bytes)
    }
}

#[derive(Clone, Debug, Default, Hash)]
pub struct View {
    pub face: Face,
    pub reading: read::Options,
    pub section: Option<String>,
    /// Whether the fragment of the URL stands for `section`.
    pub obeys_fragment: bool,
    pub find: Option<String>,
    pub outline: bool,
    pub start_index: usize,
    pub max_length: Option<usize>,
    pub max_bytes: Option<usize>,
}

impl View {
    /// `raw` outranks `full`.
    pub fn mode_for(raw: bool, full: bool) -> Mode {
        match (raw, full) {
            (true, _) => Mode::Raw,
            (_, true) => Mode::Full,
            _ => Mode::Main,
        }
    }

    pub(crate) fn selects(&self) -> bool {
        self.section.is_some() || self.find.is_some() || self.outline
    }

    /// A later window needs the whole body too: its index may come from a search or an outline.
    pub(super) fn extent(&self) -> Extent {
        let needs_all = self.selects() || self.face.promises_all() || self.face == Face::ReadTool;
        match self.max_bytes {
            Some(bytes) => Extent::UpTo(bytes),
            None if needs_all || self.start_index > 0 => Extent::Whole,
            None => Extent::Start,
        }
    }

    pub(super) fn freshness(&self) -> Freshness {
        if self.selects() {
            Freshness::Recent
        } else if self.start_index > 0 {
            Freshness::Continuing { start_index: self.start_index }
        } else {
            Freshness::Current
        }
    }
}
