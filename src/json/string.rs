//! A text as a JSON string, in the one spelling that RFC 8785 allows.

use crate::util::scan;

/// Gives the string to `write` piece by piece. It copies whole runs, so it also suits the text of a page.
pub fn write_string(text: &str, mut write: impl FnMut(&str)) {
    write("\"");
    let mut rest = text;
    loop {
        let end = scan::find(rest.as_bytes(), 0, |byte| (byte < b' ') | (byte == b'"') | (byte == b'\\'));
        write(&rest[..end]);
        match rest.as_bytes().get(end) {
            None => return write("\""),
            Some(b'"') => write("\\\""),
            Some(b'\\') => write("\\\\"),
            Some(b'\n') => write("\\n"),
            Some(b'\t') => write("\\t"),
            Some(b'\r') => write("\\r"),
            Some(8) => write("\\b"),
            Some(12) => write("\\f"),
            Some(control) => write(&format!("\\u{control:04x}")),
        }
        rest = &rest[end + 1..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_is_written_as_serde_json_writes_it() {
        let text: String = ('\0'..='\u{2100}').chain(['😀', '"', '"', '\\']).collect();
        let mut written = String::new();
        write_string(&text, |part| written.push_str(part));
        assert_eq!(written, serde_json::to_string(&text).unwrap());
    }
}
