//! The insides that the trainer and the fuzz targets need. Nothing here is promised to stay.

pub use crate::testing::fuzzing;

/// For `tests/extraction`.
pub mod extraction {
    pub use crate::read::html::{dom, layout, metadata, select};
    pub use crate::read::{Mode, read_html};
    pub use crate::url::Url;
}
