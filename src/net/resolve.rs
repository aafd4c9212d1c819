//! Name look-ups, with a deadline.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, ToSocketAddrs};
use std::sync::mpsc;
use std::thread;

use super::deadline::Deadline;
use super::host_pattern::is_within;
use super::policy;
use crate::url::Host;

/// The addresses of `host`, not yet checked; at least one.
pub fn lookup(host: Host, deadline: &Deadline) -> io::Result<Vec<IpAddr>> {
    let name = match host {
        Host::Ip(ip) => return Ok(vec![ip]),
        // An empty container has no hosts file, and DNS must not be asked for these (RFC 6761).
        _ if policy::is_loopback(host) => return Ok(vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()]),
        // Nor for these, which it never has (RFC 6761, RFC 7686).
        Host::Name(name) if is_within(name, "invalid") || is_within(name, "onion") => {
            return Err(io::Error::other("no such name"));
        }
        Host::Name(name) => name.to_owned(),
    };
    // The system's resolver cannot be interrupted, so it gets a thread that may outlive the wait.
    let (sender, receiver) = mpsc::channel();
    let ask = move || _ = sender.send((name.as_str(), 0).to_socket_addrs());
    if thread::Builder::new().spawn(ask.clone()).is_err() {
        // With no thread to be had, the resolver's own timeout must do.
        ask();
    }
    let answers = deadline.receive(&receiver)??;
    let addresses = alternate_families(answers.map(|answer| answer.ip()).collect());
    if addresses.is_empty() { Err(io::Error::other("it has no address")) } else { Ok(addresses) }
}

/// Keeps the system's order within a family, so that a family with no route costs one attempt (RFC 8305).
fn alternate_families(mut addresses: Vec<IpAddr>) -> Vec<IpAddr> {
    for index in 1..addresses.len() {
        let previous_is_ipv4 = addresses[index - 1].is_ipv4();
        if let Some(offset) = addresses[index..].iter().position(|ip| ip.is_ipv4() != previous_is_ipv4) {
            addresses[index..=index + offset].rotate_right(1);
        }
    }
    addresses
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn families_take_turns_and_no_address_is_lost() {
        let list = |text: &str| text.split(' ').map(|ip| ip.parse().unwrap()).collect::<Vec<IpAddr>>();
        assert_eq!(
            alternate_families(list("::1 ::2 ::3 ::4 0.0.0.1 0.0.0.2")),
            list("::1 0.0.0.1 ::2 0.0.0.2 ::3 ::4")
        );
    }
}
