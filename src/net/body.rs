//! The bytes of a body. One that came compressed can be kept that way, at about a sixth of its size.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use crate::codec::inflate;
use crate::util::spare::{self, Spare, Spares};

/// A larger body is kept as it is, which spares each new reading the time to unpack it.
const LARGEST_PACKED: usize = spare::LARGEST_BYTES - inflate::SLACK;

/// What bodies are decompressed into.
pub(super) static BUFFERS: Spares<Vec<u8>> = Spares::new(spare::LARGEST_BYTES);

/// Appends at most so many decompressed bytes.
pub(super) type Decoder = fn(&[u8], &mut Vec<u8>, usize) -> Result<(), inflate::Error>;

/// It dereferences to the decompressed bytes.
pub struct Body(Form);

enum Form {
    Plain(Vec<u8>),
    Packed { packed: Arc<Packed>, plain: OnceLock<Spare<Vec<u8>>> },
}

struct Packed {
    bytes: Box<[u8]>,
    decoder: Decoder,
    plain_length: usize,
}

impl Body {
    /// `plain` is all that `decoder` makes of `packed`.
    pub(super) fn decoded(plain: Spare<Vec<u8>>, packed: Vec<u8>, decoder: Decoder) -> Self {
        if plain.len() > LARGEST_PACKED || plain.len() <= packed.len() {
            return plain.into_owned().into();
        }
        let packed = Arc::new(Packed { bytes: packed.into(), decoder, plain_length: plain.len() });
        Self(Form::Packed { packed, plain: plain.into() })
    }

    /// Known without unpacking it.
    pub fn len(&self) -> usize {
        match &self.0 {
            Form::Plain(bytes) => bytes.len(),
            Form::Packed { packed, .. } => packed.plain_length,
        }
    }

    /// The same body, if it has a compressed form. The copy shares that, and unpacks it when it is first read.
    pub fn packed_copy(&self) -> Option<Self> {
        let Form::Packed { packed, .. } = &self.0 else { return None };
        Some(Self(Form::Packed { packed: Arc::clone(packed), plain: OnceLock::new() }))
    }

    /// The memory that it takes in its smallest form.
    pub fn least_bytes(&self) -> usize {
        match &self.0 {
            Form::Plain(bytes) => bytes.capacity(),
            Form::Packed { packed, .. } => packed.bytes.len(),
        }
    }

    pub(super) fn into_vec(self) -> Vec<u8> {
        match self.0 {
            Form::Plain(bytes) => bytes,
            Form::Packed { .. } => self.to_vec(),
        }
    }
}

impl Packed {
    fn unpack(&self) -> Spare<Vec<u8>> {
        let mut plain = BUFFERS.take();
        (self.decoder)(&self.bytes, &mut plain, self.plain_length).expect("these bytes were decompressed before");
        plain
    }
}

impl Default for Body {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl From<Vec<u8>> for Body {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Form::Plain(bytes))
    }
}

impl Deref for Body {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match &self.0 {
            Form::Plain(bytes) => bytes,
            Form::Packed { packed, plain } => plain.get_or_init(|| packed.unpack()),
        }
    }
}

/// Without the bytes, which can be megabytes.
impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.len())
    }
}
