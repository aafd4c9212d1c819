//! Which addresses are public, by the IANA special-purpose address registries.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use crate::net::cidr::Cidr;

/// Ranges, each with what it is for, or `None` if it is globally reachable. The first that matches decides.
const RANGES: &[(Cidr, Option<&str>)] = &[
    (Cidr::v4([0, 0, 0, 0], 8), Some("unspecified")),
    (Cidr::v4([10, 0, 0, 0], 8), Some("private")),
    (Cidr::v4([100, 64, 0, 0], 10), Some("carrier-grade NAT")),
    (Cidr::v4([127, 0, 0, 0], 8), Some("loopback")),
    (Cidr::v4([169, 254, 0, 0], 16), Some("link-local")),
    (Cidr::v4([172, 16, 0, 0], 12), Some("private")),
    (Cidr::v4([192, 0, 0, 9], 32), None),
    (Cidr::v4([192, 0, 0, 10], 32), None),
    (Cidr::v4([192, 0, 0, 0], 24), Some("IETF protocol")),
    (Cidr::v4([192, 0, 2, 0], 24), Some("documentation")),
    (Cidr::v4([192, 88, 99, 0], 24), Some("6to4 relay")),
    (Cidr::v4([192, 168, 0, 0], 16), Some("private")),
    (Cidr::v4([198, 18, 0, 0], 15), Some("benchmarking")),
    (Cidr::v4([198, 51, 100, 0], 24), Some("documentation")),
    (Cidr::v4([203, 0, 113, 0], 24), Some("documentation")),
    (Cidr::v4([224, 0, 0, 0], 4), Some("multicast")),
    (Cidr::v4([240, 0, 0, 0], 4), Some("reserved")),
    (Cidr::v4([0, 0, 0, 0], 0), None),
    (Cidr::v6(&[], 128), Some("unspecified")),
    (Cidr::v6(&[0, 0, 0, 0, 0, 0, 0, 1], 128), Some("loopback")),
    (Cidr::v6(&[0x64, 0xff9b, 1], 48), Some("local NAT64")),
    (Cidr::v6(&[0x2001, 1, 0, 0, 0, 0, 0, 1], 128), None),
    (Cidr::v6(&[0x2001, 1, 0, 0, 0, 0, 0, 2], 127), None),
    (Cidr::v6(&[0x2001, 3], 32), None),
    (Cidr::v6(&[0x2001, 4, 0x112], 48), None),
    (Cidr::v6(&[0x2001, 0x20], 27), None),
    (Cidr::v6(&[0x2001], 23), Some("IETF protocol")),
    (Cidr::v6(&[0x2001, 0xdb8], 32), Some("documentation")),
    (Cidr::v6(&[0x3fff], 20), Some("documentation")),
    (Cidr::v6(&[0xfc00], 7), Some("private")),
    (Cidr::v6(&[0xfe80], 10), Some("link-local")),
    (Cidr::v6(&[0xff00], 8), Some("multicast")),
    (Cidr::v6(&[0x2000], 3), None),
];

/// What `ip` is for, if it is not public.
pub fn special_purpose(ip: IpAddr) -> Option<&'static str> {
    let ip = effective(ip);
    RANGES.iter().find(|(range, _)| range.contains(ip)).map_or(Some("reserved"), |&(_, purpose)| purpose)
}

/// The IPv4 address that a mapped, NAT64 or 6to4 address leads to; any other address itself.
pub fn effective(ip: IpAddr) -> IpAddr {
    let embedded = |ip: Ipv6Addr| match ip.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            IpAddr::V4(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)))
        }
        _ => IpAddr::V6(ip),
    };
    if let IpAddr::V6(ip) = ip { embedded(ip) } else { ip }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn purpose(ip: &str) -> Option<&'static str> {
        special_purpose(ip.parse().unwrap())
    }

    #[test]
    fn ipv4_ranges_end_where_the_registry_says() {
        for (first, last, name) in [
            ("10.0.0.0", "10.255.255.255", "private"),
            ("100.64.0.0", "100.127.255.255", "carrier-grade NAT"),
            ("127.0.0.0", "127.255.255.255", "loopback"),
            ("169.254.0.0", "169.254.255.255", "link-local"),
            ("172.16.0.0", "172.31.255.255", "private"),
            ("192.0.0.0", "192.0.0.8", "IETF protocol"),
            ("192.0.0.11", "192.0.0.255", "IETF protocol"),
            ("192.0.2.0", "192.0.2.255", "documentation"),
            ("192.88.99.0", "192.88.99.255", "6to4 relay"),
            ("192.168.0.0", "192.168.255.255", "private"),
            ("198.18.0.0", "198.19.255.255", "benchmarking"),
            ("198.51.100.0", "198.51.100.255", "documentation"),
            ("203.0.113.0", "203.0.113.255", "documentation"),
        ] {
            assert_eq!((purpose(first), purpose(last)), (Some(name), Some(name)), "{first}");
            let bits = |ip: &str| ip.parse::<Ipv4Addr>().unwrap().to_bits();
            for neighbour in [bits(first) - 1, bits(last) + 1] {
                assert_eq!(special_purpose(Ipv4Addr::from_bits(neighbour).into()), None, "next to {first}");
            }
        }
    }

    #[test]
    fn other_edges_and_embedded_addresses() {
        for (ip, expected) in [
            ("0.255.255.255", Some("unspecified")),
            ("1.0.0.0", None),
            ("223.255.255.255", None),
            ("224.0.0.0", Some("multicast")),
            ("255.255.255.255", Some("reserved")),
            ("::", Some("unspecified")),
            ("::1", Some("loopback")),
            ("::8.8.8.8", Some("reserved")),
            ("::ffff:127.0.0.1", Some("loopback")),
            ("::ffff:8.8.8.8", None),
            ("::ffff:0:8.8.8.8", Some("reserved")),
            ("64:ff9b::169.254.169.254", Some("link-local")),
            ("64:ff9b::8.8.8.8", None),
            ("64:ff9b:1::8.8.8.8", Some("local NAT64")),
            ("100::1", Some("reserved")),
            ("1fff:ffff::", Some("reserved")),
            ("2001::1", Some("IETF protocol")),
            ("2001:1::3", None),
            ("2001:1::4", Some("IETF protocol")),
            ("2001:2::1", Some("IETF protocol")),
            ("2001:3f::1", None),
            ("2001:1ff:ffff::", Some("IETF protocol")),
            ("2001:200::", None),
            ("2001:db8::1", Some("documentation")),
            ("2002:a00:1::", Some("private")),
            ("2002:808:808::", None),
            ("2606:4700::1111", None),
            ("3fff:fff::", Some("documentation")),
            ("3fff:1000::", None),
            ("5f00::1", Some("reserved")),
            ("fd00:ec2::254", Some("private")),
            ("fe80::1", Some("link-local")),
            ("fec0::1", Some("reserved")),
            ("ff0e::1", Some("multicast")),
        ] {
            assert_eq!(purpose(ip), expected, "{ip}");
        }
    }
}
