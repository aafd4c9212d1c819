//! Choosing the one entry to compare with. The address in question has no say in it.

use std::fmt;

use super::doubt::{Certainty, Doubt};
use super::entry::Entry;
use super::place::{is_mainnet, is_same_address, is_same_label, is_same_network};

const MAX_CHOICES_SHOWN: usize = 20;

#[derive(Clone, Copy, Debug)]
pub struct Hints<'a> {
    chain: Option<&'a str>,
    network: Option<&'a str>,
}

impl<'a> Hints<'a> {
    /// A blank hint is none: forms and models send one for a field that they leave out.
    pub fn new(chain: Option<&'a str>, network: Option<&'a str>) -> Self {
        let filled = |hint: &&str| !hint.trim().is_empty();
        Self { chain: chain.filter(filled), network: network.filter(filled) }
    }

    fn are_absent(self) -> bool {
        self.chain.is_none() && self.network.is_none()
    }

    fn admit(self, entry: &Entry) -> bool {
        let fits_chain = self.chain.is_none_or(|hint| entry.chain.as_ref().is_some_and(|own| is_same_label(own, hint)));
        let own = entry.network.as_deref().unwrap_or_default();
        let fits_network = match (self.chain, self.network) {
            (None, None) => is_mainnet(own),
            (Some(_), None) => true,
            // Alone, `mainnet-beta` names a chain too, so it must not select another chain's mainnet.
            (None, Some(hint)) if hint.eq_ignore_ascii_case("mainnet-beta") => is_same_label(own, hint),
            (_, Some(hint)) => is_same_network(own, hint),
        };
        fits_chain && fits_network
    }

    fn scope(self) -> &'static str {
        if self.are_absent() { "on a mainnet" } else { "for that chain and network" }
    }
}

/// Why no entry can be compared with.
#[derive(Debug)]
pub enum NoChoice<'a> {
    /// With the first entry's doubt.
    NoneOfficial(&'a Doubt),
    /// `doubted` is the doubt of an entry that would have matched.
    NoMatch {
        hints: Hints<'a>,
        official: Vec<&'a Entry>,
        doubted: Option<&'a Doubt>,
    },
    Ambiguous {
        hints: Hints<'a>,
        matching: Vec<&'a Entry>,
    },
    /// An entry that matches may or may not be official.
    Unclear(&'a Entry, &'a Doubt),
    /// The entry's address is listed again, with this doubt.
    Contradicted(&'a Entry, Doubt),
    /// The caller named no network, and may well mean that of this entry, which is not official.
    OtherNetwork(&'a Entry, &'a Doubt),
}

impl fmt::Display for NoChoice<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoneOfficial(doubt) => {
                write!(f, "none of the registry's entries counts as official: in the first, {doubt}")
            }
            Self::NoMatch { hints, official, doubted } => {
                write!(f, "the registry has no official entry {}", hints.scope())?;
                if let Some(doubt) = doubted {
                    write!(f, ": in the one there, {doubt}")?;
                }
                write!(f, ". It has: {}", choices(official))
            }
            Self::Ambiguous { hints, matching } => {
                write!(f, "AMBIGUOUS: the registry has {} official entries ", matching.len())?;
                let first = matching[0].to_string();
                if matching.iter().all(|entry| entry.to_string().eq_ignore_ascii_case(&first)) {
                    write!(f, "for {first}, and no hint tells them apart")
                } else {
                    write!(f, "{}, and `chain` and `network` must select one of: {}", hints.scope(), choices(matching))
                }
            }
            Self::Unclear(entry, doubt) => write!(f, "the entry for {entry} may not be official: {doubt}"),
            Self::Contradicted(entry, doubt) => {
                write!(f, "the registry lists the address for {entry} both as official and as not official: {doubt}")
            }
            Self::OtherNetwork(entry, doubt) => write!(
                f,
                "the entry for {entry} is not official: {doubt}. To compare with another network's entry, name it in `network`"
            ),
        }
    }
}

/// The one official entry that the hints select.
pub fn select<'a>(entries: &'a [Entry], hints: Hints<'a>) -> Result<&'a Entry, NoChoice<'a>> {
    let doubted = || entries.iter().filter_map(|entry| Some((entry, entry.doubt.as_ref()?)));
    let unclear = doubted().find(|(entry, doubt)| doubt.certainty == Certainty::Unclear && hints.admit(entry));
    if let Some((entry, doubt)) = unclear {
        return Err(NoChoice::Unclear(entry, doubt));
    }
    let official: Vec<_> = entries.iter().filter(|entry| entry.is_official()).collect();
    let matching: Vec<_> = official.iter().copied().filter(|entry| hints.admit(entry)).collect();
    let chosen = match matching[..] {
        [entry] => entry,
        [] => {
            let doubt_there = doubted().find(|(entry, _)| hints.admit(entry)).map(|(_, doubt)| doubt);
            return Err(match doubted().next() {
                Some((_, first)) if official.is_empty() && doubt_there.is_none_or(|there| there == first) => {
                    NoChoice::NoneOfficial(first)
                }
                _ => NoChoice::NoMatch { hints, official, doubted: doubt_there },
            });
        }
        _ => return Err(NoChoice::Ambiguous { hints, matching }),
    };
    for (other, doubt) in doubted().filter(|(other, _)| may_share_chain(other, chosen)) {
        if is_same_address(&chosen.address, &other.address) && may_share_network(other, chosen) {
            return Err(NoChoice::Contradicted(chosen, doubt.clone()));
        }
        // A doubt about a chain's mainnet must not promote its devnet.
        if hints.network.is_none() && !chosen.is_on_mainnet() && !is_same_place(other, chosen) {
            return Err(NoChoice::OtherNetwork(other, doubt));
        }
    }
    Ok(chosen)
}

fn may_share_chain(one: &Entry, other: &Entry) -> bool {
    one.chain.as_ref().zip(other.chain.as_ref()).is_none_or(|(one, other)| is_same_label(one, other))
}

fn may_share_network(one: &Entry, other: &Entry) -> bool {
    one.network.as_ref().zip(other.network.as_ref()).is_none_or(|(one, other)| is_same_network(one, other))
}

fn is_same_place(one: &Entry, other: &Entry) -> bool {
    match (&one.network, &other.network) {
        (Some(one), Some(other)) => is_same_network(one, other),
        (None, None) => one.other_place == other.other_place,
        _ => false,
    }
}

fn choices(entries: &[&Entry]) -> String {
    let mut shown: Vec<_> = entries.iter().take(MAX_CHOICES_SHOWN).map(ToString::to_string).collect();
    if entries.len() > shown.len() {
        shown.push(format!("and {} more", entries.len() - shown.len()));
    }
    if shown.is_empty() { "none".to_owned() } else { shown.join("; ") }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use serde_json::json;

    use super::*;
    use crate::json::RawBuf;
    use crate::tools::agentkind::entry::Labels;

    /// `ADDRESS/CHAIN/NETWORK`, after a `!` if it is not official, or a `?` if that is unclear.
    fn entry(text: &str) -> Entry {
        let mut parts = text.trim_start_matches(['!', '?']).split('/');
        let entry = json!({
            "address": parts.next(),
            "chain": parts.next(),
            "network": parts.next(),
            "official": !text.starts_with('!'),
            "odd": text.starts_with('?'),
        });
        Entry::read(RawBuf::from(&entry).as_raw(), &Labels::default(), SystemTime::now()).unwrap()
    }

    #[test]
    fn exactly_one_official_entry_must_match() {
        for (list, chain, network, expected) in [
            ("A/sol/Mainnet-Beta B/sol/devnet !C/sol/mainnet", "", " ", Ok("A")),
            ("A/sol/mainnet-beta B/sol/devnet", "SOL", "MAINNET", Ok("A")),
            ("A/sol/mainnet B/sol/devnet", "", "Devnet", Ok("B")),
            ("A/sol/mainnet B/eth", "eth", "", Ok("B")),
            ("A/sol/mainnet !A/sol/devnet !A/eth/mainnet", "", "", Ok("A")),
            ("A/sol/mainnet B/sol/devnet", "sol", "", Err("AMBIGUOUS")),
            ("A/sol/mainnet B/eth/mainnet", "", "", Err(r#""sol", network "mainnet"; chain "eth""#)),
            ("A/sol/mainnet B/sol/mainnet-beta", "sol", "mainnet", Err("AMBIGUOUS")),
            ("A/sol/mainnet A/sol/mainnet", "", "", Err("no hint tells them apart")),
            ("A/sol/mainnet B/eth/mainnet", "sol", "mainnet-beta", Ok("A")),
            ("A/sol/devnet B/sol/mainnet-fork C/sol D", "", "", Err("no official entry on a mainnet")),
            ("A/sol/mainnet", "so", "", Err("no official entry for")),
            ("A/sol/mainnet", "sol", "devnet", Err("no official entry for")),
            ("A/eth/mainnet", "", "mainnet-beta", Err("no official entry for")),
            ("A", "sol", "", Err("no official entry for")),
            ("A/sol", "sol", "mainnet", Err("no official entry for")),
            ("!A/sol/mainnet", "sol", "mainnet", Err("in the first, `official` is false")),
            ("A/sol/mainnet !A/SOL/mainnet-beta", "", "", Err("both as official and as not")),
            ("0xAb/eth/mainnet !0xab/eth/mainnet", "", "", Err("both as official and as not")),
            ("Ab/sol/mainnet !ab/sol/mainnet", "", "", Ok("Ab")),
            ("!A/sol/mainnet B/sol/devnet", "sol", "", Err(r#""mainnet" is not official: `official` is false"#)),
            ("!A/sol B/sol/devnet", "sol", "", Err("name it in `network`")),
            ("!A/sol/mainnet B/sol/devnet", "sol", "devnet", Ok("B")),
            ("!A/sol/mainnet B/sol/devnet", "", "", Err("in the one there, `official` is false")),
            ("A/sol/mainnet !B/sol/devnet", "sol", "", Ok("A")),
            ("!A/sol B/sol !C/eth/mainnet", "sol", "", Ok("B")),
            ("?A/sol/mainnet B/sol/mainnet", "", "", Err("`odd` is true")),
            ("?A/sol/devnet B/sol/mainnet", "", "", Ok("B")),
            ("A/sol/mainnet !A", "", "", Err("both as official and as not")),
        ] {
            let entries: Vec<_> = list.split(' ').map(entry).collect();
            match (
                select(&entries, Hints::new(Some(chain), Some(network))).map_err(|cause| cause.to_string()),
                expected,
            ) {
                (Ok(chosen), Ok(address)) => assert_eq!(chosen.address, address, "{list}"),
                (Err(detail), Err(part)) => assert!(detail.contains(part), "{list}: {detail}"),
                (result, _) => panic!("{list}: {result:?}"),
            }
        }
    }

    #[test]
    fn a_long_list_of_choices_is_cut() {
        let entries: Vec<_> = (0..500).map(|chain| entry(&format!("A/{chain}/mainnet"))).collect();
        let detail = select(&entries, Hints::new(None, None)).unwrap_err().to_string();
        assert!(detail.ends_with("and 480 more") && detail.len() < 1000, "{detail}");
    }
}
