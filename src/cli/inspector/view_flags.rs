//! The flags of `fetch` that say which part of a page to give, and in which form.

use crate::cli::exit::Failure;
use crate::cli::table::{Flag, Group, Invocation};
use crate::read::{self, Links, Mode};
use crate::tools::inspector::fetch::{Face, View};

const TEXT: Flag = Flag::switch("text", "Print the content alone, all of it");
const BYTES: Flag = Flag::switch("bytes", "Write one body as it came, decompressed; not to a terminal");
const FIND: Flag = Flag::with("find", "WORDS", "The passages that best answer these words, best first");
const SECTION: Flag =
    Flag::with("section", "NAME", "One part: an anchor, a heading, L10-L20, page=3-5 or a JSON Pointer");
const OUTLINE: Flag = Flag::switch("outline", "The headings, the shape of JSON, or the entries of a feed");
const RAW: Flag = Flag::switch("raw", "The decoded source, not Markdown");
const FULL: Flag = Flag::switch("full", "The whole page as Markdown, not just its main content");
const NO_LINKS: Flag = Flag::switch("no-links", "Drop the targets of links");
const CHARSET: Flag = Flag::with("charset", "LABEL", "Decode the body by this label, such as windows-1251");
const MAX_LENGTH: Flag = Flag::with("max-length", "N", "At most this many characters");
const START_INDEX: Flag = Flag::with("start-index", "N", "Start at this character");

pub const FLAGS: Group = Group {
    title: "Content options",
    flags: &[TEXT, BYTES, FIND, SECTION, OUTLINE, RAW, FULL, NO_LINKS, CHARSET, MAX_LENGTH, START_INDEX],
};

pub fn view(invocation: &Invocation) -> Result<View, Failure> {
    if invocation.has(BYTES) {
        return bytes_view(invocation);
    }
    let mut reading = read::Options::from(View::mode_for(invocation.has(RAW), invocation.has(FULL)));
    if invocation.has(NO_LINKS) {
        reading.links = Links::None;
    }
    reading.charset = invocation.one(CHARSET, read::Charset::from_label)?;
    Ok(View {
        face: if invocation.has(TEXT) { Face::Text } else { Face::Report },
        reading,
        section: words(invocation, SECTION)?,
        obeys_fragment: false,
        find: words(invocation, FIND)?,
        outline: invocation.has(OUTLINE),
        start_index: invocation.number(START_INDEX, 0..=usize::MAX)?.unwrap_or(0),
        max_length: invocation.number(MAX_LENGTH, 1..=usize::MAX)?,
        max_bytes: None,
    })
}

fn bytes_view(invocation: &Invocation) -> Result<View, Failure> {
    if let Some(other) = FLAGS.flags.iter().find(|flag| flag.name != BYTES.name && invocation.has(**flag)) {
        return Err(Failure::Usage(format!("--bytes gives the body untouched, so it cannot go with --{}", other.name)));
    }
    Ok(View { face: Face::Bytes, reading: Mode::Raw.into(), ..View::default() })
}

fn words(invocation: &Invocation, flag: Flag) -> Result<Option<String>, Failure> {
    invocation.one(flag, |text| if text.trim().is_empty() { Err("it is empty") } else { Ok(text.to_owned()) })
}
