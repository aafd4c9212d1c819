//! Encodings and compression: bytes in, bytes out.

pub mod base64;
pub mod gzip;
