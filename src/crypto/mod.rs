//! Signatures, digests and randomness.

mod ed25519;
mod provider;
#[cfg(test)]
mod vectors;

pub use ed25519::{PublicKey, SigningKey};
pub use provider::{hmac_sha256, random};
