//! The words for a body that is not whole. They name only a limit that would help.

use super::view::Face;
use crate::document::{Format, Note};
use crate::fetch::Page;
use crate::net::Cut;
use crate::read::{self, Mode};
use crate::tools::advice;
use crate::tools::inspector::report::sentence;

/// `can_read_more` says whether a caller can raise the size limit, as opposed to the operator alone.
pub fn remark(page: &Page, face: Face, can_read_more: bool) -> Option<String> {
    let cut = page.cut()?;
    let place = match cut {
        Cut::WireLimit(bytes) => format!("{bytes} bytes"),
        Cut::GrowthLimit(bytes) => format!("{bytes} decompressed bytes"),
        other => return Some(sentence(advice::cut(other))),
    };
    let may_show_image = face == Face::ReadTool && can_read_more && page.document().media_type.starts_with("image/");
    if face != Face::Bytes && !may_show_image && is_never_read(page) {
        return None;
    }
    let way_out = match (can_read_more, face.is_command_line()) {
        (true, true) => "--max-bytes (max_bytes of the tool) raises that limit",
        (true, false) => "a larger max_bytes reads more",
        (false, true) => "--max-bytes raises that limit",
        (false, false) => "only the server's --max-bytes raises that limit",
    };
    Some(format!("The body was cut at {place}; {way_out}."))
}

/// Whether more of the body would give no more text.
fn is_never_read(page: &Page) -> bool {
    let document = page.document();
    let may_be_read = document.media_type == read::PDF
        && page.reading.options.mode != Mode::Raw
        && !document.notes.contains(&Note::NeedsPassword);
    document.format == Format::Binary && !may_be_read
}
