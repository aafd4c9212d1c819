//! Whether a page shows a picture in place of text: a scan, or letters that were turned into outlines.
//!
//! Such a page often has a little real text too, such as a page number or an archive's stamp.

use super::content::{Drawing, Glyph};
use super::geometry::{Matrix, Point, Rect};

/// Headers, footers and stamps are within this share of the page's shorter side from its edge.
const MARGIN: f32 = 0.15;
/// Fewer glyphs than this may be a stamp across the page.
const FEWEST_GLYPHS: usize = 40;
/// The shares of the page that images cover if they fill it, and if they are its main content.
const WHOLE_PAGE: f32 = 0.8;
const MAIN_CONTENT: f32 = 0.4;
/// About as many curves as outline a line, and a paragraph.
const LINE_CURVES: usize = 200;
const PARAGRAPH_CURVES: usize = 3000;

/// `page` is the area that is shown.
pub fn is_picture(drawing: &Drawing, page: Rect) -> bool {
    if drawing.glyphs.is_empty() {
        return drawing.image_area > 0.0 || drawing.curves > LINE_CURVES;
    }
    let covered = drawing.image_area / page.area();
    if covered < MAIN_CONTENT && drawing.curves < PARAGRAPH_CURVES {
        return false;
    }
    let body = page.grown(-MARGIN * page.width().min(page.height()));
    let is_in_body =
        |glyph: &&Glyph| Matrix::upright(glyph.angle).rect(body).contains(Point { x: glyph.x0, y: glyph.baseline });
    match drawing.glyphs.iter().filter(is_in_body).take(FEWEST_GLYPHS).count() {
        0 => true,
        FEWEST_GLYPHS => false,
        _ => covered > WHOLE_PAGE,
    }
}
