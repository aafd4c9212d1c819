//! Records where sections start and end. Each is made of whole lines.

use crate::document::section::{Section, SectionKind};
use crate::util::spare::{Spare, spare};

/// In bytes. A longer title is cut.
const LONGEST_TITLE: usize = 300;
/// In bytes. Nobody types a longer anchor, so it is not recorded.
const LONGEST_ANCHOR: usize = 256;
const MOST_ANCHORS_OF_A_SECTION: usize = 32;
/// The end of a section that nothing has ended: it runs to the end of the text.
const OPEN: usize = usize::MAX;

/// A section that was started.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct SectionId(usize);

impl SectionId {
    /// Stands for any section past the limit.
    const UNRECORDED: Self = Self(usize::MAX);
}

/// What ends a section.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    /// The reader does.
    Ended,
    /// The next heading of the same or a higher rank.
    SameRank,
    /// The next heading of any rank.
    AnyHeading,
}

struct Draft {
    section: Section,
    until: Until,
}

pub struct Sections {
    drafts: Spare<Vec<Draft>>,
    /// The most sections to record, which keeps memory in proportion to the source.
    limit: usize,
    /// How many drafts have a start. The others wait for a word.
    placed: usize,
    /// The open headings, the highest rank first.
    headings: Vec<usize>,
    /// The open definitions, the outermost first.
    definitions: Vec<usize>,
    /// The open sections that any heading ends.
    until_heading: Vec<usize>,
    /// The sections that end with the current line.
    ending: Vec<usize>,
    /// The section whose title is being written.
    titling: Option<usize>,
    /// The section whose title was the last thing written.
    last_titled: Option<usize>,
    previous_line_end: usize,
}

impl Sections {
    pub fn new(limit: usize) -> Self {
        Self {
            drafts: spare!(Vec<Draft>),
            limit,
            placed: 0,
            headings: Vec::new(),
            definitions: Vec::new(),
            until_heading: Vec::new(),
            ending: Vec::new(),
            titling: None,
            last_titled: None,
            previous_line_end: 0,
        }
    }

    /// Starts a section at the next word. A `level` of 0 is one below that of the section around it.
    pub fn start(&mut self, kind: SectionKind, level: u8, until: Until) -> SectionId {
        // Anchors may use only half of the room, so that they do not crowd out the headings.
        let limit = if kind == SectionKind::Anchor { self.limit / 2 } else { self.limit };
        if self.drafts.len() >= limit {
            return SectionId::UNRECORDED;
        }
        let section = Section { kind, level, title: String::new(), anchors: Vec::new(), range: 0..OPEN };
        self.drafts.push(Draft { section, until });
        SectionId(self.drafts.len() - 1)
    }

    pub fn end(&mut self, SectionId(index): SectionId) {
        let Some(draft) = self.drafts.get_mut(index) else { return };
        if index >= self.placed {
            // It has no word, so its anchors lead to whatever follows.
            draft.section.kind = SectionKind::Anchor;
            draft.section.title.clear();
            draft.until = Until::AnyHeading;
            if draft.section.anchors.is_empty() && index + 1 == self.drafts.len() {
                self.drafts.pop();
            }
            return;
        }
        self.ending.push(index);
        match draft.section.kind {
            SectionKind::Definition => self.end_definition(index),
            SectionKind::Anchor => self.pass_anchors_to_title(index),
            _ => {}
        }
    }

    /// The headings inside a definition end with it.
    fn end_definition(&mut self, index: usize) {
        for open in [&mut self.headings, &mut self.until_heading] {
            while let Some(inner) = open.pop_if(|inner| *inner > index) {
                self.ending.push(inner);
            }
        }
        self.definitions.truncate(self.definitions.partition_point(|&open| open < index));
    }

    /// An element that ends with a title only wraps that title, and so names the whole section.
    fn pass_anchors_to_title(&mut self, wrapper: usize) {
        let Some(titled) = self.last_titled.filter(|&titled| titled > wrapper) else { return };
        let is_only_title = self.drafts[wrapper + 1..titled].iter().all(|draft| draft.section.title.is_empty());
        if is_only_title {
            let anchors = std::mem::take(&mut self.drafts[wrapper].section.anchors);
            self.drafts[titled].section.anchors.splice(..0, anchors);
        }
    }

    pub fn add_anchor(&mut self, SectionId(index): SectionId, anchor: &str) {
        let Some(Draft { section, .. }) = self.drafts.get_mut(index) else { return };
        let has_room =
            (1..=LONGEST_ANCHOR).contains(&anchor.len()) && section.anchors.len() < MOST_ANCHORS_OF_A_SECTION;
        if has_room && !section.anchors.iter().any(|known| known == anchor) {
            section.anchors.reserve_exact(1);
            section.anchors.push(anchor.to_owned());
        }
    }

    /// Forgets the anchors that wait for a word, because what they lead to is left out.
    pub fn drop_waiting_anchors(&mut self) {
        while self.drafts.len() > self.placed && self.drafts.pop_if(|last| last.until == Until::AnyHeading).is_some() {}
    }

    pub fn start_title(&mut self, SectionId(index): SectionId) {
        self.titling = (index < self.drafts.len()).then_some(index);
    }

    pub fn end_title(&mut self) {
        let Some(index) = self.titling.take() else { return };
        if index < self.placed {
            self.last_titled = Some(index);
        } else if self.drafts.get(index).is_some_and(|draft| draft.until == Until::SameRank) {
            self.end(SectionId(index));
        }
    }

    pub fn set_title(&mut self, SectionId(index): SectionId, title: &str) {
        if let Some(Draft { section, .. }) = self.drafts.get_mut(index) {
            section.title = title[..title.floor_char_boundary(LONGEST_TITLE)].to_owned();
        }
    }

    /// The section whose title is being written.
    pub fn titling(&self) -> Option<SectionId> {
        self.titling.map(SectionId)
    }

    /// The section whose title was the last thing written.
    pub fn last_titled(&self) -> Option<SectionId> {
        self.last_titled.map(SectionId)
    }

    /// Adds `text` to the title that is being written, if one is.
    #[inline]
    pub fn add_to_title(&mut self, text: &str) {
        if let Some(draft) = self.titling.and_then(|index| self.drafts.get_mut(index)) {
            let title = &mut draft.section.title;
            let text = if title.is_empty() { text.trim_start() } else { text };
            title.push_str(&text[..text.floor_char_boundary(LONGEST_TITLE - title.len())]);
        }
    }

    /// Notes that the current line ends at `end`.
    pub fn end_line(&mut self, end: usize) {
        self.previous_line_end = end;
        for index in self.ending.drain(..) {
            self.drafts[index].section.range.end = end;
        }
    }

    /// Notes that a word is about to be written on the line that starts at `line_start`.
    #[inline]
    pub fn place(&mut self, line_start: usize) {
        self.last_titled = None;
        if self.placed < self.drafts.len() {
            self.place_waiting(line_start);
        }
    }

    fn place_waiting(&mut self, line_start: usize) {
        let waiting = self.placed..self.drafts.len();
        self.placed = waiting.end;
        let headings = self.drafts[waiting.clone()].iter().filter(|draft| draft.until == Until::SameRank);
        if let Some(level) = headings.map(|draft| draft.section.level).min() {
            self.end_before_heading(level);
        }
        for index in waiting {
            let around = self.headings.last().max(self.definitions.last());
            let outer_level = around.map_or(0, |&outer| self.drafts[outer].section.level);
            let Draft { section, until } = &mut self.drafts[index];
            section.range.start = line_start;
            if section.level == 0 {
                section.level = outer_level.saturating_add(1);
            }
            match until {
                Until::SameRank => self.headings.push(index),
                Until::AnyHeading => self.until_heading.push(index),
                Until::Ended => {}
            }
        }
    }

    /// Makes the sections that start from now on, until it ends, one level below this definition.
    pub fn nest_under(&mut self, SectionId(index): SectionId) {
        if index < self.placed && self.definitions.last().is_none_or(|&last| last < index) {
            self.definitions.push(index);
        }
    }

    fn end_before_heading(&mut self, level: u8) {
        let kept = self.headings.partition_point(|&open| self.drafts[open].section.level < level);
        for index in self.headings.drain(kept..).chain(self.until_heading.drain(..)) {
            self.drafts[index].section.range.end = self.previous_line_end;
        }
    }

    /// The sections of a text of `length` bytes, in the order of their starts.
    pub fn finish(mut self, length: usize) -> Vec<Section> {
        self.drafts.truncate(self.placed);
        for Draft { section, .. } in self.drafts.iter_mut() {
            section.range.end = section.range.end.clamp(section.range.start, length);
            section.title.truncate(section.title.trim_end().len());
            if section.kind == SectionKind::Definition && section.title.is_empty() {
                section.kind = SectionKind::Anchor;
            }
        }
        self.merge_anchors_into_titles();
        self.drafts.retain(|Draft { section, .. }| section.kind != SectionKind::Anchor || !section.anchors.is_empty());
        self.drafts.drain(..).map(|draft| draft.section).collect()
    }

    /// An anchor just before a title, or on an element that holds no more than its section, names that section.
    fn merge_anchors_into_titles(&mut self) {
        let mut next_titled = None;
        for index in (0..self.drafts.len()).rev() {
            let draft = &self.drafts[index];
            if draft.section.kind != SectionKind::Anchor {
                next_titled = Some(index);
                continue;
            }
            let Some(titled) = next_titled else { continue };
            let titled_range = &self.drafts[titled].section.range;
            let is_inside = draft.until == Until::AnyHeading || draft.section.range.end <= titled_range.end;
            let has_room = self.drafts[titled].section.anchors.len() < MOST_ANCHORS_OF_A_SECTION;
            if draft.section.range.start == titled_range.start && is_inside && has_room {
                let mut anchors = std::mem::take(&mut self.drafts[index].section.anchors);
                let known = &mut self.drafts[titled].section.anchors;
                anchors.retain(|anchor| !known.contains(anchor));
                known.append(&mut anchors);
            }
        }
    }
}
