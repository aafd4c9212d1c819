//! Ed25519 keys (RFC 8032).

use super::provider::sha256;
use crate::codec::base64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey(ed25519_compact::PublicKey);

impl PublicKey {
    /// `None` unless `text` is 32 bytes in base64url.
    pub fn from_base64url(text: &str) -> Option<Self> {
        ed25519_compact::PublicKey::from_slice(&base64::decode_url(text)?).ok().map(Self)
    }

    pub fn to_base64url(self) -> String {
        base64::encode_url(&*self.0)
    }

    /// The RFC 7638 thumbprint of the key as a JWK.
    pub fn thumbprint(self) -> String {
        let jwk = format!(r#"{{"crv":"Ed25519","kty":"OKP","x":"{}"}}"#, self.to_base64url());
        base64::encode_url(&sha256(jwk.as_bytes()))
    }

    /// False too for a non-canonical S and for a key of small order, with which anyone could sign.
    pub fn verifies(self, message: &[u8], signature: &[u8]) -> bool {
        ed25519_compact::Signature::from_slice(signature)
            .is_ok_and(|signature| self.0.verify(message, &signature).is_ok())
    }
}

pub struct SigningKey(ed25519_compact::KeyPair);

impl SigningKey {
    pub fn from_seed(seed: [u8; 32]) -> Self {
        Self(ed25519_compact::KeyPair::from_seed(seed.into()))
    }

    pub fn public_key(&self) -> PublicKey {
        PublicKey(self.0.pk)
    }

    pub fn sign(&self, message: &[u8]) -> [u8; 64] {
        *self.0.sk.sign(message, None)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::crypto::vectors::hex;

    fn key(bytes: &[u8]) -> PublicKey {
        PublicKey::from_base64url(&base64::encode_url(bytes)).unwrap()
    }

    #[test]
    fn the_rfc_8032_vectors_sign_and_verify() {
        let vectors: Value = serde_json::from_str(include_str!("../../fixtures/vectors/rfc8032.json")).unwrap();
        for vector in vectors["vectors"].as_array().unwrap() {
            let [secret, public, message, signature] =
                ["secret", "public", "message", "signature"].map(|name| hex(vector[name].as_str().unwrap()));
            let signer = SigningKey::from_seed(secret.try_into().unwrap());
            assert_eq!((signer.public_key(), signer.sign(&message).to_vec()), (key(&public), signature.clone()));
            assert!(key(&public).verifies(&message, &signature));
            assert!(!key(&public).verifies(b"another message", &signature));
        }
    }

    #[test]
    fn s_plus_the_group_order_is_refused() {
        let signer = SigningKey::from_seed([7; 32]);
        let mut signature = signer.sign(b"message");
        let mut carry = 0;
        for (byte, order) in
            signature[32..].iter_mut().zip(hex("edd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000010"))
        {
            let sum = u16::from(*byte) + u16::from(order) + carry;
            *byte = sum as u8;
            carry = sum >> 8;
        }
        assert!(!signer.public_key().verifies(b"message", &signature));
    }

    #[test]
    fn a_small_order_key_is_refused() {
        // R is the base point and S is 1: under such a key, that satisfies the cofactored equation for any message.
        let forged = hex(&format!("58{}01{}", "66".repeat(31), "00".repeat(31)));
        for point in [
            "0100000000000000000000000000000000000000000000000000000000000000",
            "0000000000000000000000000000000000000000000000000000000000000000",
            "ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
            "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",
            "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",
        ] {
            assert!(!key(&hex(point)).verifies(b"anything", &forged), "{point}");
        }
    }
}
