//! Reading a list of contracts, which has no published schema.
//!
//! One entry that cannot be read fails the whole list, since it could be the official one.

use std::fmt;

use serde_json::{Value, json};

use super::doubt::{Doubt, warning_lists};
use crate::json::Object;

const ADDRESS_KEYS: [&str; 5] = ["address", "contract_address", "contractAddress", "contract", "mint"];
/// In the names of members that place an entry in a way that we do not read.
const PLACE_WORDS: [&str; 8] =
    ["cluster", "testnet", "devnet", "env", "chainid", "chain_id", "networkid", "network_id"];
const MAX_LABEL_BYTES: usize = 128;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Visible ASCII, and not empty.
    pub address: String,
    pub chain: Option<String>,
    pub network: Option<String>,
    pub doubt: Option<Doubt>,
}

impl Entry {
    pub fn is_official(&self) -> bool {
        self.doubt.is_none()
    }
}

/// `chain "solana", network "devnet"`
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = |name, value: &Option<String>| match value {
            Some(value) => format!("{name} {value:?}"),
            None => format!("no {name}"),
        };
        write!(f, "{}, {}", label("chain", &self.chain), label("network", &self.network))
    }
}

/// At least one entry.
pub fn read_entries(document: &Value) -> Result<Vec<Entry>, String> {
    let no_envelope = Object::new();
    let (envelope, list) = match document {
        Value::Object(envelope) => (envelope, only(envelope, &["contracts"], "lists of contracts")?),
        list => (&no_envelope, Some(list)),
    };
    if let Some(doubt) = Doubt::on_envelope(envelope) {
        return Err(format!("its own {doubt}, which casts doubt on the whole list"));
    }
    let list = list.and_then(Value::as_array);
    let list = list.ok_or("its shape is unknown: the document, or its member `contracts`, must be a JSON array")?;
    if list.is_empty() {
        return Err("its list of contracts is empty".to_owned());
    }
    let listed = list.iter().zip(1..).map(|(entry, number)| {
        read_entry(entry, envelope).map_err(|cause| format!("entry {number} cannot be read: {cause}"))
    });
    let warned_of = warning_lists(envelope).map(|(doubt, item)| {
        let item = if item.is_string() { &json!({ "address": item }) } else { item };
        match read_entry(item, &no_envelope) {
            Ok(entry) => Ok(Entry { doubt: Some(doubt), ..entry }),
            Err(cause) => Err(format!("an entry cannot be read ({doubt}): {cause}")),
        }
    });
    listed.chain(warned_of).collect()
}

fn read_entry(entry: &Value, envelope: &Object) -> Result<Entry, String> {
    let entry = entry.as_object().ok_or("it is not a JSON object")?;
    let address = only(entry, &ADDRESS_KEYS, "addresses")?;
    let address = address.ok_or("it has no `address`, `contract_address`, `contract` or `mint`")?;
    let address = address.as_str().ok_or("its address is not a string")?;
    if address.is_empty() || !address.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err("its address is empty, or has a space or a character that is not visible ASCII".to_owned());
    }
    // The envelope's labels are defaults, unless the entry may be saying that it lives elsewhere.
    let (chain, network) = (label(entry, "chain")?, label(entry, "network")?);
    let names_a_place = |key: &String| PLACE_WORDS.iter().any(|word| key.to_ascii_lowercase().contains(word));
    let is_elsewhere = entry.keys().any(names_a_place)
        || (chain.is_some() && label(envelope, "chain")?.is_some_and(|outer| Some(outer) != chain));
    let or_inherited =
        |own: Option<String>, key| if own.is_some() || is_elsewhere { Ok(own) } else { label(envelope, key) };
    Ok(Entry {
        address: address.to_owned(),
        chain: or_inherited(chain, "chain")?,
        network: or_inherited(network, "network")?,
        doubt: Doubt::on_entry(entry),
    })
}

fn label(object: &Object, key: &str) -> Result<Option<String>, String> {
    match only(object, &[key], &format!("{key}s"))? {
        None => Ok(None),
        Some(Value::String(text)) if text.len() > MAX_LABEL_BYTES => Err(format!("its `{key}` is too long for a name")),
        Some(Value::String(text)) => Ok((!text.trim().is_empty()).then(|| text.clone())),
        Some(Value::Number(id)) if id.is_u64() => Ok(Some(id.to_string())),
        Some(_) => Err(format!("its `{key}` is neither a string nor a whole number")),
    }
}

/// The one value, other than null, that these keys have. Only their case is free: `_address` and `//address` are how
/// people comment a member out.
fn only<'a>(object: &'a Object, keys: &[&str], plural: &str) -> Result<Option<&'a Value>, String> {
    let named = object.iter().filter(|(own, _)| keys.iter().any(|key| own.eq_ignore_ascii_case(key)));
    let mut values = named.map(|(_, value)| value).filter(|value| !value.is_null());
    let first = values.next();
    if values.all(|other| Some(other) == first) { Ok(first) } else { Err(format!("it has two {plural} that differ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<Entry>, String> {
        read_entries(&serde_json::from_str(text).unwrap())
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
            let expected = Entry { address: "Ab1".to_owned(), chain: None, network: None, doubt: None };
            assert_eq!(read(text), Ok(vec![expected]), "{text}");
        }
        assert_eq!(read(r#"[{"mint": "A", "chain": 1}]"#).unwrap()[0].to_string(), r#"chain "1", no network"#);
    }

    #[test]
    fn an_envelope_lends_its_labels_and_its_warning_lists_are_not_official() {
        let list = r#""contracts": [{"mint": "A"}, {"mint": "B", "network": "devnet"}]"#;
        let around =
            r#""status": 200, "chain": "sol", "network": "mainnet", "scam": ["C"], "revoked": [{"mint": "A"}]"#;
        let entries = read(&format!("{{{list}, {around}}}")).unwrap();
        let shown = entries.iter().map(|entry| (&*entry.address, entry.network.as_deref(), entry.is_official()));
        let expected =
            [("A", Some("mainnet"), true), ("B", Some("devnet"), true), ("C", None, false), ("A", None, false)];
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
            (r#"{"contracts": [{"mint": "A"}], "revoked": [1]}"#, "an entry cannot be read (`revoked`"),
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
