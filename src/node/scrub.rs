//! Makes a client's text safe to repeat, after section 7.4 of the specification.

use crate::asp::MAX_CONTEXT_CHARS;
use crate::document::visible::visible;

pub const REDACTED: &str = "[REDACTED]";
const KEY_PREFIXES: [&str; 8] = ["sk-", "ghp_", "gho_", "ghs_", "ghu_", "ghr_", "github_pat_", "AIza"];
/// Shorter words with those prefixes are names, such as `sk-learn`.
const SHORTEST_KEY: usize = 20;

pub fn scrub(text: &str) -> String {
    let plain = visible(text.into()).replace(|c: char| c.is_control() || c == '<' || c == '>', "").replace('`', "'");
    let is_separator = |c: char| !c.is_alphanumeric() && !"-_.@%+:~".contains(c);
    let mut scrubbed = String::new();
    for piece in plain.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let is_key = word.len() >= SHORTEST_KEY && KEY_PREFIXES.iter().any(|prefix| word.starts_with(prefix));
        // An e-mail address, or the credentials of a URL.
        let is_personal = word.split_once('@').is_some_and(|(user, host)| {
            !user.is_empty() && host.contains(['.', ':']) && host.starts_with(char::is_alphabetic) || user.contains(':')
        });
        let is_token = !word.is_empty() && scrubbed.ends_with("Bearer ");
        scrubbed.extend([if is_key || is_personal || is_token { REDACTED } else { word }, &piece[word.len()..]]);
    }
    scrubbed.chars().take(MAX_CONTEXT_CHARS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_and_markup_go_and_ordinary_urls_stay() {
        for url in ["https://a.example/sk-learn/@user/é?x=1&y=a%20b#top", "https://cdn.example/lib@1.2.3/a.js", ""] {
            assert_eq!(scrub(url), url);
        }
        for (text, scrubbed) in [
            ("https://a.example/?key=sk-0123456789abcdefghij&b=1", "https://a.example/?key=[REDACTED]&b=1"),
            ("https://user:secret@a.example/b", "https://[REDACTED]/b"),
            ("to name@mail.example, Bearer abc.def", "to [REDACTED], Bearer [REDACTED]"),
            ("<b>`a`\r\n\u{200b}\u{e0041}", "b'a'"),
        ] {
            assert_eq!(scrub(text), scrubbed);
        }
        assert_eq!(scrub(&"é".repeat(300)), "é".repeat(256));
    }
}
