//! The values that a file is made of (clause 7.3). A clone shares its contents.

use std::rc::Rc;

use crate::util::order::Order;

#[derive(Clone, Default, PartialEq, Debug)]
pub enum Object {
    /// Also what a missing or unreadable object reads as.
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    String(Rc<[u8]>),
    Name(Rc<[u8]>),
    Array(Rc<[Object]>),
    /// Sorted by key.
    Dict(Rc<[Entry]>),
    Stream(Rc<Stream>),
    /// An object's number.
    Reference(u32),
}

pub type Entry = (Rc<[u8]>, Object);

#[derive(PartialEq, Debug)]
pub struct Stream {
    pub id: ObjectId,
    pub dict: Object,
    /// Where the data starts in the file.
    pub start: usize,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct ObjectId {
    pub number: u32,
    pub generation: u32,
}

impl Object {
    /// Of two entries with one key, the later stays.
    pub fn dict(mut entries: Vec<Entry>) -> Self {
        entries.reverse();
        entries.order_by(|a, b| a.0.cmp(&b.0));
        entries.dedup_by(|a, b| a.0 == b.0);
        Self::Dict(entries.into())
    }

    /// The entries of a dictionary or of a stream's.
    pub fn entries(&self) -> &[Entry] {
        match self {
            Self::Dict(entries) => entries,
            Self::Stream(stream) => stream.dict.entries(),
            _ => &[],
        }
    }

    /// The value under `key` as it is written, so perhaps a reference.
    pub fn raw(&self, key: impl AsRef<[u8]>) -> &Self {
        let entries = self.entries();
        let found = entries.binary_search_by(|(name, _)| (**name).cmp(key.as_ref()));
        found.map_or(&Self::Null, |index| &entries[index].1)
    }

    pub fn has(&self, key: &str) -> bool {
        !self.raw(key).is_null()
    }

    /// An array's items. Any other value counts as an array of one, since files may write either.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Array(items) => items,
            Self::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    /// Empty for what is not a name.
    pub fn name(&self) -> &[u8] {
        if let Self::Name(name) = self { name } else { &[] }
    }

    /// Empty for what is not a string.
    pub fn string(&self) -> &[u8] {
        if let Self::String(string) = self { string } else { &[] }
    }

    pub fn number(&self) -> Option<f32> {
        if let Self::Number(number) = *self { Some(number as f32) } else { None }
    }

    pub fn integer(&self) -> Option<i64> {
        if let Self::Number(number) = *self { Some(number as i64) } else { None }
    }

    /// A count, an offset or a code.
    pub fn index(&self) -> Option<u32> {
        self.integer()?.try_into().ok()
    }

    pub fn reference(&self) -> Option<u32> {
        if let Self::Reference(number) = *self { Some(number) } else { None }
    }
}
