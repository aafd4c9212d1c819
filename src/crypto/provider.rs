//! Digests, HMAC and randomness from the provider that TLS already links.

use std::io;

use rustls::Tls13CipherSuite;
use rustls::crypto::aws_lc_rs::{cipher_suite, default_provider};
use rustls::crypto::tls13::OkmBlock;

pub fn sha256(message: &[u8]) -> [u8; 32] {
    let digest = sha256_suite().common.hash_provider.hash(message);
    std::array::from_fn(|index| digest.as_ref()[index])
}

pub fn hmac_sha256(key: &[u8; 32], message: &[u8]) -> [u8; 32] {
    let tag = sha256_suite().hkdf_provider.hmac_sign(&OkmBlock::new(key), message);
    std::array::from_fn(|index| tag.as_ref()[index])
}

pub fn random<const N: usize>() -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    default_provider().secure_random.fill(&mut bytes).map_err(|_| io::Error::other("the system gave no randomness"))?;
    Ok(bytes)
}

fn sha256_suite() -> &'static Tls13CipherSuite {
    cipher_suite::TLS13_AES_128_GCM_SHA256.tls13().expect("a TLS 1.3 suite by its name")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crypto::vectors::hex;

    #[test]
    fn hmac_gives_case_1_of_rfc_4231() {
        // HMAC pads a short key with zeros.
        let key = std::array::from_fn(|index| if index < 20 { 0x0b } else { 0 });
        let expected = hex("b0344c61d8db38535ca8afceaf0bf12b881dc200c9833da726e9376c2e32cff7");
        assert_eq!(hmac_sha256(&key, b"Hi There").to_vec(), expected);
    }
}
