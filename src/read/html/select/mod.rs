//! Finds the main content.
//!
//! ```text
//! blocks → regions → stats → features → model (two passes) → rules → nodes
//! ```
//!
//! The page is cut into [`blocks`] of text, which a tree of [`regions`] groups. A small [`model`] scores each block from
//! its [`features`], and tells an article from a thread or a listing. It then scores the blocks again, knowing the genre
//! and where the first pass put the content: that is how an article's one body is told from the comments and teasers
//! around it. [`rules`] turn the scores into a choice that leaves no list,
//! thread, manual or small page broken.
//!
//! `tests/extraction/train.py` trains the model, measures each rule, and explains the choice for any page.

mod blocks;
mod boilerplate;
mod extractor;
mod features;
pub mod generator;
mod hints;
#[cfg(any(test, feature = "internal"))]
pub mod inspect;
mod measure;
mod model;
mod nodes;
mod omissions;
mod regions;
mod rules;
mod scores;
mod series;
mod stats;
mod totals;

pub use extractor::{Extractor, MOST_BLOCKS, main_content};
