//! Tests of whole files. Most are written here, with no cross-references, so the reader finds their objects by scanning.

mod damage;
mod fonts;
mod layout;
mod limits;
mod navigation;
mod producers;
mod support;
