//! Marked content (clause 14.6) that gives its own text in place of what it draws, or that is on a hidden layer.

use super::drawing::Drawing;
use crate::read::pdf::budget::Budget;
use crate::read::pdf::file::{File, Object, Token, text_string, unescape_name};
use crate::read::pdf::font::plain_text;

const KEY: &str = "ActualText";
const BYTE_WORK: usize = 16;

#[derive(Default)]
pub struct Marked {
    depth: usize,
    /// The outermost that is open.
    actual_text: Option<ActualText>,
}

struct ActualText {
    text: String,
    first_glyph: usize,
    depth: usize,
}

impl Marked {
    /// `operands` are a tag, and then its properties or their name in `resources`.
    pub fn start(&mut self, operands: &[Token], resources: &Object, drawing: &Drawing, file: &File) {
        self.depth += 1;
        let text = match *operands {
            _ if self.actual_text.is_some() => return,
            [_, Token::Name(name)] => {
                let all = file.get(resources, "Properties");
                let reference = all.raw(unescape_name(name));
                let properties = file.resolve(reference);
                let text = properties.has(KEY).then(|| text_string(file.get(&properties, KEY).string()));
                text.or_else(|| is_hidden_layer(reference, file).then(String::new))
            }
            _ => {
                let mut entry = operands.iter().skip_while(|&&token| token != Token::Name(KEY.as_bytes()));
                entry.nth(1).and_then(|value| value.string()).map(|string| text_string(&string))
            }
        };
        let Some(text) = text else { return };
        file.budget.work.record(BYTE_WORK * text.len());
        let first_glyph = drawing.glyphs.len();
        self.actual_text = Some(ActualText { text: plain_text(&text), first_glyph, depth: self.depth });
    }

    pub fn end(&mut self, drawing: &mut Drawing, budget: &Budget) {
        if let Some(actual) = self.actual_text.take_if(|actual| actual.depth == self.depth) {
            drawing.replace(actual.first_glyph, &actual.text, budget);
        }
        self.depth = self.depth.saturating_sub(1);
    }
}

/// Whether `reference` is to a group of optional content that is off when the file is opened (clause 8.11).
pub fn is_hidden_layer(reference: &Object, file: &File) -> bool {
    let Some(number) = reference.reference() else { return false };
    let hidden = file.get(&file.get(&file.get(&file.catalog, "OCProperties"), "D"), "OFF");
    file.budget.work.record(hidden.items().len());
    hidden.items().iter().any(|layer| layer.reference() == Some(number))
}
