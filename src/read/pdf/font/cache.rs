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
    /// What stands in for the fonts that are missing, by their names in the content.
    missing: HashMap<Vec<u8>, Rc<Font>>,
}

impl Fonts {
    /// A font that guesses, for one that the content calls `name` and the file lacks.
    pub fn stand_in(&mut self, file: &File, name: &[u8]) -> Option<Rc<Font>> {
        if !self.missing.contains_key(name) {
            file.budget.fonts.spend(name.len())?;
            self.missing.insert(name.to_vec(), Rc::new(Font::read(file, &Object::Null)));
        }
        self.missing.get(name).cloned()
    }

    /// `None` if the budget for fonts is spent.
    pub fn get(&mut self, file: &File, dict: Object) -> Option<Rc<Font>> {
        let address = dict.entries().as_ptr().addr();
        if let Some((_, font)) = self.known.get(&address) {
            return Some(font.clone());
        }
        file.budget.fonts.spend(0)?;
        let font = Rc::new(Font::read(file, &dict));
        self.known.insert(address, (dict, font.clone()));
        Some(font)
    }

    /// To be called before each page. Frees the fonts and the file's objects if either have grown large. The fonts hold some of those objects.
    pub fn trim(&mut self, file: &File) {
        // Another page may mean another font by the same name.
        self.missing.clear();
        if file.budget.fonts.is_half_used() || file.budget.objects.is_half_used() {
            *self = Self::default();
            file.budget.fonts.reset();
            file.trim_caches();
        }
    }
}
