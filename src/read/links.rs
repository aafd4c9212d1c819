//! The targets of a document's links, in the form that the caller asked for.

use super::input::Links;
use crate::document::visible::visible;
use crate::url::Url;
use crate::util::scan;

/// Schemes that are no web address but that a reader can use, and so are written as they are.
const OTHER_SCHEMES: [&str; 3] = ["mailto:", "tel:", "ftp://"];

/// Resolves the references of one document.
pub struct Targets {
    /// What references are relative to.
    pub base: Url,
    links: Links,
    /// The document's own origin.
    origin: String,
}

impl Targets {
    /// For the document at `url`.
    pub fn new(url: &Url, links: Links) -> Self {
        Self { base: url.clone(), links, origin: url.origin().to_owned() }
    }

    /// The target to write. `None` if links are not wanted, or `reference` is a script, inline data or not a URL.
    pub fn resolve(&self, reference: &str) -> Option<String> {
        if self.links == Links::None {
            return None;
        }
        let has_scheme = |scheme: &&str| scan::after_start(scheme, reference).is_some();
        if OTHER_SCHEMES.iter().any(has_scheme) {
            return Some(visible(reference.into()).into_owned());
        }
        let url = self.base.join(reference).ok()?;
        let path = url.as_str().strip_prefix(&self.origin).filter(|_| self.links == Links::FromRoot);
        // A path that starts with two slashes would be read as another host.
        let path = path.filter(|path| path.starts_with('/') && !path.starts_with("//"));
        Some(path.map(str::to_owned).unwrap_or_else(|| url.into_string()))
    }
}
