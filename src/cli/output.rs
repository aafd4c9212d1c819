//! Writing to stdout and stderr. On a terminal, no control character from a host gets through.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

use serde_json::Value;

use super::exit::{CommandResult, Exit};
use super::indent::indent;
use crate::json;
use crate::util::blocking::Blocking;

pub fn print(text: &str) -> CommandResult {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    print_bytes(if *IS_TERMINAL { harmless(text) } else { text.into() }.as_bytes())
}

/// The caller has made sure that a terminal gets no byte that it would obey.
pub fn print_bytes(bytes: &[u8]) -> CommandResult {
    let mut stdout = Blocking(io::stdout().lock());
    stdout.write_all(bytes)?;
    stdout.flush()?;
    Ok(Exit::Success)
}

pub fn print_report(report: &Value) -> CommandResult {
    print_json(&json::text(report))
}

/// Prints a report that is already compact JSON text.
pub fn print_json(report: &str) -> CommandResult {
    print(&(indent(report) + "\n"))
}

pub fn warn(program: &str, message: &str) {
    // With stderr closed there is nobody to tell.
    _ = Blocking(io::stderr()).write_all(format!("{program}: {}\n", harmless(message)).as_bytes());
}

/// Shows control characters, and those that reorder text, as JSON escapes: a report stays the same JSON.
fn harmless(text: &str) -> Cow<'_, str> {
    let is_harmful = |c: char| {
        (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(is_harmful) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        if is_harmful(c) { shown += &format!("\\u{:04x}", u32::from(c)) } else { shown.push(c) }
    }
    shown.into()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn escapes_cannot_reach_a_terminal_and_json_keeps_its_value() {
        let text = "a\x1b]0;title\x07\r\n\tb\rc\u{9b}\u{7f}\u{202e}é";
        assert_eq!(harmless(text), "a\\u001b]0;title\\u0007\n\tb\\u000dc\\u009b\\u007f\\u202eé");
        assert_eq!(serde_json::from_str::<Value>(&harmless(&json!(text).to_string())).unwrap(), text);
    }
}
