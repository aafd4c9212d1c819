//! What lies over a page (clause 12.5): links, the values of form fields, and notes that are shown on it.

use super::content::{Glyph, Interpreter};
use super::file::{File, Object, text_string};
use super::font::plain_text;
use super::geometry::{Matrix, Rect};
use super::layout::LinkArea;
use crate::read::links::Targets;

const MOST_LINKS: usize = 2048;
const LONGEST_URL: usize = 2048;
const ANNOTATION_WORK: usize = 256;
/// The flags of an annotation.
const HIDDEN: u32 = 1 << 1;
const NO_VIEW: u32 = 1 << 5;
/// The flags of a field.
const PASSWORD: u32 = 1 << 13;
const PUSH_BUTTON: u32 = 1 << 16;
/// In points. A field's value is placed as if it were set in type of this size, or what fits.
const VALUE_SIZE: f32 = 9.0;

/// Draws the annotations of `page` that have text, and returns its links.
pub fn read(file: &File, page: &Object, interpreter: &mut Interpreter, targets: &Targets) -> Vec<LinkArea> {
    let mut links = Vec::new();
    for annotation in file.get(page, "Annots").items() {
        if file.budget.work.spend(ANNOTATION_WORK).is_none() {
            break;
        }
        let annotation = file.resolve(annotation);
        let Some(rect) = Rect::from_corners(&file.numbers(&file.get(&annotation, "Rect"), 4)) else { continue };
        if file.get(&annotation, "F").index().unwrap_or(0) & (HIDDEN | NO_VIEW) != 0 {
            continue;
        }
        match file.get(&annotation, "Subtype").name() {
            b"Link" if links.len() < MOST_LINKS => {
                links.extend(url(file, &annotation, targets).map(|url| LinkArea { rect, target: url.into() }));
            }
            b"Widget" => match value(file, &annotation) {
                Some(value) => draw_value(file, &annotation, &value, rect, interpreter),
                None => _ = draw_appearance(file, &annotation, rect, interpreter),
            },
            b"FreeText" if !annotation.has("AP") => {
                let text = text_string(file.get(&annotation, "Contents").string());
                draw_value(file, &annotation, &text, rect, interpreter);
            }
            b"FreeText" | b"Stamp" | b"Watermark" => _ = draw_appearance(file, &annotation, rect, interpreter),
            _ => {}
        }
    }
    links
}

fn url(file: &File, link: &Object, targets: &Targets) -> Option<String> {
    let uri = file.get(&file.get(link, "A"), "URI");
    if !(1..=LONGEST_URL).contains(&uri.string().len()) {
        return None;
    }
    file.budget.work.spend(8 * uri.string().len())?;
    let reference = str::from_utf8(uri.string()).map_or_else(|_| text_string(uri.string()), String::from);
    let reference = reference.trim_matches(|c: char| c.is_whitespace() || c.is_control());
    if reference.starts_with("www.") {
        targets.resolve(&format!("http://{reference}"))
    } else {
        targets.resolve(reference)
    }
}

/// What was typed, chosen or ticked. `None` if only the field's appearance can tell.
fn value(file: &File, widget: &Object) -> Option<String> {
    let flags = file.inherited(widget, "Ff").index().unwrap_or(0);
    let value = file.inherited(widget, "V");
    match file.inherited(widget, "FT").name() {
        b"Btn" if flags & PUSH_BUTTON == 0 => {
            let state = if widget.has("AS") { file.get(widget, "AS") } else { value };
            Some(if matches!(state.name(), b"" | b"Off") { "☐" } else { "☒" }.into())
        }
        b"Tx" if flags & PASSWORD != 0 => Some(String::new()),
        b"Tx" if matches!(value, Object::String(_)) => Some(text_string(value.string())),
        b"Ch" if !value.is_null() => Some(choices(file, &value, &file.inherited(widget, "Opt"))),
        _ => None,
    }
}

/// An option may be a pair of the value that is stored and the text that is shown.
fn choices(file: &File, chosen: &Object, options: &Object) -> String {
    const MOST_CHOSEN: usize = 16;
    let shown = |value: &Object| {
        let value = file.resolve(value);
        let mut options = options.items().iter().map(|option| file.resolve(option));
        let option = options.find(|option| matches!(option.items(), [stored, _] if stored.string() == value.string()));
        text_string(option.map_or(value, |pair| file.resolve(&pair.items()[1])).string())
    };
    chosen.items().iter().take(MOST_CHOSEN).map(shown).collect::<Vec<_>>().join(", ")
}

fn draw_value(file: &File, widget: &Object, value: &str, rect: Rect, interpreter: &mut Interpreter) {
    file.budget.work.record(16 * value.len());
    let angle = file.get(&file.get(widget, "MK"), "R").integer().unwrap_or(0).rem_euclid(360) as i16;
    let rect = Matrix::upright(angle).rect(rect);
    let size = VALUE_SIZE.min(rect.height());
    let width = rect.width().min(value.chars().count() as f32 * size / 2.0);
    let x0 = match file.inherited(widget, "Q").index() {
        Some(1) => rect.center().x - width / 2.0,
        Some(2) => rect.x1 - width,
        _ => rect.x0,
    };
    let baseline = rect.center().y.min(rect.y0 + 1.5 * size) + 0.3 * size;
    if size.is_normal() && (x0 + baseline + width).is_finite() {
        let glyph = Glyph { x0, x1: x0 + width, baseline, size, angle, ..Glyph::default() };
        interpreter.drawing.add(glyph, &format!(" {} ", plain_text(value)), file.budget);
    }
}

/// Fits the annotation's form into `rect` (clause 12.5.5).
fn draw_appearance(file: &File, annotation: &Object, rect: Rect, interpreter: &mut Interpreter) -> Option<()> {
    let form = file.get(&file.get(annotation, "AP"), "N");
    let matrix = Matrix::from_numbers(&file.numbers(&file.get(&form, "Matrix"), 6)).unwrap_or(Matrix::IDENTITY);
    let bounds = matrix.rect(Rect::from_corners(&file.numbers(&file.get(&form, "BBox"), 4))?);
    let fit = Matrix([rect.width() / bounds.width(), 0.0, 0.0, rect.height() / bounds.height(), rect.x0, rect.y0]);
    let resources = if form.has("Resources") {
        file.get(&form, "Resources")
    } else {
        file.get(&file.get(&file.catalog, "AcroForm"), "DR")
    };
    // An appearance that is broken takes nothing from the page's own text.
    let was_damaged = interpreter.drawing.is_damaged;
    interpreter.run(&form, resources, matrix.then(fit.moved(-bounds.x0, -bounds.y0)));
    interpreter.drawing.is_damaged = was_damaged;
    Some(())
}
