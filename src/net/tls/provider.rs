//! The cryptography of a handshake.
//!
//! AWS-LC does all of it, with one exception. Unless it is built with the variable that `.cargo/config.toml` sets, it
//! seeds its generator by timing the CPU, which delays a process's first handshake by tens of milliseconds. No Cargo
//! feature turns that off, and `cargo install --git` ignores that file. Such a build takes its random numbers and key
//! exchange from *ring* for its first second. Certificates and ciphers are still AWS-LC's, so the same hosts verify.
//! That is the feature `quick-start`, which a program with its own use for rustls can turn off.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use rustls::crypto::{CryptoProvider, aws_lc_rs};

const SEEDS_SLOWLY: bool =
    !matches!(option_env!("AWS_LC_SYS_NO_JITTER_ENTROPY"), Some(value) if matches!(value.as_bytes(), b"1"));
/// A process that still makes handshakes after this long will hardly notice the seeding.
const QUICK_START: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyExchange {
    PostQuantum,
    /// It needs no seeding of AWS-LC.
    Classical,
}

impl KeyExchange {
    pub fn for_now() -> Self {
        static FIRST_HANDSHAKE: OnceLock<Instant> = OnceLock::new();
        if cfg!(feature = "quick-start")
            && SEEDS_SLOWLY
            && FIRST_HANDSHAKE.get_or_init(Instant::now).elapsed() < QUICK_START
        {
            Self::Classical
        } else {
            Self::PostQuantum
        }
    }

    /// The groups are in the browsers' order. With P-384 before X25519, as rustls has it, a host without post-quantum key
    /// exchange asks for P-384, which costs a round trip and milliseconds of arithmetic.
    pub fn provider(self) -> CryptoProvider {
        // The constant leaves *ring* out of a binary that never needs it.
        #[cfg(feature = "quick-start")]
        if SEEDS_SLOWLY && self == Self::Classical {
            use rustls::crypto::ring;
            use rustls::crypto::ring::kx_group::{SECP256R1, SECP384R1, X25519};
            #[expect(deprecated, reason = "for its lack of post-quantum groups; nothing else gives its generator")]
            let secure_random = ring::default_provider().secure_random;
            let kx_groups = vec![X25519, SECP256R1, SECP384R1];
            return CryptoProvider { kx_groups, secure_random, ..aws_lc_rs::default_provider() };
        }
        use aws_lc_rs::kx_group::{SECP256R1, SECP384R1, X25519, X25519MLKEM768};
        let kx_groups = vec![X25519MLKEM768, X25519, SECP256R1, SECP384R1];
        CryptoProvider { kx_groups, ..aws_lc_rs::default_provider() }
    }
}
