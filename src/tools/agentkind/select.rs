//! Choosing the one entry to compare with. The address in question has no say in it.

use super::contracts::Entry;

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
        let network = if self.are_absent() { Some("mainnet") } else { self.network };
        // Alone, `mainnet-beta` names a chain too, so it must not select another chain's mainnet.
        let fits = |own: &str, hint: &str| is_network(own, hint) || (self.chain.is_some() && is_network(hint, own));
        self.chain.is_none_or(|hint| entry.chain.as_ref().is_some_and(|own| same_label(own, hint)))
            && network.is_none_or(|hint| entry.network.as_ref().is_some_and(|own| fits(own, hint)))
    }
}

fn same_label(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

fn is_network(own: &str, wanted: &str) -> bool {
    same_label(own, wanted) || (same_label(wanted, "mainnet") && same_label(own, "mainnet-beta"))
}

/// The one official entry that the hints select, or why there is none.
pub fn select<'a>(entries: &'a [Entry], hints: Hints) -> Result<&'a Entry, String> {
    let official: Vec<_> = entries.iter().filter(|entry| entry.is_official()).collect();
    let matching: Vec<_> = official.iter().copied().filter(|entry| hints.admit(entry)).collect();
    let scope = if hints.are_absent() { "on a mainnet" } else { "for that chain and network" };
    match matching[..] {
        [entry] if entries.iter().any(|other| disowns(other, entry)) => {
            Err(format!("the registry lists the address for {entry} both as official and as not official"))
        }
        [entry] => Ok(entry),
        [] if official.is_empty() => {
            let doubt =
                entries.iter().find_map(|entry| entry.doubt.as_ref()).map(|doubt| format!(": in the first, {doubt}"));
            Err(format!("none of the registry's entries counts as official{}", doubt.unwrap_or_default()))
        }
        [] => Err(format!("the registry has no official entry {scope}. It has: {}", choices(&official))),
        [first, ..] if matching.iter().all(|entry| entry.to_string().eq_ignore_ascii_case(&first.to_string())) => {
            Err(format!(
                "AMBIGUOUS: the registry has {} official entries for {first}, and no hint tells them apart",
                matching.len()
            ))
        }
        _ => Err(format!(
            "AMBIGUOUS: the registry has {} official entries {scope}, and `chain` and `network` must select one of: {}",
            matching.len(),
            choices(&matching)
        )),
    }
}

/// Whether `other` may be the same contract, marked as not official.
fn disowns(other: &Entry, entry: &Entry) -> bool {
    let may_agree = |one: &Option<String>, other: &Option<String>| {
        one.as_ref().zip(other.as_ref()).is_none_or(|(one, other)| is_network(one, other) || is_network(other, one))
    };
    // A chain reads a hexadecimal address in any case.
    let is_respelled = entry.address.starts_with("0x") && other.address.eq_ignore_ascii_case(&entry.address);
    !other.is_official()
        && (other.address == entry.address || is_respelled)
        && may_agree(&other.chain, &entry.chain)
        && may_agree(&other.network, &entry.network)
}

fn choices(entries: &[&Entry]) -> String {
    let mut shown: Vec<_> = entries.iter().take(MAX_CHOICES_SHOWN).map(ToString::to_string).collect();
    if entries.len() > shown.len() {
        shown.push(format!("and {} more", entries.len() - shown.len()));
    }
    shown.join("; ")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::tools::agentkind::doubt::Doubt;

    /// `ADDRESS/CHAIN/NETWORK`, after a `!` if it is not official.
    fn entry(text: &str) -> Entry {
        let mut parts = text.trim_start_matches('!').split('/').map(str::to_owned);
        let address = parts.next().unwrap();
        let doubt = Doubt::on_entry(json!({"official": !text.starts_with('!')}).as_object().unwrap());
        Entry { address, chain: parts.next(), network: parts.next(), doubt }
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
            ("A/sol/mainnet !A", "", "", Err("both as official and as not")),
        ] {
            let entries: Vec<_> = list.split(' ').map(entry).collect();
            match (select(&entries, Hints::new(Some(chain), Some(network))), expected) {
                (Ok(chosen), Ok(address)) => assert_eq!(chosen.address, address, "{list}"),
                (Err(detail), Err(part)) => assert!(detail.contains(part), "{list}: {detail}"),
                (outcome, _) => panic!("{list}: {outcome:?}"),
            }
        }
    }

    #[test]
    fn a_long_list_of_choices_is_cut() {
        let entries: Vec<_> = (0..500).map(|chain| entry(&format!("A/{chain}/mainnet"))).collect();
        let detail = select(&entries, Hints::new(None, None)).unwrap_err();
        assert!(detail.ends_with("and 480 more") && detail.len() < 1000, "{detail}");
    }
}
