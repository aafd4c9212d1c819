//! The keys under which the sentry knows a URL, from the narrowest to the widest.

use std::hash::{BuildHasher, Hash, RandomState};

use super::parameters::{self, Role};
use crate::url::{Url, percent};
use crate::util::clock::Clock;

/// Parameters with these names may give a URL without its scheme.
const TARGET_NAMES: [&str; 3] = ["target", "uri", "url"];

/// A hash with a secret seed: small, cheap to compare, and no host can make two collide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64);

#[derive(Clone, Copy, Debug)]
pub struct Keys {
    /// The URL in any spelling.
    pub url: Key,
    /// Without cache busters, and with the other parameters in any order.
    pub resource: Key,
    /// Also without likely cache busters.
    pub likely_resource: Key,
    /// With no parameters but identifiers.
    pub identifiers: Key,
    /// The path and the URLs that its query names, as in a call to a reader. `None` if it names none.
    pub targets: Option<Key>,
    pub origin: Key,
}

impl Keys {
    /// Calls that share this key are probably for one resource.
    pub fn flight(&self) -> Key {
        self.targets.unwrap_or(self.likely_resource)
    }
}

pub struct KeyMaker {
    hasher: RandomState,
    clock: Clock,
}

impl KeyMaker {
    pub fn new(clock: Clock) -> Self {
        Self { hasher: RandomState::new(), clock }
    }

    pub fn hash(&self, value: impl Hash) -> Key {
        Key(self.hasher.hash_one(value))
    }

    pub fn keys(&self, url: &Url) -> Keys {
        let mut keys = self.keys_without_targets(url);
        for target in targets_in(url) {
            let path = || self.hash(url.key().split('?').next());
            let target = self.keys_without_targets(&target).resource;
            keys.targets.get_or_insert_with(path).add(target);
        }
        keys
    }

    fn keys_without_targets(&self, url: &Url) -> Keys {
        let text = url.key();
        let (without_query, query) = text.split_once('?').unwrap_or((&text, ""));
        let path = self.hash(without_query);
        let origin = self.hash((url.is_https(), url.host_str().trim_end_matches('.'), url.port()));
        let mut keys =
            Keys { url: path, resource: path, likely_resource: path, identifiers: path, targets: None, origin };
        if query.is_empty() {
            return keys;
        }
        keys.url = self.hash(&text);
        let now = self.clock.system_time();
        for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
            let role = parameters::role(parameter, now);
            let part = self.hash(parameter);
            if role > Role::CacheBuster {
                keys.resource.add(part);
            }
            if role > Role::LikelyCacheBuster {
                keys.likely_resource.add(part);
            }
            if role == Role::Identifier {
                keys.identifiers.add(part);
            }
        }
        keys
    }
}

impl Key {
    /// A sum does not depend on the order of its parts.
    fn add(&mut self, part: Self) {
        self.0 = self.0.wrapping_add(part.0);
    }
}

/// The URLs that the query of `url` names.
pub fn targets_in(url: &Url) -> impl Iterator<Item = Url> {
    percent::query_pairs(url.query().unwrap_or_default()).filter_map(|(name, value)| {
        let parse = if TARGET_NAMES.contains(&name.as_str()) { Url::parse_typed } else { Url::parse };
        parse(&value).ok()
    })
}
