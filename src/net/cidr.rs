//! Ranges of addresses.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cidr {
    start: IpAddr,
    prefix: u32,
}

impl Cidr {
    pub const fn v4([a, b, c, d]: [u8; 4], prefix: u32) -> Self {
        Self { start: IpAddr::V4(Ipv4Addr::new(a, b, c, d)), prefix }
    }

    /// `leading` are the first groups of the address; the rest are zero.
    pub const fn v6(leading: &[u16], prefix: u32) -> Self {
        let mut bits = 0;
        let mut index = 0;
        while index < leading.len() {
            bits |= (leading[index] as u128) << (112 - 16 * index);
            index += 1;
        }
        Self { start: IpAddr::V6(Ipv6Addr::from_bits(bits)), prefix }
    }

    pub fn contains(self, ip: IpAddr) -> bool {
        let common_prefix = match (self.start, ip) {
            (IpAddr::V4(start), IpAddr::V4(ip)) => (start.to_bits() ^ ip.to_bits()).leading_zeros(),
            (IpAddr::V6(start), IpAddr::V6(ip)) => (start.to_bits() ^ ip.to_bits()).leading_zeros(),
            _ => return false,
        };
        common_prefix >= self.prefix
    }
}

#[derive(Clone, Copy, Debug)]
pub struct NotARange;

impl fmt::Display for NotARange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("write a range like 10.0.0.0/8 or fd00::/8")
    }
}

impl FromStr for Cidr {
    type Err = NotARange;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (start, prefix) = text.split_once('/')?;
            let start: IpAddr = start.trim_matches(['[', ']']).parse().ok()?;
            let prefix: u32 = prefix.parse().ok()?;
            (prefix <= if start.is_ipv4() { 32 } else { 128 }).then_some(Self { start, prefix })
        };
        parse().ok_or(NotARange)
    }
}

impl fmt::Display for Cidr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.start, self.prefix)
    }
}
