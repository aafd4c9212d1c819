//! Base64 (RFC 4648).

const URL_ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// base64url without padding.
pub fn encode_url(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len().div_ceil(3) * 4);
    for chunk in bytes.chunks(3) {
        let group = chunk.iter().fold(0, |group, &byte| group << 8 | usize::from(byte)) << (8 * (3 - chunk.len()));
        text.extend((0..=chunk.len()).map(|index| char::from(URL_ALPHABET[group >> (18 - 6 * index) & 63])));
    }
    text
}

/// The standard alphabet, with padding.
pub fn encode_standard(bytes: &[u8]) -> String {
    encode_url(bytes).replace('-', "+").replace('_', "/") + &"=".repeat((3 - bytes.len() % 3) % 3)
}

/// Reads only what [`encode_url`] writes, so that no changed character gives the same bytes.
pub fn decode_url(text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(text.len());
    let mut pending = 0;
    let mut bits = 0;
    for symbol in text.bytes() {
        pending = pending << 6 | URL_ALPHABET.iter().position(|&known| known == symbol)?;
        bits += 6;
        if bits >= 8 {
            bits -= 8;
            bytes.push((pending >> bits) as u8);
            pending &= (1 << bits) - 1;
        }
    }
    (bits < 6 && pending == 0).then_some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rfc_4648_vectors_encode_and_decode() {
        for (plain, encoded) in [("", ""), ("f", "Zg=="), ("fo", "Zm8="), ("foo", "Zm9v"), ("foobar", "Zm9vYmFy")] {
            assert_eq!(encode_standard(plain.as_bytes()), encoded);
            assert_eq!(decode_url(encoded.trim_end_matches('=')).unwrap(), plain.as_bytes());
        }
        assert_eq!((encode_url(&[0xfb, 0xff]), encode_standard(&[0xfb, 0xff])), ("-_8".into(), "+/8=".into()));
    }

    #[test]
    fn other_spellings_are_refused() {
        for text in ["Zh", "Zg==", "A", "+/8", "Z g"] {
            assert_eq!(decode_url(text), None, "{text}");
        }
    }
}
