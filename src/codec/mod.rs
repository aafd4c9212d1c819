//! Encodings and compression: bytes in, bytes out.

pub mod base64;
mod crc32;
pub mod gzip;
pub mod inflate;
pub mod link_header;
