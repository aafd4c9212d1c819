//! The CMaps that a file names but does not hold (clause 9.7.5.2). Their codes are CIDs, or those of a known charset.

use crate::read::charset::Charset;
use crate::read::pdf::file::{big_endian, find, utf16};

#[derive(Clone, Copy, PartialEq)]
pub enum Predefined {
    /// Two bytes, which are the CID.
    Identity,
    Utf8,
    Utf16,
    Utf32,
    ShiftJis,
    /// The two bytes of EUC-JP, without their high bits.
    Jis,
    /// One byte for ASCII and two for the rest, in the charset with this label.
    DoubleByte(&'static str),
    Unknown,
}

impl Predefined {
    pub fn named(name: &[u8]) -> Self {
        let has = |part: &str| find(name, part.as_bytes()).is_some();
        match name {
            _ if has("Identity") => Self::Identity,
            _ if has("UCS2") || has("UTF16") => Self::Utf16,
            _ if has("UTF8") => Self::Utf8,
            _ if has("UTF32") => Self::Utf32,
            _ if has("RKSJ") => Self::ShiftJis,
            _ if has("B5") => Self::DoubleByte("big5"),
            [b'G', b'B', ..] => Self::DoubleByte("gb18030"),
            [b'K', b'S', b'C', ..] => Self::DoubleByte("euc-kr"),
            b"EUC-H" | b"EUC-V" => Self::DoubleByte("euc-jp"),
            b"H" | b"V" => Self::Jis,
            _ => Self::Unknown,
        }
    }

    /// How many bytes the first code of `string` has.
    pub fn code_length(self, string: &[u8]) -> usize {
        match (self, string) {
            (Self::Utf32, _) | (Self::Utf16, [0xd8..=0xdb, ..]) => 4,
            (Self::Utf8, [lead, ..]) => lead.leading_ones().clamp(1, 4) as usize,
            (Self::ShiftJis, [0..=0x80 | 0xa0..=0xdf, ..]) | (Self::DoubleByte(_), [0..=0x80, ..]) => 1,
            (Self::DoubleByte("gb18030"), [_, b'0'..=b'9', ..]) => 4,
            _ => 2,
        }
    }

    pub fn text(self, code: &[u8]) -> Option<String> {
        let decode = |label, code: &[u8]| Some(Charset::from_label(label).ok()?.decode(code, false).text.into_owned());
        match self {
            Self::Identity | Self::Unknown => None,
            Self::Utf8 => str::from_utf8(code).ok().map(String::from),
            Self::Utf16 => Some(utf16(code).collect()),
            Self::Utf32 => char::from_u32(big_endian(code)).map(String::from),
            Self::ShiftJis => decode("shift_jis", code),
            Self::Jis => decode("euc-jp", &code.iter().map(|byte| byte | 0x80).collect::<Vec<_>>()),
            Self::DoubleByte(label) => decode(label, code),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_code_of_a_string_gives_its_text() {
        for (name, string, wanted) in [
            ("90ms-RKSJ-H", &b"\x82\xa0A"[..], "あ"),
            ("90ms-RKSJ-V", b"A\x82\xa0", "A"),
            ("H", b"\x24\x22", "あ"),
            ("GBK-EUC-H", b"\xd6\xd0\xce\xc4", "中"),
            ("ETen-B5-H", b"\xa4\xa4", "中"),
            ("KSCms-UHC-H", b"\xc7\xd1", "한"),
            ("UniJIS-UTF16-H", b"\xd8\x40\xdc\x0b\0A", "𠀋"),
        ] {
            let cmap = Predefined::named(name.as_bytes());
            assert_eq!(cmap.text(&string[..cmap.code_length(string)]).as_deref(), Some(wanted));
        }
    }
}
