//! The fonts that were read, so that pages can share them.

use std::collections::HashMap;
use std::rc::Rc;

use super::loaded::Font;
use crate::read::pdf::file::{File, Object};

#[derive(Default)]
pub struct Fonts {
    /// By the address of the dictionary's entries, since a font need not be an object with a number.
    /// The dictionary is kept so that its address is not used again.
    known: HashMap<usize, (Object, Rc<Font>)>,
}

impl Fonts {
    /// A null `dict` gives a font that guesses. `None` if the budget for fonts is spent.
    pub fn get(&mut self, file: &File, dict: Object) -> Option<Rc<Font>> {
        let address = if dict.entries().is_empty() { 0 } else { dict.entries().as_ptr().addr() };
        if let Some((_, font)) = self.known.get(&address) {
            return Some(font.clone());
        }
        file.budget.fonts.spend(0)?;
        let font = Rc::new(Font::read(file, &dict));
        self.known.insert(address, (dict, font.clone()));
        Some(font)
    }

    /// Frees the fonts and the file's objects if either have grown large. The fonts hold some of those objects.
    pub fn trim(&mut self, file: &File) {
        if file.budget.fonts.is_half_used() || file.budget.objects.is_half_used() {
            self.known.clear();
            file.budget.fonts.reset();
            file.trim_caches();
        }
    }
}
