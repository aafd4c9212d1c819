//! Starts each line of output inside its quotes and list items.

use std::fmt::Write;

use crate::util::spare::{Spare, spare};

/// Deeper containers add no indentation. A level of a list takes two.
const MAX_CONTAINERS: usize = 20;

/// What indents the lines inside it.
#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    Quote,
    /// With the indentation that it needs itself, having been put in a list but not in an item.
    List(usize),
    /// With its number, if the list is ordered.
    Item(Option<u32>),
}

/// A container is written with its first line, so an empty one leaves no trace.
pub struct Lines {
    pub out: Spare<String>,
    /// Where the current line starts, before its indentation.
    pub line_start: usize,
    containers: Vec<Container>,
    /// How many of the containers have had a line.
    started: usize,
    /// How many more bytes of markup may be written that the source did not pay for.
    allowance: usize,
    pub has_run_out: bool,
}

impl Lines {
    pub fn new(allowance: usize) -> Self {
        Self { out: spare!(String), line_start: 0, containers: Vec::new(), started: 0, allowance, has_run_out: false }
    }

    pub fn spend(&mut self, bytes: usize) -> bool {
        let is_allowed = bytes <= self.allowance;
        if is_allowed {
            self.allowance -= bytes;
        } else {
            self.has_run_out = true;
        }
        is_allowed
    }

    pub fn open(&mut self, container: Container) {
        self.containers.push(container);
    }

    pub fn close(&mut self) {
        self.containers.pop();
        self.started = self.started.min(self.containers.len());
    }

    /// Starts the first of `count` lines, after a blank one if `apart`, and returns how many containers indent them.
    pub fn start(&mut self, apart: bool, count: usize) -> usize {
        let mut depth = self.containers.len().min(MAX_CONTAINERS);
        let width: usize = self.containers[..depth].iter().map(|container| container.width()).sum();
        if !self.spend((count + 1) * width) {
            depth = 0;
        }
        if !self.out.is_empty() {
            if apart && !self.continues_list() {
                self.blank(depth.min(self.started));
            }
            self.out.push('\n');
        }
        self.indent(depth);
        self.started = self.containers.len();
        depth
    }

    /// Starts a further line that [`Self::start`] has counted.
    pub fn next(&mut self, depth: usize) {
        self.out.push('\n');
        self.indent(depth);
    }

    pub fn blank(&mut self, depth: usize) {
        self.next(depth);
        let length = self.out.trim_end_matches(' ').len();
        self.out.truncate(length);
    }

    /// Whether the next line opens no quote or item.
    pub fn is_between_blocks(&self) -> bool {
        self.started == self.containers.len()
    }

    /// Whether the next line is an item that needs no blank line before it.
    fn continues_list(&self) -> bool {
        matches!(
            self.containers[self.started.saturating_sub(1)..],
            [Container::List(_), Container::Item(_) | Container::List(_), ..]
                | [Container::Item(_), Container::List(_), Container::Item(None | Some(1)), ..]
        ) && self.started > 0
    }

    fn indent(&mut self, depth: usize) {
        self.line_start = self.out.len();
        for (level, container) in self.containers[..depth].iter().enumerate() {
            match container {
                Container::Quote => self.out.push_str("> "),
                Container::Item(None) if level >= self.started => self.out.push_str("- "),
                Container::Item(Some(number)) if level >= self.started => _ = write!(self.out, "{number}. "),
                _ => self.out.extend(std::iter::repeat_n(' ', container.width())),
            }
        }
    }
}

impl Container {
    fn width(self) -> usize {
        match self {
            Self::List(indentation) => indentation,
            Self::Quote | Self::Item(None) => 2,
            Self::Item(Some(number)) => number.max(1).ilog10() as usize + 3,
        }
    }
}
