//! How `fetch` prints a result, and what it exits with.

use std::io::{self, IsTerminal};

use crate::cli::exit::{CommandResult, Exit, Failure};
use crate::cli::output::{print, print_bytes, print_json, warn};
use crate::tools::inspector::NAME;
use crate::tools::inspector::fetch::{Face, FetchReport};
use crate::tools::table::Report;

#[derive(Clone, Copy)]
pub struct Style {
    pub face: Face,
    /// Whether anything but an ordinary success is a "no".
    pub is_strict: bool,
}

impl Style {
    pub fn exit(self, fetched: &FetchReport) -> Exit {
        Exit::unless_no(!self.is_strict || fetched.is_ordinary_success())
    }

    /// A body has no end that a reader could find in a list, and may hold anything that a terminal obeys.
    pub fn check_destination(self, is_list: bool) -> Result<(), Failure> {
        let fault = match self.face {
            Face::Bytes if is_list => "--bytes writes one body, so give it one URL",
            Face::Bytes if io::stdout().is_terminal() => "--bytes does not write to a terminal; add > FILE or a pipe",
            _ => return Ok(()),
        };
        Err(Failure::Usage(fault.to_owned()))
    }

    pub fn print_alone(self, fetched: &FetchReport) -> CommandResult {
        match self.face {
            Face::Text => print_text(fetched.content())?,
            Face::Bytes => print_bytes(fetched.page().map_or(&[], |page| page.body()))?,
            _ => return print_json(&fetched.to_json()),
        };
        fetched.warning().inspect(|finding| warn(NAME, finding));
        Ok(Exit::Success)
    }
}

/// A file gets the text exactly; a prompt should not share its last line.
fn print_text(text: &str) -> CommandResult {
    print(text)?;
    let needs_end = io::stdout().is_terminal() && !text.is_empty() && !text.ends_with('\n');
    print(if needs_end { "\n" } else { "" })
}
