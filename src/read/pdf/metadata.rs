//! What a file says about itself (clause 14.3.3).

use super::file::{File, text_string};
use super::font::plain_text;
use crate::document::Metadata;
use crate::document::visible::one_line;

const LONGEST_FIELD: usize = 300;

/// The date of creation is not given: it is that of the file, not of its publication.
pub fn read(file: &File) -> Metadata {
    let info = file.get(file.trailer(), "Info");
    let field = |key| {
        let text = one_line(plain_text(&text_string(file.get(&info, key).string())).into(), LONGEST_FIELD);
        (!text.is_empty()).then_some(text)
    };
    Metadata { title: field("Title"), author: field("Author"), ..Metadata::default() }
}
