//! Small helpers that know nothing of the product.

pub mod append;
pub mod blocking;
pub mod bounded;
pub mod budget;
pub mod cancel;
pub mod clock;
pub mod date;
pub mod heap;
pub mod key_table;
pub mod locks;
pub mod order;
pub mod saved_text;
pub mod scan;
pub mod spare;
