//! When a selection gives nothing, and the page itself says more than the miss would.

use super::facts;
use super::shown::Shown;
use super::view::View;
use crate::document::{FIND_CHARS, Fact, Format};
use crate::fetch::Page;

/// Why a view was widened.
pub enum Fallback {
    /// An error page lacks what was asked for, but may say why.
    ErrorPage,
    /// The fragment names no part. It may be a script's route or a tracker, and a browser would show the top.
    NoSuchFragment {
        nearest: Vec<String>,
    },
    /// The start lies outside the fragment's part, so it came from a view of the whole page.
    StartOutsideFragment,
    NoMatchInFragment,
}

impl Fallback {
    pub fn of(page: &Page, view: &View, shown: &Shown) -> Option<Self> {
        let is_error = page.status() >= 400 || page.download.wall.is_some();
        let has_fragment = view.obeys_fragment && view.section.is_some();
        if page.document().format == Format::Binary {
            return None;
        }
        shown.facts.iter().find_map(|fact| match fact {
            Fact::NoSuchSection { .. } | Fact::NoMatch if is_error => Some(Self::ErrorPage),
            _ if !has_fragment => None,
            Fact::NoSuchSection { nearest } => Some(Self::NoSuchFragment { nearest: nearest.clone() }),
            Fact::StartOutsideSection { .. } => Some(Self::StartOutsideFragment),
            Fact::NoMatch => Some(Self::NoMatchInFragment),
            _ => None,
        })
    }

    pub fn widen(&self, view: &mut View) {
        view.section = None;
        if matches!(self, Self::ErrorPage) {
            view.find = None;
            view.outline = false;
        }
        // One who asked for a part does not expect a whole window.
        if !view.selects() && view.start_index == 0 {
            view.max_length.get_or_insert(FIND_CHARS);
        }
    }

    pub fn sentence(&self) -> Option<String> {
        Some(match self {
            Self::ErrorPage => "This error page lacks what was asked for, so its own text is given.".to_owned(),
            Self::NoSuchFragment { nearest } => {
                let hint = facts::quoted(nearest).map(|names| format!(" Nearest: {names}.")).unwrap_or_default();
                format!("No such section, so the #fragment is ignored.{hint}")
            }
            Self::StartOutsideFragment => return None,
            Self::NoMatchInFragment => "No match under the #fragment, so the whole page was searched.".to_owned(),
        })
    }
}
