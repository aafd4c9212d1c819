//! Reading a list of contracts, which has no published schema.
//!
//! One entry that cannot be read fails the whole list, since it could be the official one.

use std::fmt;
use std::time::SystemTime;

use super::doubt::{Doubt, Judge, Scope, Search, doubt_in};
use super::entry::{Entry, EntryError, Labels, only};
use super::place::is_mainnet;
use crate::json::{Raw, RawBuf};

const LIST_KEY: &str = "contracts";

/// Why a list cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListError {
    Shape,
    Empty,
    /// In the object around the list.
    Wrapper(EntryError),
    Doubted(Doubt),
    /// With its number, from 1.
    Entry(usize, EntryError),
}

impl fmt::Display for ListError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape => {
                f.write_str("its shape is unknown: the document, or its member `contracts`, must be a JSON array")
            }
            Self::Empty => f.write_str("its list of contracts is empty"),
            Self::Wrapper(cause) => cause.fmt(f),
            Self::Doubted(doubt) => write!(f, "its own {doubt}, which casts doubt on the whole list"),
            Self::Entry(number, cause) => write!(f, "entry {number} cannot be read: {cause}"),
        }
    }
}

pub struct Contracts<'a> {
    /// At least one.
    pub entries: Vec<Entry>,
    list: Raw<'a>,
    /// The members beside the list.
    wrapper: RawBuf,
    root: Raw<'a>,
    now: SystemTime,
}

impl<'a> Contracts<'a> {
    /// `root` is the registry's root document, which may speak of an address too.
    pub fn read(body: Raw<'a>, root: Raw<'a>, now: SystemTime) -> Result<Self, ListError> {
        let list = if body.is_object() {
            only(body, &[LIST_KEY], "lists of contracts").map_err(ListError::Wrapper)?.unwrap_or_default()
        } else {
            body
        };
        if !list.is_array() {
            return Err(ListError::Shape);
        }
        let wrapper = RawBuf::object(body.members().filter(|(key, _)| !key.eq_ignore_ascii_case(LIST_KEY)));
        if let Some(doubt) = doubt_on_all(wrapper.as_raw(), now) {
            return Err(ListError::Doubted(doubt));
        }
        let defaults = Labels::of(wrapper.as_raw()).map_err(ListError::Wrapper)?;
        let mut entries = Vec::new();
        for (entry, number) in list.items().zip(1..) {
            entries.push(Entry::read(entry, &defaults, now).map_err(|cause| ListError::Entry(number, cause))?);
        }
        if entries.is_empty() { Err(ListError::Empty) } else { Ok(Self { entries, list, wrapper, root, now }) }
    }

    /// What the registry says against `address` outside the entries for it. `place` gives the chain and the network.
    pub fn doubt_elsewhere(&self, address: &str, place: &Entry) -> Option<Doubt> {
        let search = Search {
            address,
            chain: place.chain.as_deref(),
            network: place.network.as_deref(),
            judge: Judge { scope: Scope::Entry, is_on_mainnet: place.is_on_mainnet(), now: self.now },
        };
        let in_entries = || self.list.items().find_map(|entry| search.doubt_in_entry(entry));
        search.doubt_in(self.wrapper.as_raw()).or_else(in_entries).or_else(|| search.doubt_in(self.root))
    }
}

/// A doubt in the root document or beside the list, which falls on every entry.
pub fn doubt_on_all(object: Raw, now: SystemTime) -> Option<Doubt> {
    let is_on_mainnet = object.get("network").as_str().is_none_or(|network| is_mainnet(&network));
    doubt_in(object, &[], Judge { scope: Scope::Registry, is_on_mainnet, now })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(text: &str) -> Result<Vec<Entry>, String> {
        let contracts = Contracts::read(Raw::parse(text.as_bytes()).unwrap(), Raw::NULL, SystemTime::now());
        contracts.map(|contracts| contracts.entries).map_err(|error| error.to_string())
    }

    #[test]
    fn each_plausible_shape_is_read() {
        for text in [
            r#"[{"address": "Ab1"}]"#,
            r#"{"contracts": [{"contract_address": "Ab1"}], "status": "ok"}"#,
            r#"{"Contracts": [{"contractAddress": "Ab1", "chain": null, "network": " "}]}"#,
            r#"[{"contract": "Ab1", "mint": null}]"#,
            r#"[{"mint": "Ab1", "Address": "Ab1"}]"#,
        ] {
            let expected = Entry {
                address: "Ab1".to_owned(),
                chain: None,
                network: None,
                other_place: String::new(),
                doubt: None,
            };
            assert_eq!(read(text), Ok(vec![expected]), "{text}");
        }
        assert_eq!(read(r#"[{"mint": "A", "chain": 1}]"#).unwrap()[0].to_string(), r#"chain "1", no network"#);
    }

    #[test]
    fn the_object_around_the_list_lends_its_labels() {
        let list = r#""contracts": [{"mint": "A"}, {"mint": "B", "network": "devnet"}]"#;
        let around =
            r#""status": 200, "chain": "sol", "network": "mainnet", "scam": ["C"], "revoked": [{"mint": "A"}]"#;
        let entries = read(&format!("{{{list}, {around}}}")).unwrap();
        let shown = entries.iter().map(|entry| (&*entry.address, entry.network.as_deref(), entry.is_official()));
        let expected = [("A", Some("mainnet"), true), ("B", Some("devnet"), true)];
        assert_eq!(shown.collect::<Vec<_>>(), expected);
        for elsewhere in [r#""cluster": "devnet""#, r#""chain": "sepolia""#, r#""chainId": 5"#] {
            let entries = read(&format!(r#"{{"contracts": [{{"mint": "A", {elsewhere}}}], {around}}}"#)).unwrap();
            assert_eq!(entries[0].network, None, "{elsewhere}");
        }
        assert!(read(&json!([{"mint": "A", "chain": "c".repeat(129)}]).to_string()).unwrap_err().contains("too long"));
    }

    #[test]
    fn any_doubt_makes_an_entry_unofficial() {
        let is_official = |more: &str| read(&format!(r#"[{{"address": "A", {more}}}]"#)).unwrap()[0].is_official();
        for more in [
            r#""official": true"#,
            r#""official": "True""#,
            r#""deployed": "2026-01-01", "deprecated_at": null"#,
            r#""status": "Active", "deprecated": false, "revoked": null"#,
        ] {
            assert!(is_official(more), "{more}");
        }
        let doubts = json!([
            false,
            "false",
            0,
            1,
            null,
            "",
            "no",
            "yes",
            "deprecated",
            "unofficial",
            "inactive",
            "ok",
            "not active",
            "active ",
            [true],
            {}
        ]);
        for value in doubts.as_array().unwrap() {
            for key in ["official", "OFFICIAL", " official", "is_official", "isActive", "status", "Status"] {
                assert!(!is_official(&format!(r#""{key}": {value}"#)), "{key}: {value}");
            }
        }
        for more in [
            r#""official": true, "status": "deprecated""#,
            r#""official": false, "status": "official""#,
            r#""official": true, "Official": false"#,
            r#""status": "active", "STATUS": "paused""#,
            r#""status": true"#,
            r#""deprecated": true"#,
            r#""isDeprecated": true"#,
            r#""scam": true"#,
            r#""verified": false"#,
            r#""verified": "pending""#,
            r#""live": 0"#,
            r#""paused": true"#,
            r#""is_canonical": "false""#,
            r#""state": "retired""#,
            r#""replaced_by": "B""#,
            r#""revoked": "2026-01-01""#,
        ] {
            assert!(!is_official(more), "{more}");
        }
    }

    #[test]
    fn what_cannot_be_read_fails_the_whole_list() {
        for (text, cause) in [
            ("null", "shape is unknown"),
            (r#"{"address": "A"}"#, "shape is unknown"),
            (r#"{"contracts": {"old": {"address": "A"}}}"#, "shape is unknown"),
            (r#"{"contracts": []}"#, "is empty"),
            (r#"{"contracts": [{"mint": "A"}], "CONTRACTS": []}"#, "two lists"),
            (r#"{"contracts": [{"mint": "A"}], "official": false}"#, "`official` is false, which casts doubt"),
            (r#"{"contracts": [{"mint": "A"}], "status": "compromised"}"#, "casts doubt"),
            (r#"{"contracts": [{"mint": "A"}], "revoked": true}"#, "casts doubt"),
            (r#"{"contracts": [{"mint": "A"}], "revoked": [1]}"#, "`revoked` is [1]"),
            (r#"{"_contracts": [{"mint": "A"}]}"#, "shape is unknown"),
            (r#"[{"//address": "A", "_mint": "A", "旧contract": "A"}]"#, "it has no `address`"),
            (r#"[{"mint": "A"}, "B"]"#, "entry 2 cannot be read: it is not a JSON object"),
            (r#"[{"mint": "A"}, {"mint": null, "official": false}]"#, "it has no `address`"),
            (r#"[{"address": 123}]"#, "not a string"),
            (r#"[{"address": ["A"]}]"#, "not a string"),
            (r#"[{"address": ""}]"#, "is empty"),
            (r#"[{"address": "A "}]"#, "has a space"),
            (r#"[{"address": "A\u200b"}]"#, "not visible ASCII"),
            (r#"[{"address": "A", "mint": "a"}]"#, "two addresses"),
            (r#"[{"address": "A", "ADDRESS": "B"}]"#, "two addresses"),
            (r#"[{"address": "A", "network": "mainnet", "Network": "devnet"}]"#, "two networks"),
            (r#"[{"address": "A", "chain": ["x"]}]"#, "`chain` is neither"),
        ] {
            assert!(read(text).is_err_and(|error| error.contains(cause)), "{text}: {:?}", read(text));
        }
    }
}
