//! A PDF file as a graph of objects (ISO 32000-2, clause 7): its syntax, cross-references, filters and encryption.

mod filters;
mod lexer;
mod lzw;
mod object;
mod object_stream;
mod open;
mod parser;
mod predictor;
mod scan;
mod security;
mod store;
mod text_string;
mod xref;

pub use filters::Ending;
pub use lexer::{Lexer, Token, find, is_space, unescape_name};
pub use object::Object;
pub use open::open;
pub use security::Locked;
pub use store::File;
pub use text_string::{text_string, utf16};
pub use xref::big_endian;
