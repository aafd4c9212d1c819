//! The insides that the trainer and the fuzz targets need. Nothing here is promised to stay.

pub use crate::testing::fuzzing;

/// For `tests/extraction`.
pub mod extraction {
    pub use crate::read::Mode;
    pub use crate::read::html::{dom, layout, metadata, read_html, select};
    pub use crate::url::Url;
}
