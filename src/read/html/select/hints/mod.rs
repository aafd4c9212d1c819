//! What an element's tag, class, id and role suggest that it is. Authors name these in English in most languages.

mod classes;
mod reader;
mod set;
mod text_parts;
mod vocabulary;
mod words;

pub use reader::{Reader, of_element};
pub use set::{Hint, Hints};
pub use words::of_words;
