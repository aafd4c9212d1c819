//! The insides that the trainer and the fuzz targets need. Nothing here is promised to stay.

pub use crate::testing::fuzzing;

/// For `tests/extraction`.
pub mod extraction {
    pub use crate::read::html::select::Extractor;
    pub use crate::read::html::select::inspect::*;
    use crate::read::{Mode, html};
    use crate::url::Url;

    /// The main content of a page as `extractor` finds it, in Markdown.
    pub fn read(source: &str, extractor: Extractor) -> String {
        let url = Url::parse("https://example.com/page").expect("a valid URL");
        html::read_html(html::dom::parse(source), source.len(), &url, &Mode::Main.into(), extractor).text
    }
}
