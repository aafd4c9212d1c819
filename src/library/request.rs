//! Building a [`Request`].

use super::error::Error;
use crate::fetch::{Extent, Request};
use crate::read::{Charset, Links, Mode};

impl Request {
    /// A request for the main content of a URL. https is assumed where it has no scheme.
    pub fn new(url: &str) -> Result<Self, Error> {
        let request = Self::parse(url).map_err(Error::of_fetch)?;
        Ok(Self { extent: Extent::Whole, ..request })
    }

    /// The URL as it will be requested, with any fragment.
    pub fn url(&self) -> &str {
        self.url.as_str()
    }

    /// Gives the whole of an HTML page, navigation included.
    #[must_use]
    pub fn full(mut self) -> Self {
        self.reading.mode = Mode::Full;
        self
    }

    /// Gives the decoded source, not Markdown.
    #[must_use]
    pub fn raw(mut self) -> Self {
        self.reading.mode = Mode::Raw;
        self
    }

    /// Leaves out the targets of links, and keeps their text.
    #[must_use]
    pub fn no_links(mut self) -> Self {
        self.reading.links = Links::None;
        self
    }

    /// Decodes the body by this label, such as `windows-1251`, whatever the body says.
    pub fn charset(mut self, label: &str) -> Result<Self, Error> {
        self.reading.charset = Some(Charset::from_label(label).map_err(Error::invalid("charset"))?);
        Ok(self)
    }
}
