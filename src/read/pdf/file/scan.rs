//! Finds the objects of a file whose cross-references are wrong or were cut off.

use super::filters::raw_data;
use super::lexer::{Lexer, is_space};
use super::object::Object;
use super::parser;
use super::xref::{Location, Xref};
use crate::read::pdf::budget::Budget;

/// More digits or spaces than this are no part of an object's header.
const LONGEST_FIELD: usize = 12;

#[derive(Default)]
pub struct Scan {
    /// Without the objects that are packed, since those cannot be read before the file is decrypted.
    pub xref: Xref,
    /// The numbers of the object streams, in the order of the file.
    pub object_streams: Vec<u32>,
    /// The dictionary of the standard security handler, for a file that has lost the trailer that names it.
    pub encrypt: Object,
}

/// Of two objects with one number, the later wins, as an update does.
pub fn scan(bytes: &[u8], budget: &Budget) -> Scan {
    let mut found = Scan::default();
    let mut position = 0;
    while position < bytes.len() && !budget.is_spent() {
        let rest = &bytes[position..];
        if rest.starts_with(b"trailer") {
            budget.objects.reset();
            let trailer = parser::direct(&mut Lexer::new(rest, b"trailer".len()), budget);
            found.consider_trailer(&trailer.unwrap_or_default());
        } else if rest.starts_with(b"obj")
            && let Some(start) = header_start(&bytes[..position])
        {
            budget.objects.reset();
            position = found.add_object(bytes, start, budget).unwrap_or(position);
        }
        position += 1;
    }
    found
}

impl Scan {
    /// Gives the end of the object's data if it is a stream: that may hold another PDF, whose objects are not ours.
    fn add_object(&mut self, bytes: &[u8], start: usize, budget: &Budget) -> Option<usize> {
        let (id, _) = parser::header(bytes, start)?;
        let object = parser::indirect(bytes, start, None, budget)?;
        self.xref.set(id.number, Location::Offset(start.try_into().ok()?));
        if object.raw("Filter").name() == b"Standard" && object.has("U") {
            self.encrypt = object.clone();
        }
        let Object::Stream(stream) = object else { return None };
        match stream.dict.raw("Type").name() {
            b"ObjStm" => self.object_streams.push(id.number),
            b"XRef" => self.consider_trailer(&stream.dict),
            _ => {}
        }
        Some(stream.start + raw_data(bytes, stream.start, stream.dict.raw("Length").index()).len())
    }

    fn consider_trailer(&mut self, trailer: &Object) {
        if trailer.has("Root") {
            self.xref.trailer = trailer.clone();
        }
    }
}

/// Where the two numbers that end `before` start.
fn header_start(before: &[u8]) -> Option<usize> {
    let mut start = before.len();
    for _ in 0..2 {
        start -= before[..start].iter().rev().take(LONGEST_FIELD).take_while(|&&byte| is_space(byte)).count();
        let digits = before[..start].iter().rev().take(LONGEST_FIELD).take_while(|byte| byte.is_ascii_digit()).count();
        if digits == 0 {
            return None;
        }
        start -= digits;
    }
    Some(start)
}
