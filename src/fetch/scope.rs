//! Which resources a signal may hold.

use super::chain::MAX_URL_CHARS;
use crate::asp;
use crate::sentry::targets_in;
use crate::url::{Url, percent};

#[derive(Default)]
pub struct Scope {
    /// The caller's URL, every hop, and the URL that the signal names.
    pub held: Vec<Url>,
    /// The hops whose query has the URL that the signal names, as a call to a reader does.
    pub routes: Vec<Url>,
    /// A URL that the signal names but has no say over.
    pub not_held: Option<Url>,
}

impl Scope {
    /// `redirected` led to `signalling`, whose signal names `context`.
    pub fn of<'a>(redirected: impl Iterator<Item = &'a Url>, signalling: &'a Url, context: Option<&str>) -> Self {
        let hops: Vec<_> = redirected.chain([signalling]).collect();
        let mut scope = Self::default();
        for hop in &hops {
            scope.hold(hop);
        }
        let context = context.unwrap_or_default();
        let Some(named) = Url::parse(context).ok().filter(|named| named.as_str().len() <= MAX_URL_CHARS) else {
            scope.routes.extend(names_without_scheme(hops[0], context).then(|| hops[0].clone()));
            return scope;
        };
        // Only the caller's own URL counts: a redirect's query is the host's word, not the caller's.
        let callers = in_query(hops[0], &named, context);
        let may_hold = callers.is_some() || named.same_origin(hops[0]) || named.same_origin(signalling);
        // A host may have scrubbed the query of the URL that it names.
        let names_it = |hop: &Url| {
            let has_same_path = |target: Url| target.same_origin(&named) && target.path() == named.path();
            in_query(hop, &named, context).is_some() || targets_in(hop).any(has_same_path)
        };
        let routes = if may_hold { &hops[..] } else { &hops[..1] };
        scope.routes = routes.iter().copied().filter(|hop| names_it(hop)).cloned().collect();
        if may_hold {
            scope.hold(callers.as_ref().unwrap_or(&named));
        } else {
            scope.not_held = Some(named);
        }
        scope
    }

    fn hold(&mut self, url: &Url) {
        let key = url.key();
        if self.held.iter().all(|held| held.key() != key) {
            self.held.push(url.clone());
        }
    }
}

/// Whether the query of `url` names `context`, which a reader may take and repeat as `example.org/page`.
fn names_without_scheme(url: &Url, context: &str) -> bool {
    Url::parse_typed(context).is_ok_and(|named| targets_in(url).any(|target| target.key() == named.key()))
}

/// The URL in the query of `url` that a signal means by `named`, which it wrote as `context`.
fn in_query(url: &Url, named: &Url, context: &str) -> Option<Url> {
    // A host gives only the start of a long URL.
    let is_start_of = |text: &str| context.chars().count() == asp::MAX_CONTEXT_CHARS && text.starts_with(context);
    percent::query_pairs(url.query()?)
        .find_map(|(_, value)| Url::parse(&value).ok().filter(|url| url.key() == named.key() || is_start_of(&value)))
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
            let scope = Scope::of([&first].into_iter(), &relay, Some(named.as_str()));
            let holds = |url: &Url| scope.held.iter().any(|held| held.key() == url.key());
            assert!(holds(&first) && holds(&relay));
            assert_eq!(holds(&named), is_held, "{first} {named}");
            assert_eq!(scope.not_held, (!is_held).then_some(named));
        }
    }
}
