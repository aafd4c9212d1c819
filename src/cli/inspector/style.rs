//! How `fetch` prints a result, and what it exits with.

use std::io::{self, IsTerminal};

use crate::cli::exit::{CommandResult, Exit};
use crate::cli::output::{print, print_json, warn};
use crate::tools::inspector::NAME;
use crate::tools::inspector::fetch::FetchReport;
use crate::tools::table::Report;

#[derive(Clone, Copy)]
pub struct Style {
    /// Whether to print the content alone, and not the report.
    pub is_text: bool,
    /// Whether anything but an ordinary success is a "no".
    pub is_strict: bool,
}

impl Style {
    pub fn exit(self, fetched: &FetchReport) -> Exit {
        Exit::unless_no(!self.is_strict || fetched.is_ordinary_success())
    }

    pub fn print_alone(self, fetched: &FetchReport) -> CommandResult {
        if self.is_text {
            let (text, finding) = fetched.text();
            print(text)?;
            // A file gets the text exactly; a prompt should not be glued to its last line.
            if io::stdout().is_terminal() && !text.is_empty() && !text.ends_with('\n') {
                print("\n")?;
            }
            finding.inspect(|finding| warn(NAME, finding));
        } else {
            print_json(&fetched.to_json())?;
        }
        Ok(Exit::Success)
    }
}
