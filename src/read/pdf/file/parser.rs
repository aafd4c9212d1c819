//! Tokens to objects, with a stack in place of recursion.

use std::rc::Rc;

use super::lexer::{Lexer, Token, unescape_name};
use super::object::{Object, ObjectId, Stream};
use super::security::Security;
use crate::read::pdf::budget::Budget;

/// Also bounds the recursion of dropping an object.
const MOST_DEPTH: usize = 48;
/// What one value takes in memory besides its bytes, at worst: its slot while it is parsed and after, and an allocation.
const VALUE_BYTES: usize = 80;
const LONGEST_HEADER: usize = 64;

/// Reads `12 0 obj`, and gives where it ends.
pub fn header(bytes: &[u8], offset: usize) -> Option<(ObjectId, usize)> {
    let mut lexer = Lexer::new(&bytes[..bytes.len().min(offset.saturating_add(LONGEST_HEADER))], offset);
    let id = ObjectId { number: lexer.next()?.index()?, generation: lexer.next()?.index()? };
    let Token::Keyword([b'o', b'b', b'j', glued @ ..]) = lexer.next()? else { return None };
    Some((id, lexer.position - glued.len()))
}

/// The object whose header is at `offset`.
pub fn indirect(bytes: &[u8], offset: usize, security: Option<&Security>, budget: &Budget) -> Option<Object> {
    let (id, start) = header(bytes, offset)?;
    let mut lexer = Lexer::new(bytes, start);
    let object = parse(&mut lexer, security.map(|security| (security, id)), budget)?;
    let padding = lexer.rest().iter().take(LONGEST_HEADER).take_while(|byte| byte.is_ascii_whitespace()).count();
    let Some(after) = lexer.rest()[padding..].strip_prefix(b"stream") else { return Some(object) };
    let data = match after {
        [b' ', b'\r', b'\n', data @ ..] | [b' ' | b'\r', b'\n', data @ ..] | [b'\n' | b'\r', data @ ..] => data,
        _ => after,
    };
    Some(Object::Stream(Rc::new(Stream { id, dict: object, start: bytes.len() - data.len() })))
}

/// The next object, with its strings as they are written.
pub fn direct(lexer: &mut Lexer, budget: &Budget) -> Option<Object> {
    parse(lexer, None, budget)
}

fn parse(lexer: &mut Lexer, security: Option<(&Security, ObjectId)>, budget: &Budget) -> Option<Object> {
    let mut open: Vec<Vec<Object>> = Vec::new();
    loop {
        let start = lexer.position;
        let token = lexer.next();
        let cost = VALUE_BYTES + lexer.position - start;
        budget.work.spend(cost - VALUE_BYTES / 2)?;
        budget.objects.spend(cost)?;
        let value = match token? {
            Token::ArrayStart | Token::DictStart if open.len() == MOST_DEPTH => return None,
            Token::ArrayStart | Token::DictStart => {
                open.push(Vec::new());
                continue;
            }
            Token::ArrayEnd => Object::Array(open.pop()?.into()),
            Token::DictEnd => dictionary(open.pop()?),
            Token::Number(number) => Object::Number(number),
            Token::Name(raw) => Object::Name(unescape_name(raw).into()),
            Token::Keyword(b"R") => {
                let items = open.last_mut()?;
                items.pop();
                items.pop().and_then(|number| number.index()).map_or(Object::Null, Object::Reference)
            }
            Token::Keyword(b"true") => Object::Bool(true),
            Token::Keyword(b"false") => Object::Bool(false),
            // A dictionary that was never closed still says something.
            Token::Keyword(b"endobj") => return open.into_iter().next().map(dictionary),
            Token::Keyword(_) => Object::Null,
            string @ (Token::Literal(_) | Token::Hex(_)) => match security {
                Some((security, id)) => {
                    budget.work.spend(Security::KEY_WORK)?;
                    Object::String(security.decrypt_string(id, &string.string()?).into())
                }
                None => Object::String(string.string()?.into()),
            },
        };
        match open.last_mut() {
            Some(items) => items.push(value),
            None => return Some(as_reference(&value, lexer).unwrap_or(value)),
        }
    }
}

/// A whole object may be a reference, which starts like a number.
fn as_reference(first: &Object, lexer: &Lexer) -> Option<Object> {
    let number = first.index()?;
    let rest = lexer.rest();
    let mut ahead = Lexer::new(&rest[..rest.len().min(LONGEST_HEADER)], 0);
    ahead.next()?.index()?;
    (ahead.next()? == Token::Keyword(b"R")).then_some(Object::Reference(number))
}

fn dictionary(items: Vec<Object>) -> Object {
    let mut entries = Vec::with_capacity(items.len() / 2);
    let mut items = items.into_iter();
    while let Some(item) = items.next() {
        if let Object::Name(key) = item {
            entries.push((key, items.next().unwrap_or_default()));
        }
    }
    Object::dict(entries)
}
