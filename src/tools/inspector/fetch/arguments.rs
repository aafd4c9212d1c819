//! The arguments that `asp_guarded_fetch` and `read_url` share.

use std::borrow::Cow;
use std::fmt;

use super::view::{Face, View};
use crate::document::visible::one_line;
use crate::fetch::Request;
use crate::mcp::{Arguments, ToolError};
use crate::read::{self, Links};

const NAMED_ARGUMENTS: usize = 8;
const LONGEST_NAME: usize = 40;

/// A limit of zero, which would give nothing.
#[derive(Debug)]
struct ZeroLimit(&'static str);

impl fmt::Display for ZeroLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the argument {} must be 1 or more", self.0)
    }
}

pub fn view(arguments: &Arguments, face: Face) -> Result<View, ToolError> {
    let is_set = |name| arguments.flag(name).map(Option::unwrap_or_default);
    let mut reading = read::Options::from(View::mode_for(is_set("raw")?, is_set("full")?));
    if arguments.flag("links")? == Some(false) {
        reading.links = Links::None;
    }
    reading.charset = words(arguments, "charset")?.map(|label| read::Charset::from_label(&label)).transpose()?;
    Ok(View {
        face,
        reading,
        section: words(arguments, "section")?,
        obeys_fragment: false,
        find: words(arguments, "find")?,
        outline: is_set("outline")?,
        start_index: arguments.count("start_index")?.unwrap_or(0),
        max_length: limit(arguments, "max_length")?,
        max_bytes: limit(arguments, "max_bytes")?,
    })
}

/// The origin that a call is for.
pub fn host(arguments: &Arguments) -> Option<String> {
    Some(Request::parse(arguments.required_text("url").ok()?).ok()?.url.origin_key())
}

/// Some models fill every argument, and give an empty text for those that they do not mean.
fn words(arguments: &Arguments, name: &'static str) -> Result<Option<String>, ToolError> {
    Ok(arguments.text_or_digits(name)?.filter(|text| !text.trim().is_empty()).map(Cow::into_owned))
}

fn limit(arguments: &Arguments, name: &'static str) -> Result<Option<usize>, ToolError> {
    match arguments.count(name)? {
        Some(0) => Err(ZeroLimit(name).into()),
        limit => Ok(limit),
    }
}

/// A model that passed `headers` must learn that they were not sent.
pub fn ignored(arguments: &Arguments) -> Option<String> {
    let unknown = arguments.undeclared();
    if unknown.is_empty() {
        return None;
    }
    let quoted = |name: &String| format!("`{}`", one_line(name.as_str().into(), LONGEST_NAME));
    let mut names: Vec<_> = unknown.iter().take(NAMED_ARGUMENTS).map(quoted).collect();
    if unknown.len() > NAMED_ARGUMENTS {
        names.push("and more".to_owned());
    }
    Some(format!("Ignored and not sent, as this tool has no such argument: {}.", names.join(", ")))
}
