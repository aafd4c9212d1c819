//! Which resources a signal may hold.

use super::chain::MAX_URL_CHARS;
use crate::asp;
use crate::url::{Url, percent};

/// The keys to hold, and the one that the signal named but has no say over.
pub fn scope(first: &Url, signalling: &Url, context: Option<&str>) -> (Vec<String>, Vec<String>) {
    let mut held = vec![first.key(), signalling.key()];
    let mut not_held = Vec::new();
    let context = context.unwrap_or_default();
    if let Some(named) = Url::parse(context).ok().filter(|named| named.as_str().len() <= MAX_URL_CHARS) {
        // A host gives only the start of a long URL.
        let is_start_of = |text: &str| context.chars().count() == asp::MAX_CONTEXT_CHARS && text.starts_with(context);
        // Only the caller's own URL counts: a redirect's query is the host's word, not the caller's.
        let callers = percent::query_pairs(first.query().unwrap_or_default()).find_map(|(_, value)| {
            Url::parse(&value).ok().filter(|url| url.key() == named.key() || is_start_of(&value))
        });
        let may_hold = callers.is_some() || named.same_origin(first) || named.same_origin(signalling);
        let list = if may_hold { &mut held } else { &mut not_held };
        list.push(callers.unwrap_or(named).key());
    }
    let mut seen = std::collections::HashSet::new();
    held.retain(|key| seen.insert(key.clone()));
    (held, not_held)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_cannot_hold_a_stranger() {
        let relay = "https://node.example/v1/relay?url=https%3A%2F%2Fstranger.example%2Fa";
        for (first, named, is_held) in [
            ("https://site.example/a", "https://site.example./b", true),
            ("https://site.example/a", "https://node.example/b", true),
            (relay, "https://STRANGER.example/a#top", true),
            (relay, "https://stranger.example/b", false),
            ("https://site.example/a", "https://stranger.example/a", false),
            ("https://site.example/a", "https://site.example:444/a", false),
            ("https://site.example/a", "https://sub.site.example/a", false),
        ] {
            let [first, relay, named] = [first, relay, named].map(|url| Url::parse(url).unwrap());
            let (held, not_held) = scope(&first, &relay, Some(named.as_str()));
            assert!(held.contains(&first.key()) && held.contains(&relay.key()));
            assert_eq!(
                (held.contains(&named.key()), not_held == [named.key()]),
                (is_held, !is_held),
                "{first} {named}"
            );
        }
    }
}
