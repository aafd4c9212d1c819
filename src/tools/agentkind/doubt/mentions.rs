//! Looking for an address everywhere but in its entry: in a list of scams, say, or as another entry's predecessor.

use super::judge::Judge;
use super::name::Name;
use super::reason::{Certainty, Doubt};
use super::shape::{Shape, is_record};
use super::vocabulary::{ADDRESS_PLACES, DESCRIPTIONS, FILLERS, ORIGINALS, PREDECESSORS, PROMISES, SUCCESSORS};
use super::walk;
use crate::json::Raw;
use crate::tools::agentkind::place::{is_address_key, is_same_address, is_same_network};

pub struct Search<'a> {
    pub address: &'a str,
    pub chain: Option<&'a str>,
    pub network: Option<&'a str>,
    /// For each other record of the address.
    pub judge: Judge,
}

/// Where the walk is.
#[derive(Clone, Copy, Default)]
struct Position {
    /// The index in the path of the first name that speaks of the values here. Within a record, those above it do not.
    first_name: usize,
    is_in_record: bool,
    is_in_list: bool,
}

impl Search<'_> {
    /// The first place in the object `body` that has the address and is not known to be harmless.
    pub fn doubt_in(&self, body: Raw) -> Option<Doubt> {
        self.in_members(body, &mut Vec::new(), Position::default())
    }

    /// The same within an entry, whose own address and flags are not looked at.
    pub fn doubt_in_entry(&self, entry: Raw) -> Option<Doubt> {
        let position = Position { is_in_record: true, ..Position::default() };
        self.rival_in(entry).or_else(|| self.in_members(entry, &mut Vec::new(), position))
    }

    /// In an entry for the address, a member such as `current_address` that has another one.
    fn rival_in(&self, entry: Raw) -> Option<Doubt> {
        let is_ours = |value: Raw| value.as_str().map(|text| self.is_address(&text));
        if !entry.members().any(|(key, value)| is_address_key(&key) && is_ours(value) == Some(true)) {
            return None;
        }
        let is_other = |value: Raw| is_ours(value) == Some(false) && !Shape::of(value).is_nothing();
        let (key, value) = entry.members().find(|(key, value)| names_true_address(key) && is_other(*value))?;
        Some(Doubt::of_value(&[key.into_owned()], value, Certainty::Unclear))
    }

    fn in_members(&self, object: Raw, path: &mut Vec<String>, position: Position) -> Option<Doubt> {
        for (key, value) in object.members() {
            if self.is_address(&key) {
                let doubt = self.in_map(&key, value, path, position);
                if doubt.is_some() {
                    return doubt;
                }
                continue;
            }
            path.push(key.into_owned());
            let doubt = self.in_value(value, path, position);
            path.pop();
            if doubt.is_some() {
                return doubt;
            }
        }
        None
    }

    fn in_value(&self, value: Raw, path: &mut Vec<String>, position: Position) -> Option<Doubt> {
        if let Some(text) = value.as_str() {
            let keys = &path[position.first_name..];
            // `"scam_addresses": "A, B"` is a list too.
            let is_listed =
                position.is_in_list || keys.last().is_some_and(|key| DESCRIPTIONS.has(Name::of(key).last()));
            let has_address = self.is_address(&text)
                || (is_listed && warns(keys) && self.words(&text).any(|word| word.eq_ignore_ascii_case(self.address)))
                || (position.is_in_list && self.is_remark_on_address(&text));
            return if has_address { self.doubt_at(path, position) } else { None };
        }
        if value.is_array() {
            let position = Position { is_in_list: true, ..position };
            return value.items().find_map(|item| self.in_value(item, path, position));
        }
        if is_record(value) { self.in_record(value, path, position) } else { self.in_members(value, path, position) }
    }

    fn in_record(&self, record: Raw, path: &mut Vec<String>, position: Position) -> Option<Doubt> {
        let is_ours = |value: Raw| value.as_str().is_some_and(|text| self.is_address(&text));
        let has_address = record.members().any(|(key, value)| names_own_address(&key) && is_ours(value));
        if has_address && !self.is_elsewhere(record) {
            let doubt = self.doubt_at(path, position).or_else(|| walk::doubt_in(record, path, self.judge));
            if doubt.is_some() {
                return doubt;
            }
        }
        self.in_members(record, path, Position { first_name: path.len(), is_in_record: true, is_in_list: false })
    }

    /// For an object whose keys are addresses.
    fn in_map(&self, key: &str, value: Raw, path: &[String], position: Position) -> Option<Doubt> {
        let doubt = self.doubt_at(path, Position { is_in_list: true, ..position });
        let path = [path, &[key.to_owned()]].concat();
        doubt.or_else(|| match Shape::of(value) {
            Shape::Object => walk::doubt_in(value, &path, self.judge),
            Shape::Yes => None,
            _ => Some(Doubt::of_value(&path, value, Certainty::Unclear)),
        })
    }

    /// Judges the place that `path` leads to, which has the address.
    fn doubt_at(&self, path: &[String], position: Position) -> Option<Doubt> {
        let keys = &path[position.first_name..];
        let names: Vec<_> = keys.iter().map(|key| Name::of(key)).collect();
        let is_reference = position.is_in_record && !position.is_in_list;
        let is_in_bad_record = position.is_in_record && warns(&path[..position.first_name]);
        if is_reference && names.iter().any(leads_here) {
            None
        } else if names.iter().any(|name| name.warns() || name.has(PREDECESSORS)) {
            Some(Doubt::of_mention(path, Certainty::Stated))
        } else if is_in_bad_record {
            let is_known = |(key, name): (&String, &Name)| {
                // A record's own address is judged with the record.
                names_own_address(key) || name.has(ORIGINALS) || name.has(PROMISES)
            };
            (!keys.iter().zip(&names).any(is_known)).then(|| Doubt::of_mention(path, Certainty::Unclear))
        } else if is_reference || keys.iter().all(|key| self.is_known_place(key)) {
            None
        } else {
            Some(Doubt::of_mention(path, Certainty::Unclear))
        }
    }

    fn is_known_place(&self, key: &str) -> bool {
        let is_label = self.chain.is_some_and(|chain| key.eq_ignore_ascii_case(chain))
            || self.network.is_some_and(|network| is_same_network(network, key));
        is_label || Name::of(key).has_only(&[ADDRESS_PLACES, PROMISES, FILLERS])
    }

    /// Whether a record is of the same address on another network. A chain has many names, so another says little.
    fn is_elsewhere(&self, record: Raw) -> bool {
        let is_test = |network: &str| ["devnet", "testnet"].iter().any(|test| network.eq_ignore_ascii_case(test));
        let Some(ours) = self.network else { return false };
        let Some(theirs) = record.get("network").as_str() else { return false };
        !is_same_network(ours, &theirs) && (is_test(ours) || is_test(&theirs))
    }

    /// Also with a chain in front, as in `solana:ADDRESS`.
    fn is_address(&self, text: &str) -> bool {
        let text = text.trim();
        let bare = text.rsplit(':').next().unwrap_or(text);
        is_same_address(self.address, text) || is_same_address(self.address, bare)
    }

    /// `ADDRESS (drained)` and `ADDRESS is compromised`, but no other sentence that starts with the address.
    fn is_remark_on_address(&self, text: &str) -> bool {
        let remark = text.trim().strip_prefix(self.address);
        remark.is_some_and(|remark| {
            let first_clause = remark.split([',', '.', ';']).next().unwrap_or_default();
            remark.trim_start().starts_with(|c: char| c.is_ascii_punctuation())
                || Name::of(first_clause).speaks_of_an_end()
        })
    }

    /// The parts of `text` that could be the address, as in a link to an explorer or before a remark.
    fn words<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        text.split(|c: char| !c.is_ascii_alphanumeric() && !self.address.contains(c))
    }
}

/// Also `token_address` and `mintAddress`, but not `pair_address` or `official_address`.
fn names_own_address(key: &str) -> bool {
    is_address_key(key) || matches!(Name::of(key).letters().as_str(), "tokenaddress" | "mintaddress")
}

fn names_true_address(key: &str) -> bool {
    let name = Name::of(key);
    let first = name.words().next().unwrap_or_default();
    let claims = matches!(first, "canonical" | "current" | "latest" | "official");
    claims && name.words().count() == 2 && is_address_key(name.last())
}

fn warns(keys: &[String]) -> bool {
    keys.iter().any(|key| Name::of(key).warns())
}

/// An old entry's `replaced_by`, which speaks well of the address that it has.
fn leads_here(name: &Name) -> bool {
    name.has(SUCCESSORS) || name.words().any(|word| word == "to" || word == "by")
}
