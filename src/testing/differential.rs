//! Comparisons with Node.js: `cargo test --lib -- --ignored`.

use std::process::{Command, Stdio};

use crate::json::canonical;
use crate::url::{Url, UrlError};

/// Each input of this kind, and what Node.js makes of it.
fn cases(kind: &str) -> Vec<(String, Option<String>)> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/differential/cases.mjs");
    let node =
        Command::new("node").args([script, kind]).stderr(Stdio::inherit()).output().expect("Node.js is installed");
    assert!(node.status.success());
    serde_json::Deserializer::from_slice(&node.stdout).into_iter().map(Result::unwrap).collect()
}

#[test]
#[ignore = "needs Node.js"]
fn doubles_are_written_as_json_stringify_writes_them() {
    let cases = cases("doubles");
    assert!(cases.len() >= 1_000_000);
    for (bits, text) in cases {
        let double = f64::from_bits(u64::from_str_radix(&bits, 16).unwrap());
        assert_eq!(Some(canonical(&double.into())), text, "{bits}");
    }
}

#[test]
#[ignore = "needs Node.js"]
fn a_host_is_the_one_that_node_reads_or_is_refused_for_a_reason() {
    let mut agreed = 0;
    for (host, theirs) in cases("hosts") {
        let ours = Url::parse(&format!("https://{host}/"));
        let is_right = match (&ours, &theirs) {
            // We write the last 32 bits of a mapped address as IPv4.
            (Ok(ours), Some(theirs)) if theirs.starts_with("[::ffff:") => {
                Url::parse(&format!("https://{theirs}")).as_ref() == Ok(ours)
            }
            (Ok(ours), Some(theirs)) => ours.origin() == format!("https://{theirs}"),
            // We leave it to DNS to know no name with a character that IDNA forbids.
            (Ok(ours), None) => ours.host_str().contains("xn--"),
            (Err(UrlError::BadHost), Some(theirs)) => !is_reachable(theirs),
            (Err(UrlError::Credentials), Some(_)) => host.contains('@'),
            (Err(UrlError::UnnormalizedHost), Some(_)) => !host.is_ascii(),
            (Err(_), theirs) => theirs.is_none(),
        };
        assert!(is_right, "{host:?}: ours is {ours:?}, and Node's is {theirs:?}");
        agreed += usize::from(ours.is_ok() && theirs.is_some());
    }
    assert!(agreed > 150_000, "{agreed}");
}

fn is_reachable(authority: &str) -> bool {
    let name = authority.split(':').next().unwrap();
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    authority.starts_with('[') || name.strip_suffix('.').unwrap_or(name).split('.').all(is_label)
}
