//! Whole pages, and exactly what their main content is. `fixtures/golden/README.md` says what each is there for.

use super::read_html;
use crate::document::Note;
use crate::read::Mode;

macro_rules! page {
    ($name:literal) => {
        Page {
            html: include_str!(concat!("../../../fixtures/golden/", $name, ".html")),
            markdown: include_str!(concat!("../../../fixtures/golden/", $name, ".md")),
        }
    };
}

struct Page {
    html: &'static str,
    markdown: &'static str,
}

impl Page {
    /// Returns the notes on the page.
    #[track_caller]
    fn check(&self) -> Vec<Note> {
        let document = read_html(self.html, Mode::Main);
        assert_eq!(document.text.trim_end(), self.markdown.trim_end());
        document.notes
    }
}

#[test]
fn russian_news_in_tables() {
    let notes = page!("news-ru-tables").check();
    assert!(matches!(notes[..], [Note::OmitsProse { comments: true, reviews: false, .. }]), "{notes:?}");
}

#[test]
fn polish_news_above_longer_comments() {
    let notes = page!("news-pl-comments").check();
    assert_eq!(notes, [Note::OmitsProse { comments: true, reviews: false, teasers: false, other: false }]);
}

#[test]
fn greek_news_among_teasers() {
    let notes = page!("news-el").check();
    assert!(matches!(notes[..], [Note::OmitsProse { comments: false, teasers: true, .. }]), "{notes:?}");
}

#[test]
fn chinese_news_beside_rankings() {
    page!("news-zh").check();
}

#[test]
fn a_manual_with_boxes_and_footnotes() {
    assert_eq!(page!("manual-docbook").check(), []);
}
