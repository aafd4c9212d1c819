//! Reading a list of contracts, which has no published schema.
//!
//! One entry that cannot be read fails the whole list, since it could be the official one.

use std::fmt;

use serde_json::Value;

use crate::json::Object;

const ADDRESS_KEYS: [&str; 5] = ["address", "contract_address", "contractAddress", "contract", "mint"];
/// Flags that must be true if they are there.
const VOUCHING_FLAGS: [&str; 2] = ["official", "active"];
/// Flags that must be false, null or an empty list if they are there.
const WARNING_FLAGS: [&str; 6] = ["unofficial", "deprecated", "revoked", "compromised", "scam", "fake"];
const OFFICIAL_STATUSES: [&str; 7] = ["official", "active", "live", "canonical", "current", "verified", "deployed"];
/// What an API's envelope says of a good answer.
const ENVELOPE_STATUSES: [&str; 3] = ["ok", "success", "operational"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Visible ASCII, and not empty.
    pub address: String,
    pub chain: Option<String>,
    pub network: Option<String>,
    pub is_official: bool,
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
    let list = match document {
        Value::Object(envelope) => match doubt(envelope, &ENVELOPE_STATUSES) {
            Some(name) => return Err(format!("its own `{name}` casts doubt on the whole list")),
            None => only(envelope, &["contracts"], "lists of contracts")?,
        },
        list => Some(list),
    };
    let list = list.and_then(Value::as_array);
    let list = list.ok_or("its shape is unknown: the document, or its member `contracts`, must be a JSON array")?;
    if list.is_empty() {
        return Err("its list of contracts is empty".to_owned());
    }
    let read = |(entry, number)| read_entry(entry).map_err(|cause| format!("entry {number} cannot be read: {cause}"));
    list.iter().zip(1..).map(read).collect()
}

fn read_entry(entry: &Value) -> Result<Entry, String> {
    let entry = entry.as_object().ok_or("it is not a JSON object")?;
    let address = only(entry, &ADDRESS_KEYS, "addresses")?;
    let address = address.ok_or("it has no `address`, `contract_address`, `contract` or `mint`")?;
    let address = address.as_str().ok_or("its address is not a string")?;
    if address.is_empty() || !address.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err("its address is empty, or has a space or a character that is not visible ASCII".to_owned());
    }
    Ok(Entry {
        address: address.to_owned(),
        chain: label(entry, "chain")?,
        network: label(entry, "network")?,
        is_official: doubt(entry, &[]).is_none(),
    })
}

fn label(entry: &Object, key: &str) -> Result<Option<String>, String> {
    match only(entry, &[key], &format!("{key}s"))? {
        None => Ok(None),
        Some(Value::String(text)) => Ok((!text.trim().is_empty()).then(|| text.clone())),
        Some(Value::Number(id)) if id.is_u64() => Ok(Some(id.to_string())),
        Some(_) => Err(format!("its `{key}` is neither a string nor a whole number")),
    }
}

/// The name of a member that casts doubt on `object`. A value that we do not know does.
fn doubt(object: &Object, more_statuses: &[&str]) -> Option<String> {
    let is_word = |value: &Value, word: &str| value.as_str().is_some_and(|text| text.eq_ignore_ascii_case(word));
    let is_reassuring = |name: &str, value: &Value| match name {
        "status" => OFFICIAL_STATUSES.iter().chain(more_statuses).any(|word| is_word(value, word)),
        _ if VOUCHING_FLAGS.contains(&name) => value == true || is_word(value, "true"),
        _ if WARNING_FLAGS.contains(&name) => {
            value == false || is_word(value, "false") || value.is_null() || value.as_array().is_some_and(Vec::is_empty)
        }
        _ => true,
    };
    let mut members = object.iter().map(|(key, value)| (flag_name(key), value));
    members.find(|(name, value)| !is_reassuring(name, value)).map(|(name, _)| name)
}

/// A doubt counts in any spelling, so that `"Is-Official": false` is not overlooked.
fn flag_name(key: &str) -> String {
    let letters = key.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_ascii_lowercase();
    letters.strip_prefix("is").unwrap_or(&letters).to_owned()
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
    use serde_json::json;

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
            let expected = Entry { address: "Ab1".to_owned(), chain: None, network: None, is_official: true };
            assert_eq!(read(text), Ok(vec![expected]), "{text}");
        }
        assert_eq!(read(r#"[{"mint": "A", "chain": 1}]"#).unwrap()[0].to_string(), r#"chain "1", no network"#);
    }

    #[test]
    fn any_doubt_makes_an_entry_unofficial() {
        let is_official = |more: &str| read(&format!(r#"[{{"address": "A", {more}}}]"#)).unwrap()[0].is_official;
        for more in [
            r#""official": true"#,
            r#""official": "True""#,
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
            (r#"{"contracts": [{"mint": "A"}], "official": false}"#, "`official` casts doubt"),
            (r#"{"contracts": [{"mint": "A"}], "status": "compromised"}"#, "`status` casts doubt"),
            (r#"{"contracts": [{"mint": "A"}], "revoked": ["A"]}"#, "`revoked` casts doubt"),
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
