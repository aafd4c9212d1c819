//! Tests of selections, on documents as the readers make them.

mod find;
mod outline;
mod properties;
mod section;

use super::{Document, Paging, Selection};
use crate::read::{self, Mode, Source};
use crate::url::Url;

const WINDOW: Selection = Selection {
    section: None,
    find: None,
    outline: false,
    start_index: 0,
    max_length: None,
    paging: Paging::Exact { default_chars: 20_000 },
};

fn document(content_type: &str, body: &str) -> Document {
    let url = Url::parse("https://example.com/page").unwrap();
    read::read(&Source::new(body.as_bytes(), Some(content_type), &url), &Mode::Full.into())
}

fn html(body: &str) -> Document {
    document("text/html", body)
}

fn json(body: &str) -> Document {
    document("application/json", body)
}
