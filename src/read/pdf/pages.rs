//! The pages of a file, in order (clause 7.7.3), and the blocks of one.

use std::collections::HashSet;

use super::annotations;
use super::content::{Drawing, Interpreter, Shared};
use super::file::{File, Object, find};
use super::geometry::{Matrix, Rect};
use super::layout::{Block, lay_out};
use super::picture::is_picture;
use crate::document::PageFault;
use crate::read::links::Targets;

/// Later pages are not read.
pub const MOST_PAGES: usize = 10_000;
/// A page is seldom in more content streams than this.
const MOST_PARTS: usize = 64;
const PAGE_WORK: usize = 4096;
/// What a page without a size is taken to show.
const EVERYWHERE: Rect = Rect { x0: -1e5, y0: -1e5, x1: 1e5, y1: 1e5 };
/// In points. A glyph that starts this far outside the page may still be seen.
const BLEED: f32 = 6.0;

pub struct Page {
    pub blocks: Vec<Block>,
    pub fault: Option<PageFault>,
}

/// References to the pages, up to one more than [`MOST_PAGES`]. One that leads nowhere stands for a page that is lost.
pub fn list(file: &File) -> Vec<Object> {
    let mut pages = Vec::new();
    let mut seen = HashSet::new();
    let mut has_page = false;
    let mut pending = vec![file.catalog.raw("Pages").clone()];
    while let Some(reference) = pending.pop().filter(|_| pages.len() <= MOST_PAGES && !file.budget.is_spent()) {
        file.trim_caches();
        let node = file.resolve(&reference);
        if !node.has("Kids") {
            has_page |= !node.is_null();
            pages.push(reference);
        } else if reference.reference().is_none_or(|number| seen.insert(number)) {
            let kids = file.get(&node, "Kids");
            let room = (2 * MOST_PAGES).saturating_sub(pending.len());
            // A page in place of a reference would keep its memory after the caches are freed.
            let references =
                kids.items().iter().take(room).map(|kid| kid.reference().map_or(Object::Null, Object::Reference));
            pending.extend(references.rev());
        }
    }
    if has_page { pages } else { scattered_pages(file) }
}

/// The pages of a file that has lost its tree of them, and then the content streams that have lost their pages.
fn scattered_pages(file: &File) -> Vec<Object> {
    let mut pages = Vec::new();
    let mut used = HashSet::new();
    let mut streams = Vec::new();
    for number in file.numbers_in_order() {
        file.trim_caches();
        let object = file.resolve(&Object::Reference(number));
        if object.raw("Type").name() == b"Page" && pages.len() <= MOST_PAGES {
            pages.push(Object::Reference(number));
            used.extend(object.raw("Contents").reference());
            used.extend(file.get(&object, "Contents").items().iter().take(MOST_PARTS).filter_map(Object::reference));
        } else if streams.len() < MOST_PAGES && shows_text(file, &object) {
            streams.push(number);
        }
    }
    pages.extend(streams.into_iter().filter(|number| !used.contains(number)).map(Object::Reference));
    pages
}

/// Whether `object` is a stream that says nothing of its kind, as a page's content does, and that sets a font.
fn shows_text(file: &File, object: &Object) -> bool {
    const SAMPLE_BYTES: usize = 16 * 1024;
    let is_plain = object.entries().iter().all(|(key, _)| matches!(&**key, b"Length" | b"Filter"));
    let sets_font = |content: &[u8]| find(content, b"BT").and(find(content, b" Tf")).is_some();
    is_plain && sets_font(&file.decode(object, SAMPLE_BYTES).bytes)
}

pub fn read(file: &File, reference: &Object, shared: &mut Shared, targets: &Targets) -> Page {
    shared.fonts.trim(file);
    file.budget.work.record(PAGE_WORK);
    let page = file.resolve(reference);
    let bounds =
        |key| Rect::from_corners(&file.numbers(&file.inherited(&page, key), 4)).filter(|rect| rect.area() > 0.0);
    let area = bounds("CropBox").or_else(|| bounds("MediaBox")).unwrap_or(EVERYWHERE);
    let mut interpreter = Interpreter::new(file, shared, area.grown(BLEED));
    let contents = if matches!(page, Object::Stream(_)) { &page } else { page.raw("Contents") };
    interpreter.run(contents, file.inherited(&page, "Resources"), Matrix::IDENTITY);
    // Only the trailer says that a file is encrypted. If it is lost, unreadable content is the only sign.
    let may_be_encrypted =
        file.trailer().is_null() && interpreter.drawing.is_damaged && interpreter.drawing.glyphs.is_empty();
    let links = if may_be_encrypted { Vec::new() } else { annotations::read(file, &page, &mut interpreter, targets) };
    let mut drawing = interpreter.drawing;
    drawing.is_damaged |= page.entries().is_empty();
    let fault = fault(&drawing, area);
    drawing.drop_illegible();
    let mut blocks = lay_out(drawing, &links, file.budget);
    blocks.iter_mut().for_each(Block::shrink);
    blocks.truncate(blocks.iter().take_while(|block| file.budget.text.spend(block.bytes()).is_some()).count());
    blocks.shrink_to_fit();
    Page { blocks, fault: if file.budget.take_exceeded() { Some(PageFault::OverBudget) } else { fault } }
}

fn fault(drawing: &Drawing, area: Rect) -> Option<PageFault> {
    if drawing.is_damaged {
        Some(PageFault::Damaged)
    } else if drawing.unmapped() > 0 || drawing.has_wrong_guesses() || drawing.has_wrong_alphabet() {
        Some(PageFault::UnmappedFont)
    } else {
        is_picture(drawing, area).then_some(PageFault::Scanned)
    }
}
