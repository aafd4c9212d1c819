//! Where a contract is: its address, chain and network, and when two spellings mean the same.

/// The members that give an entry's address.
pub const ADDRESS_KEYS: [&str; 5] = ["address", "contract_address", "contractAddress", "contract", "mint"];

/// Only the case is free: `_address` and `//address` are how people comment a member out.
pub fn is_address_key(key: &str) -> bool {
    ADDRESS_KEYS.iter().any(|own| key.eq_ignore_ascii_case(own))
}

/// For finding doubts only, never for a verdict. A chain reads a hexadecimal address in any case.
pub fn is_same_address(official: &str, other: &str) -> bool {
    official == other || (official.starts_with("0x") && official.eq_ignore_ascii_case(other))
}

pub fn is_same_label(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

pub fn is_mainnet(network: &str) -> bool {
    network.eq_ignore_ascii_case("mainnet") || network.eq_ignore_ascii_case("mainnet-beta")
}

pub fn is_same_network(one: &str, other: &str) -> bool {
    is_same_label(one, other) || (is_mainnet(one) && is_mainnet(other))
}
