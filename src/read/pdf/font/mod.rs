//! Fonts (clause 9): from the codes of a string to text and widths.

mod cache;
mod cff;
mod character;
mod cmap;
mod composite;
mod encoding;
mod face;
mod loaded;
mod names;
mod predefined;
mod simple;
mod truetype;
mod type1;

pub use cache::Fonts;
pub use character::{Character, plain_text};
pub use face::Style;
pub use loaded::Font;
