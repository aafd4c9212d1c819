//! The cryptography of a handshake.
//!
//! AWS-LC does all of it, with one exception. Unless it is built with the variable that `.cargo/config.toml` sets, it
//! seeds its generator by timing the CPU, which delays a process's first handshake by tens of milliseconds. No Cargo
//! feature turns that off, and `cargo install --git` ignores that file. Such a build takes its random numbers and
//! X25519 from [`unseeded`] for its first second. Certificates and ciphers are still AWS-LC's, so the same hosts verify.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use rustls::crypto::{CryptoProvider, aws_lc_rs};

use super::unseeded;

const SEEDS_SLOWLY: bool =
    !matches!(option_env!("AWS_LC_SYS_NO_JITTER_ENTROPY"), Some(value) if matches!(value.as_bytes(), b"1"));
/// A process that still makes handshakes after this long will hardly notice the seeding.
const QUICK_START: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyExchange {
    PostQuantum,
    /// It needs no seeding of AWS-LC, unless the host lacks X25519.
    Classical,
}

impl KeyExchange {
    pub fn for_now() -> Self {
        static FIRST_HANDSHAKE: OnceLock<Instant> = OnceLock::new();
        if SEEDS_SLOWLY && FIRST_HANDSHAKE.get_or_init(Instant::now).elapsed() < QUICK_START {
            Self::Classical
        } else {
            Self::PostQuantum
        }
    }

    /// The groups are in the browsers' order. With P-384 before X25519, as rustls has it, a host without post-quantum key
    /// exchange asks for P-384, which costs a round trip and milliseconds of arithmetic.
    pub fn provider(self) -> CryptoProvider {
        use aws_lc_rs::kx_group::{SECP256R1, SECP384R1, X25519, X25519MLKEM768};
        let usual = aws_lc_rs::default_provider();
        match self {
            Self::PostQuantum => {
                CryptoProvider { kx_groups: vec![X25519MLKEM768, X25519, SECP256R1, SECP384R1], ..usual }
            }
            Self::Classical => CryptoProvider {
                kx_groups: vec![&unseeded::X25519, SECP256R1, SECP384R1],
                secure_random: &unseeded::SystemRandom,
                ..usual
            },
        }
    }
}
