//! Random numbers and X25519 for a handshake that must not wait for AWS-LC's generator.
//!
//! rustls's `ring` feature would give both, but with two providers on, rustls panics in any program that depends on this
//! crate and names none.

use std::fs::File;
use std::io::Read;

use ed25519_compact::x25519::{PublicKey, SecretKey};
use rustls::crypto::{ActiveKeyExchange, GetRandomFailed, SecureRandom, SharedSecret, SupportedKxGroup, aws_lc_rs};
use rustls::{Error, NamedGroup, PeerMisbehaved};

/// The kernel's generator. Where there is no device for it, AWS-LC is seeded after all.
#[derive(Debug)]
pub struct SystemRandom;

impl SecureRandom for SystemRandom {
    fn fill(&self, bytes: &mut [u8]) -> Result<(), GetRandomFailed> {
        // On Windows that path could be anybody's file.
        if cfg!(unix) && File::open("/dev/urandom").and_then(|mut device| device.read_exact(bytes)).is_ok() {
            return Ok(());
        }
        aws_lc_rs::default_provider().secure_random.fill(bytes)
    }
}

#[derive(Debug)]
pub struct X25519;

impl SupportedKxGroup for X25519 {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        let mut secret = SecretKey::new([0; SecretKey::BYTES]);
        SystemRandom.fill(&mut secret[..])?;
        let public = secret.recover_public_key().map_err(|_| Error::FailedToGetRandomBytes)?;
        Ok(Box::new(EphemeralKey { secret, public }))
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::X25519
    }
}

struct EphemeralKey {
    secret: SecretKey,
    public: PublicKey,
}

impl ActiveKeyExchange for EphemeralKey {
    /// A peer's key of low order is refused, as RFC 8446 asks in section 7.4.2.
    fn complete(self: Box<Self>, peer_key: &[u8]) -> Result<SharedSecret, Error> {
        let secret = PublicKey::from_slice(peer_key).and_then(|peer_key| peer_key.dh(&self.secret));
        secret.map(|secret| SharedSecret::from(&secret[..])).map_err(|_| PeerMisbehaved::InvalidKeyShare.into())
    }

    fn pub_key(&self) -> &[u8] {
        &self.public[..]
    }

    fn group(&self) -> NamedGroup {
        NamedGroup::X25519
    }
}

#[cfg(test)]
mod tests {
    use rustls::crypto::aws_lc_rs::kx_group;

    use super::*;

    #[test]
    fn it_agrees_with_aws_lc_and_never_repeats_a_key() {
        let ours = X25519.start().unwrap();
        assert_ne!(ours.pub_key(), X25519.start().unwrap().pub_key());
        let theirs = kx_group::X25519.start_and_complete(ours.pub_key()).unwrap();
        assert_eq!(ours.complete(&theirs.pub_key).unwrap().secret_bytes(), theirs.secret.secret_bytes());
    }

    #[test]
    fn a_short_key_or_one_of_low_order_is_refused() {
        let one: [u8; 32] = std::array::from_fn(|index| u8::from(index == 0));
        for peer_key in [&[9; 31][..], &[0; 32], &one] {
            assert!(X25519.start().unwrap().complete(peer_key).is_err(), "{peer_key:?}");
        }
    }
}
