//! One entry of a list of contracts.

use std::fmt;
use std::time::SystemTime;

use super::doubt::{Doubt, Judge, Scope, doubt_in};
use super::place::{ADDRESS_KEYS, is_mainnet};
use crate::json::Raw;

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
    /// The values of members such as `cluster` and `chainId`, which can tell two entries apart.
    pub other_place: String,
    pub doubt: Option<Doubt>,
}

/// Why an entry cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryError {
    NotAnObject,
    NoAddress,
    AddressType,
    AddressText,
    /// With the plural of what it has twice.
    TwoValues(&'static str),
    LabelType(&'static str),
    LabelLength(&'static str),
}

impl fmt::Display for EntryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAnObject => f.write_str("it is not a JSON object"),
            Self::NoAddress => f.write_str("it has no `address`, `contract_address`, `contract` or `mint`"),
            Self::AddressType => f.write_str("its address is not a string"),
            Self::AddressText => {
                f.write_str("its address is empty, or has a space or a character that is not visible ASCII")
            }
            Self::TwoValues(plural) => write!(f, "it has two {plural} that differ"),
            Self::LabelType(key) => write!(f, "its `{key}` is neither a string nor a whole number"),
            Self::LabelLength(key) => write!(f, "its `{key}` is too long for a name"),
        }
    }
}

/// The `chain` and `network` of an entry, or of the object around the list.
#[derive(Clone, Default)]
pub struct Labels {
    pub chain: Option<String>,
    pub network: Option<String>,
}

impl Labels {
    pub fn of(object: Raw) -> Result<Self, EntryError> {
        Ok(Self { chain: label(object, "chain", "chains")?, network: label(object, "network", "networks")? })
    }
}

impl Entry {
    pub fn read(entry: Raw, defaults: &Labels, now: SystemTime) -> Result<Self, EntryError> {
        if !entry.is_object() {
            return Err(EntryError::NotAnObject);
        }
        let address = only(entry, &ADDRESS_KEYS, "addresses")?.ok_or(EntryError::NoAddress)?;
        let address = address.as_str().ok_or(EntryError::AddressType)?.into_owned();
        if address.is_empty() || !address.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(EntryError::AddressText);
        }
        let Labels { mut chain, mut network } = Labels::of(entry)?;
        let places = entry.members().filter(|(key, _)| names_a_place(key));
        let other_place: String = places.map(|(_, value)| value.text()).collect();
        // The defaults do not hold for an entry that may be saying that it lives elsewhere.
        let has_other_chain = chain.is_some() && defaults.chain.is_some() && chain != defaults.chain;
        if other_place.is_empty() && !has_other_chain {
            chain = chain.or_else(|| defaults.chain.clone());
            network = network.or_else(|| defaults.network.clone());
        }
        let judge = Judge { scope: Scope::Entry, is_on_mainnet: network.as_deref().is_some_and(is_mainnet), now };
        Ok(Self { address, chain, network, other_place, doubt: doubt_in(entry, &[], judge) })
    }

    pub fn is_official(&self) -> bool {
        self.doubt.is_none()
    }

    pub fn is_on_mainnet(&self) -> bool {
        self.network.as_deref().is_some_and(is_mainnet)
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

fn names_a_place(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    PLACE_WORDS.iter().any(|word| key.contains(word))
}

fn label(object: Raw, key: &'static str, plural: &'static str) -> Result<Option<String>, EntryError> {
    let Some(value) = only(object, &[key], plural)? else { return Ok(None) };
    match value.as_str() {
        Some(text) if text.len() > MAX_LABEL_BYTES => Err(EntryError::LabelLength(key)),
        Some(text) if text.trim().is_empty() => Ok(None),
        Some(text) => Ok(Some(text.into_owned())),
        None if value.text().parse::<u64>().is_ok() => Ok(Some(value.text().to_owned())),
        None => Err(EntryError::LabelType(key)),
    }
}

/// The one value, other than null, that these keys have in any case.
pub fn only<'a>(object: Raw<'a>, keys: &[&str], plural: &'static str) -> Result<Option<Raw<'a>>, EntryError> {
    let named = object.members().filter(|(own, _)| keys.iter().any(|key| own.eq_ignore_ascii_case(key)));
    let mut values = named.map(|(_, value)| value).filter(|value| !value.is_null());
    let Some(first) = values.next() else { return Ok(None) };
    if values.all(|other| other.compact_tokens().eq(first.compact_tokens())) {
        Ok(Some(first))
    } else {
        Err(EntryError::TwoValues(plural))
    }
}
