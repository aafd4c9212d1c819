//! A doubt, and the member that casts it.

use std::fmt;

use crate::json::Raw;

/// Of a name or a value, in characters.
const MAX_SHOWN: usize = 40;
/// Of a longer path, the first name and the last ones are shown.
const MAX_NAMES_SHOWN: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// We cannot tell what the member means.
    Unclear,
    /// The registry says that this is not official.
    Stated,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub certainty: Certainty,
    path: String,
    /// `None` for a member that has the address.
    value: Option<String>,
}

impl Doubt {
    pub(super) fn of_value(path: &[String], value: Raw, certainty: Certainty) -> Self {
        let mut shown = String::new();
        for token in value.compact_tokens().take(MAX_SHOWN) {
            shown.extend(token.chars().take(MAX_SHOWN));
        }
        Self { certainty, path: show_path(path), value: Some(shown) }
    }

    pub(super) fn of_mention(path: &[String], certainty: Certainty) -> Self {
        Self { certainty, path: show_path(path), value: None }
    }
}

fn show_path(path: &[String]) -> String {
    let mut names: Vec<_> = path.iter().map(|name| format!("{name:.MAX_SHOWN$}")).collect();
    if names.len() > MAX_NAMES_SHOWN {
        names.splice(1..=names.len() - MAX_NAMES_SHOWN, ["…".to_owned()]);
    }
    names.join(".")
}

/// `` `meta.status` is "paused" ``
impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Some(value) => write!(f, "`{}` is {value:.MAX_SHOWN$}", self.path)?,
            None => write!(f, "`{}` has the address", self.path)?,
        }
        match self.certainty {
            Certainty::Stated => Ok(()),
            Certainty::Unclear => f.write_str(" (not known to be harmless)"),
        }
    }
}
