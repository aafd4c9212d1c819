//! A file's objects, parsed when they are asked for.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::filters::{Decoded, Decoder, Ending};
use super::object::Object;
use super::object_stream::ObjectStream;
use super::parser;
use super::security::Security;
use super::xref::{Location, Xref};
use crate::read::pdf::budget::Budget;
use crate::util::order::Order;

/// References to references are followed this far.
const MOST_HOPS: usize = 8;
const LOOKUP_WORK: usize = 16;

pub struct File<'a> {
    pub budget: &'a Budget,
    /// The root of the object graph. Null if none was found.
    pub catalog: Object,
    pub(super) xref: Xref,
    pub(super) security: Option<Security>,
    bytes: &'a [u8],
    objects: RefCell<HashMap<u32, Object>>,
    object_streams: RefCell<HashMap<u32, Option<Rc<ObjectStream>>>>,
}

impl<'a> File<'a> {
    pub(super) fn new(bytes: &'a [u8], xref: Xref, budget: &'a Budget) -> Self {
        Self {
            budget,
            catalog: Object::Null,
            xref,
            security: None,
            bytes,
            objects: RefCell::default(),
            object_streams: RefCell::default(),
        }
    }

    pub fn trailer(&self) -> &Object {
        &self.xref.trailer
    }

    /// Whether the file was cut: no end marker follows its last object.
    pub fn lacks_end(&self) -> bool {
        let tails = (0..self.bytes.len()).rev().map(|start| &self.bytes[start..]);
        let mut marks =
            tails.filter(|tail| ["%%EOF", "startxref", " obj"].iter().any(|mark| tail.starts_with(mark.as_bytes())));
        marks.next().is_some_and(|tail| tail.starts_with(b" obj"))
    }

    /// The value under `key`, resolved.
    pub fn get(&self, dict: &Object, key: impl AsRef<[u8]>) -> Object {
        self.resolve(dict.raw(key))
    }

    /// The same, or else that of the nearest ancestor that has one. Pages and form fields inherit so.
    pub fn inherited(&self, dict: &Object, key: &str) -> Object {
        const MOST_ANCESTORS: usize = 64;
        let ancestors =
            std::iter::successors(Some(dict.clone()), |node| node.has("Parent").then(|| self.get(node, "Parent")));
        ancestors.take(MOST_ANCESTORS).find(|node| node.has(key)).map(|node| self.get(&node, key)).unwrap_or_default()
    }

    /// The first `most` items of an array, with zero for each that is not a number.
    pub fn numbers(&self, array: &Object, most: usize) -> Vec<f32> {
        array.items().iter().take(most).map(|item| self.resolve(item).number().unwrap_or(0.0)).collect()
    }

    /// What `object` refers to, or `object` itself. Null once the budget is spent.
    pub fn resolve(&self, object: &Object) -> Object {
        let mut object = object.clone();
        for _ in 0..MOST_HOPS {
            if self.budget.work.spend(LOOKUP_WORK).is_none() {
                break;
            }
            let Object::Reference(number) = object else { return object };
            object = self.object(number);
        }
        Object::Null
    }

    pub fn object(&self, number: u32) -> Object {
        if let Some(object) = self.objects.borrow().get(&number) {
            return object.clone();
        }
        let object = match self.xref.get(number) {
            Location::Packed(stream) => self.object_stream(stream).and_then(|stream| stream.get(number, self.budget)),
            _ => self.unpacked(number),
        };
        let Some(object) = object else { return Object::Null };
        self.objects.borrow_mut().insert(number, object.clone());
        object
    }

    /// Every object's number, in the order of the file. It is for finding what no reference leads to.
    pub fn numbers_in_order(&self) -> Vec<u32> {
        let mut numbers: Vec<u32> = self.xref.numbers().collect();
        numbers.order_by_key(|&number| (self.offset_of(number), number));
        numbers
    }

    /// Where the object is, or the object stream that holds it.
    pub(super) fn offset_of(&self, number: u32) -> Option<u32> {
        let holder = if let Location::Packed(stream) = self.xref.get(number) { stream } else { number };
        if let Location::Offset(offset) = self.xref.get(holder) { Some(offset) } else { None }
    }

    /// At most `limit` bytes of a stream.
    pub fn decode(&self, stream: &Object, limit: usize) -> Decoded {
        self.decode_with(stream, limit, &|object| self.resolve(object))
    }

    /// Frees the caches if they have grown large. Callers do this between pages, when they hold few objects.
    pub fn trim_caches(&self) {
        if self.budget.objects.is_half_used() {
            self.clear_caches();
        }
    }

    pub(super) fn clear_caches(&self) {
        self.objects.take();
        self.object_streams.take();
        self.budget.objects.reset();
    }

    pub(super) fn object_stream(&self, number: u32) -> Option<Rc<ObjectStream>> {
        self.object_streams
            .borrow_mut()
            .entry(number)
            .or_insert_with(|| self.load_object_stream(number).map(Rc::new))
            .clone()
    }

    /// Looks at no packed object, so that one object stream can never lead into another.
    fn load_object_stream(&self, number: u32) -> Option<ObjectStream> {
        let resolve = |object: &Object| match object.reference() {
            Some(number) => self.unpacked(number).unwrap_or_default(),
            None => object.clone(),
        };
        let stream = self.unpacked(number)?;
        let decoded = self.decode_with(&stream, self.budget.stream_bytes, &resolve);
        if decoded.ending == Ending::TooLong {
            self.budget.mark_exceeded();
        }
        ObjectStream::new(decoded.bytes, resolve(stream.raw("First")).index()?, self.budget)
    }

    fn unpacked(&self, number: u32) -> Option<Object> {
        let Location::Offset(offset) = self.xref.get(number) else { return None };
        self.budget.work.spend(LOOKUP_WORK)?;
        parser::indirect(self.bytes, offset as usize, self.security.as_ref(), self.budget)
    }

    fn decode_with(&self, stream: &Object, limit: usize, resolve: &dyn Fn(&Object) -> Object) -> Decoded {
        let Object::Stream(stream) = stream else { return Decoded { bytes: Vec::new(), ending: Ending::Broken } };
        Decoder { bytes: self.bytes, security: self.security.as_ref(), budget: self.budget, resolve }
            .decode(stream, limit)
    }
}
