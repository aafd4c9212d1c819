//! HTML source to a tree, as browsers build it wherever that changes the text.

mod attributes;
mod build;
mod entities;
mod open;
mod scan;
mod tag;
mod tokenize;
mod tree;

pub use attributes::Attributes;
pub use build::{parse, parse_xhtml};
pub use entities::{decode_attribute, decode_text};
pub use tag::Tag;
pub use tokenize::{Token, Tokenizer};
pub use tree::{Dom, NodeId, ROOT, Step};
