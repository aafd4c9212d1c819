//! AES (FIPS 197) in CBC mode, which TLS's provider does not offer.
//!
//! It is not constant-time. It only opens PDFs whose password is empty, so it handles no secret.

type Block = [u8; 16];

static SBOX: [u8; 256] = {
    // 3 generates the field, so the inverse of its nth power is its (255 - n)th.
    let mut powers = [1; 256];
    let mut n = 1;
    while n < 256 {
        powers[n] = powers[n - 1] ^ double(powers[n - 1]);
        n += 1;
    }
    let mut sbox = [0x63; 256];
    while n > 0 {
        n -= 1;
        let x = powers[255 - n];
        sbox[powers[n] as usize] = x ^ x.rotate_left(1) ^ x.rotate_left(2) ^ x.rotate_left(3) ^ x.rotate_left(4) ^ 0x63;
    }
    sbox
};

static INVERSE_SBOX: [u8; 256] = {
    let mut inverse = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        inverse[SBOX[byte] as usize] = byte as u8;
        byte += 1;
    }
    inverse
};

pub struct Aes {
    round_keys: Vec<Block>,
}

impl Aes {
    /// `None` unless the key has 16 or 32 bytes.
    pub fn new(key: &[u8]) -> Option<Self> {
        if !matches!(key.len(), 16 | 32) {
            return None;
        }
        let mut words = key.as_chunks::<4>().0.to_vec();
        let key_words = words.len();
        let mut constant = 1;
        for index in key_words..4 * (key_words + 7) {
            let mut word = words[index - 1];
            if index % 4 == 0 {
                word = word.map(|byte| SBOX[usize::from(byte)]);
            }
            if index % key_words == 0 {
                word.rotate_left(1);
                word[0] ^= constant;
                constant = double(constant);
            }
            words.push(xor(word, words[index - key_words]));
        }
        Some(Self { round_keys: words.as_flattened().as_chunks().0.to_vec() })
    }

    /// Encrypts the whole blocks of `data`, and adds no padding.
    pub fn encrypt_cbc(&self, mut previous: Block, data: &mut [u8]) {
        for block in data.as_chunks_mut().0 {
            *block = self.encrypt(xor(*block, previous));
            previous = *block;
        }
    }

    /// Decrypts the whole blocks of `data`, and removes no padding.
    pub fn decrypt_cbc(&self, mut previous: Block, data: &mut [u8]) {
        for block in data.as_chunks_mut().0 {
            let encrypted = *block;
            *block = xor(self.decrypt(encrypted), previous);
            previous = encrypted;
        }
    }

    fn encrypt(&self, block: Block) -> Block {
        let last = self.round_keys.len() - 1;
        let mut state = xor(block, self.round_keys[0]);
        for round in 1..=last {
            // Taking every fifth byte shifts the rows.
            state = std::array::from_fn(|index| SBOX[usize::from(state[index * 5 % 16])]);
            if round < last {
                mix_columns(&mut state);
            }
            state = xor(state, self.round_keys[round]);
        }
        state
    }

    fn decrypt(&self, block: Block) -> Block {
        let last = self.round_keys.len() - 1;
        let mut state = xor(block, self.round_keys[last]);
        for round in (0..last).rev() {
            state = std::array::from_fn(|index| INVERSE_SBOX[usize::from(state[index * 13 % 16])]);
            state = xor(state, self.round_keys[round]);
            if round > 0 {
                unmix_columns(&mut state);
            }
        }
        state
    }
}

fn mix_columns(state: &mut Block) {
    for column in state.as_chunks_mut::<4>().0 {
        let old = *column;
        let all = old[0] ^ old[1] ^ old[2] ^ old[3];
        *column = std::array::from_fn(|row| old[row] ^ all ^ double(old[row] ^ old[(row + 1) % 4]));
    }
}

/// The inverse matrix is the forward one times a sparse one.
fn unmix_columns(state: &mut Block) {
    for column in state.as_chunks_mut::<4>().0 {
        let even = double(double(column[0] ^ column[2]));
        let odd = double(double(column[1] ^ column[3]));
        *column = xor(*column, [even, odd, even, odd]);
    }
    mix_columns(state);
}

/// Multiplies by 2 in AES's field.
const fn double(byte: u8) -> u8 {
    (byte << 1) ^ ((byte >> 7) * 0x1b)
}

fn xor<const N: usize>(a: [u8; N], b: [u8; N]) -> [u8; N] {
    std::array::from_fn(|index| a[index] ^ b[index])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crypto::vectors::hex;

    #[test]
    fn the_sp_800_38a_vectors_encrypt_and_decrypt() {
        let plain = hex("6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51");
        let iv = std::array::from_fn(|index| index as u8);
        for (key, encrypted) in [
            ("2b7e151628aed2a6abf7158809cf4f3c", "7649abac8119b246cee98e9b12e9197d5086cb9b507219ee95db113a917678b2"),
            (
                "603deb1015ca71be2b73aef0857d77811f352c073b6108d72d9810a30914dff4",
                "f58c4c04d6e5f1ba779eabfb5f7bfbd69cfc4e967edb808d679f777bc6702c7d",
            ),
        ] {
            let aes = Aes::new(&hex(key)).unwrap();
            let mut data = plain.clone();
            aes.encrypt_cbc(iv, &mut data);
            assert_eq!(data, hex(encrypted));
            aes.decrypt_cbc(iv, &mut data);
            assert_eq!(data, plain);
        }
    }
}
