//! JSON Pointers (RFC 6901).

use std::ops::Range;

use super::walk::{Type, members, root_start};
use crate::document::nearest::Nearest;
use crate::document::offsets::shortened;
use crate::document::visible::one_line;

/// Each step reads its value again, so the steps are bounded. serde_json parses no deeper.
const MOST_STEPS: usize = 128;
/// A longer key is shown cut.
const LONGEST_KEY: usize = 200;
/// A miss compares no more keys.
const MOST_COMPARED_KEYS: usize = 100_000;

/// The value that a pointer leads to.
#[derive(Debug)]
pub struct Found {
    pub range: Range<usize>,
    pub pointer: String,
    /// More than 1 if a key on the way is repeated. The last counts, as it does for most parsers.
    pub copies: usize,
}

/// `parent` and one more step, on one line.
pub fn child(parent: &str, name: &str) -> String {
    let mut name = shortened(name, LONGEST_KEY);
    if name.contains(char::is_control) {
        name = one_line(name.into(), LONGEST_KEY);
    }
    format!("{parent}/{}", name.replace('~', "~0").replace('/', "~1"))
}

/// Follows `pointer`, whose first slash may be missing. The error holds the nearest pointers that exist.
pub fn resolve(text: &str, pointer: &str) -> Result<Found, Vec<String>> {
    let mut found = Found { range: root_start(text)..text.len(), pointer: String::new(), copies: 1 };
    for (count, step) in pointer.strip_prefix('/').unwrap_or(pointer).split('/').enumerate() {
        let name = step.replace("~1", "/").replace("~0", "~");
        let index = name.parse::<usize>().ok().filter(|index| index.to_string() == name);
        let mut last = None;
        let mut copies = 0;
        for member in members(text, found.range.start) {
            if member.key.is_none() && Some(member.index) == index {
                last = Some(member.value);
                break;
            }
            if member.key.is_some() && member.name() == name {
                last = Some(member.value);
                copies += 1;
            }
        }
        match last {
            Some(range) if count < MOST_STEPS => found.range = range,
            // By the standard `/` is the empty key, but where there is none its writer means the root.
            None if pointer == "/" => break,
            _ => return Err(nearest(text, &found, &name)),
        }
        found.pointer = child(&found.pointer, &name);
        found.copies = found.copies.max(copies);
    }
    Ok(found)
}

/// The keys of `parent` that are most like `name`, the two ends of an array, or else `parent` itself.
fn nearest(text: &str, parent: &Found, name: &str) -> Vec<String> {
    let members = members(text, parent.range.start);
    let mut names: Vec<String> = if Type::of(&text[parent.range.clone()]) == Type::Array {
        members.last().into_iter().flat_map(|last| [0, last.index]).map(|index| index.to_string()).collect()
    } else {
        let mut nearest = Nearest::to(name);
        members.take(MOST_COMPARED_KEYS).for_each(|member| nearest.offer([&*member.name()], member.clone()));
        nearest.finish().map(|member| member.name().into_owned()).collect()
    };
    names.dedup();
    if names.is_empty() && !parent.pointer.is_empty() {
        return vec![parent.pointer.clone()];
    }
    names.iter().map(|name| child(&parent.pointer, name)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value<'a>(text: &'a str, pointer: &str) -> Result<&'a str, Vec<String>> {
        resolve(text, pointer).map(|found| &text[found.range])
    }

    #[test]
    fn the_examples_of_rfc_6901_resolve() {
        let text = r#"{"foo": ["bar", "baz"], "": 0, "a/b": 1, "c%d": 2, "e^f": 3, "g|h": 4, "i\\j": 5, "k\"l": 6,
            " ": 7, "m~n": 8}"#;
        assert_eq!(value(text, "/foo"), Ok(r#"["bar", "baz"]"#));
        assert_eq!(value(text, "/foo/0"), Ok(r#""bar""#));
        for (number, pointer) in
            ["/", "/a~1b", "/c%d", "/e^f", "/g|h", "/i\\j", "/k\"l", "/ ", "/m~0n"].iter().enumerate()
        {
            assert_eq!(value(text, pointer).unwrap(), number.to_string());
        }
    }

    #[test]
    fn a_miss_names_what_exists() {
        let text = r#"{"alpha": 1, "items": [1, 2, 3]}"#;
        assert_eq!(value(text, "/item").unwrap_err(), ["/items", "/alpha"]);
        assert_eq!(value(text, "/items/3").unwrap_err(), ["/items/0", "/items/2"]);
        assert_eq!(value(text, "/items/01").unwrap_err(), ["/items/0", "/items/2"]);
        assert_eq!(value(text, "/alpha/x").unwrap_err(), ["/alpha"]);
    }

    #[test]
    fn broken_text_gives_what_it_has() {
        assert_eq!(value(r#"{"a": [1, {"b": 2}, {"c": "cu"#, "/a/1/b"), Ok("2"));
        assert_eq!(value("// note\n{a: NaN, /* ] */ \"b\": [1,],}", "/b/0"), Ok("1"));
        assert_eq!(resolve(r#"{"a": 1, "\u0061": 2}"#, "/a").map(|found| (found.range, found.copies)), Ok((19..20, 2)));
    }
}
