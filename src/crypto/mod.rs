//! Signatures, digests, ciphers and randomness.

mod aes;
mod ed25519;
mod md5;
mod provider;
mod rc4;
mod sha512;
#[cfg(test)]
mod vectors;

pub use aes::Aes;
pub use ed25519::{PublicKey, SigningKey};
pub use md5::md5;
pub use provider::{hmac_sha256, random, sha256};
pub use rc4::rc4;
pub use sha512::{sha384, sha512};
