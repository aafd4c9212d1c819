//! What a file says about itself (clause 14.3): in its information dictionary, or else in XMP.

use std::cell::LazyCell;

use super::file::{File, text_string};
use super::font::plain_text;
use crate::document::Metadata;
use crate::document::visible::one_line;
use crate::read::html::dom::decode_attribute;

const LONGEST_FIELD: usize = 300;
const XMP_BYTES: usize = 64 * 1024;

/// The date of creation is not given: it is that of the file, not of its publication.
pub fn read(file: &File) -> Metadata {
    let info = file.get(file.trailer(), "Info");
    let xmp = LazyCell::new(|| file.decode(&file.get(&file.catalog, "Metadata"), XMP_BYTES).bytes);
    let field = |key, element| {
        let stated = shown(&text_string(file.get(&info, key).string()));
        stated.or_else(|| shown(&decode_attribute(first_item(&String::from_utf8_lossy(&xmp), element)?)))
    };
    Metadata { title: field("Title", "dc:title"), author: field("Author", "dc:creator"), ..Metadata::default() }
}

fn shown(text: &str) -> Option<String> {
    Some(one_line(plain_text(text).into(), LONGEST_FIELD)).filter(|line| !line.is_empty())
}

/// The text of the first item of the list in `element`.
fn first_item<'a>(xmp: &'a str, element: &str) -> Option<&'a str> {
    let (_, rest) = xmp.split_once(&format!("<{element}"))?;
    let (list, _) = rest.split_once(&format!("</{element}"))?;
    let (_, item) = list.split_once("<rdf:li")?;
    item.split_once('>')?.1.split('<').next()
}
