//! RC4. It is broken, and is here only to open the PDFs that were encrypted with it.

/// Encrypts or decrypts `data`.
pub fn rc4(key: &[u8], data: &mut [u8]) {
    let mut state: [u8; 256] = std::array::from_fn(|index| index as u8);
    let mut j = 0u8;
    for (i, &key_byte) in (0..256).zip(key.iter().cycle()) {
        j = j.wrapping_add(state[i]).wrapping_add(key_byte);
        state.swap(i, j.into());
    }
    let mut j = 0u8;
    for (count, byte) in data.iter_mut().enumerate() {
        let i = (count + 1) % 256;
        j = j.wrapping_add(state[i]);
        state.swap(i, j.into());
        *byte ^= state[usize::from(state[i].wrapping_add(state[usize::from(j)]))];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crypto::vectors::hex;

    #[test]
    fn the_first_rfc_6229_key_gives_its_stream() {
        let mut data = [0; 16];
        rc4(&[1, 2, 3, 4, 5], &mut data);
        assert_eq!(data[..], hex("b2396305f03dc027ccc3524a0a1118a8"));
    }
}
