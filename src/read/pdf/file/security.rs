//! The standard security handler (clause 7.6), for files that open with an empty password.

use super::object::{Object, ObjectId};
use crate::crypto::{Aes, md5, rc4, sha256, sha384, sha512};

/// What an empty password is padded to.
const PADDING: [u8; 32] = [
    0x28, 0xbf, 0x4e, 0x5e, 0x4e, 0x75, 0x8a, 0x41, 0x64, 0x00, 0x4e, 0x56, 0xff, 0xfa, 0x01, 0x08, 0x2e, 0x2e, 0x00,
    0xb6, 0xd0, 0x68, 0x3e, 0x80, 0x2f, 0x0c, 0xa9, 0xfe, 0x64, 0x53, 0x69, 0x7a,
];

/// The file needs a password, a certificate or a vendor's plug-in.
#[derive(Debug)]
pub struct Locked;

#[derive(Clone, Copy, PartialEq)]
enum Cipher {
    None,
    Rc4,
    Aes128,
    Aes256,
}

pub struct Security {
    key: Vec<u8>,
    strings: Cipher,
    streams: Cipher,
}

impl Security {
    /// What it costs to derive one object's key and set up its cipher.
    pub const KEY_WORK: usize = 512;

    /// `get` gives a dictionary's value, resolved.
    pub fn new(encrypt: &Object, file_id: &[u8], get: impl Fn(&Object, &[u8]) -> Object) -> Result<Self, Locked> {
        let field = |key: &str| get(encrypt, key.as_bytes());
        if field("Filter").name() != b"Standard" {
            return Err(Locked);
        }
        let version = field("V").index().unwrap_or(0);
        let revision = field("R").index().ok_or(Locked)?;
        let cipher = |key| match get(&get(&field("CF"), field(key).name()), b"CFM").name() {
            _ if version < 4 => Cipher::Rc4,
            b"V2" => Cipher::Rc4,
            b"AESV2" => Cipher::Aes128,
            b"AESV3" => Cipher::Aes256,
            _ => Cipher::None,
        };
        let strings = cipher("StrF");
        let streams = cipher("StmF");
        let key = match revision {
            // Only the attachments are encrypted.
            _ if strings == Cipher::None && streams == Cipher::None => Some(Vec::new()),
            2..=4 => md5_key(version, revision, file_id, field),
            5 | 6 => sha_key(revision, field("U").string(), field("UE").string()),
            _ => None,
        };
        Ok(Self { key: key.ok_or(Locked)?, strings, streams })
    }

    /// Whether the key is derived from the file's identifier.
    pub fn needs_file_id(encrypt: &Object) -> bool {
        matches!(encrypt.raw("R").index(), Some(2..=4))
    }

    pub fn decrypt_string(&self, id: ObjectId, data: &[u8]) -> Vec<u8> {
        self.decrypt(self.strings, id, data).unwrap_or_default()
    }

    pub fn decrypt_stream(&self, id: ObjectId, data: &[u8]) -> Vec<u8> {
        self.decrypt(self.streams, id, data).unwrap_or_default()
    }

    fn decrypt(&self, cipher: Cipher, id: ObjectId, data: &[u8]) -> Option<Vec<u8>> {
        match cipher {
            Cipher::None => Some(data.to_vec()),
            Cipher::Rc4 => {
                let mut plain = data.to_vec();
                rc4(&self.object_key(id, b""), &mut plain);
                Some(plain)
            }
            Cipher::Aes128 => decrypt_aes(&self.object_key(id, b"sAlT"), data),
            Cipher::Aes256 => decrypt_aes(&self.key, data),
        }
    }

    /// Algorithm 1.
    fn object_key(&self, id: ObjectId, salt: &[u8]) -> Vec<u8> {
        let seed = [&self.key, &id.number.to_le_bytes()[..3], &id.generation.to_le_bytes()[..2], salt].concat();
        md5(&seed)[..(self.key.len() + 5).min(16)].to_vec()
    }
}

fn decrypt_aes(key: &[u8], data: &[u8]) -> Option<Vec<u8>> {
    let (&iv, blocks) = data.split_first_chunk()?;
    let mut plain = blocks[..blocks.len() / 16 * 16].to_vec();
    Aes::new(key)?.decrypt_cbc(iv, &mut plain);
    if let Some(&padding @ 1..=16) = plain.last() {
        plain.truncate(plain.len() - usize::from(padding));
    }
    Some(plain)
}

/// Algorithms 2 and 6. `None` if the empty password is not the user's.
fn md5_key(version: u32, revision: u32, file_id: &[u8], field: impl Fn(&str) -> Object) -> Option<Vec<u8>> {
    let length = match (version, field("Length").index()) {
        (4, _) => 16,
        (2 | 3, Some(bits @ 40..=128)) => bits as usize / 8,
        (2 | 3, Some(bytes @ 5..=16)) => bytes as usize,
        _ => 5,
    };
    let permissions = field("P").integer()? as u32;
    let mut seed = [&PADDING, field("O").string().get(..32)?, &permissions.to_le_bytes(), file_id].concat();
    if revision >= 4 && field("EncryptMetadata") == Object::Bool(false) {
        seed.extend([0xff; 4]);
    }
    let mut digest = md5(&seed);
    if revision >= 3 {
        for _ in 0..50 {
            digest = md5(&digest[..length]);
        }
    }
    let key = &digest[..length];

    let mut proof = if revision == 2 { PADDING.to_vec() } else { md5(&[&PADDING, file_id].concat()).to_vec() };
    for round in 0..if revision == 2 { 1 } else { 20 } {
        let round_key: Vec<u8> = key.iter().map(|byte| byte ^ round).collect();
        rc4(&round_key, &mut proof);
    }
    field("U").string().starts_with(&proof).then(|| key.to_vec())
}

/// Algorithms 2.A and 11. `user` is a hash, the salt of that hash, and the salt of the key that wraps the file's.
fn sha_key(revision: u32, user: &[u8], wrapped_key: &[u8]) -> Option<Vec<u8>> {
    let hash = |salt| if revision == 5 { Some(sha256(salt)) } else { hardened_hash(salt) };
    if !user.starts_with(&hash(user.get(32..40)?)?) {
        return None;
    }
    let mut key = wrapped_key.get(..32)?.to_vec();
    Aes::new(&hash(user.get(40..48)?)?)?.decrypt_cbc([0; 16], &mut key);
    Some(key)
}

/// Algorithm 2.B. It ends within 287 rounds, since a byte is at most 255.
fn hardened_hash(salt: &[u8]) -> Option<[u8; 32]> {
    let mut digest = sha256(salt).to_vec();
    for round in 1.. {
        let mut data = digest.repeat(64);
        Aes::new(&digest[..16])?.encrypt_cbc(*digest[16..].first_chunk()?, &mut data);
        digest = match data[..16].iter().map(|&byte| u32::from(byte)).sum::<u32>() % 3 {
            0 => sha256(&data).to_vec(),
            1 => sha384(&data).to_vec(),
            _ => sha512(&data).to_vec(),
        };
        if round >= 64 && u32::from(*data.last()?) + 32 <= round {
            break;
        }
    }
    digest.first_chunk().copied()
}
