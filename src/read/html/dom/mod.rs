//! HTML source to a tree, as browsers build it wherever that changes the text.

mod attribute_table;
mod attributes;
mod build;
mod entities;
mod name;
mod name_filter;
mod node;
mod stack;
mod tag;
mod tag_names;
mod tokenize;
mod tree;

pub use attributes::Attributes;
pub use build::{parse, parse_xhtml};
pub use entities::{decode_attribute, decode_text};
pub use node::{NodeId, ROOT};
pub use tag::Tag;
pub use tokenize::{Token, Tokenizer};
pub use tree::{Dom, LONGEST_WRAPPER, Step};
