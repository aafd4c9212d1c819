//! What `agentkind_verify` says, and above all when it must not say "true".

use super::*;
use crate::support::{assert_contains, assert_has};

/// A list that makes [`MAINNET`] official, so that only a fault around it can prevent "true".
fn vouching() -> String {
    json!([{"address": MAINNET, "network": "mainnet"}]).to_string()
}

#[test]
fn the_official_address_is_true() {
    let host = Host::start(sample);
    let report = verify(&mut connect(&host.origin), MAINNET);
    assert_has(&report, json!({"verdict": "true", "canonical": MAINNET, "chain": "samplechain", "network": "mainnet"}));
    assert_eq!(report["source"], host.url(CONTRACTS));
    let shape = report["checked_at"].as_str().unwrap().replace(|c: char| c.is_ascii_digit(), "0");
    assert!(shape.starts_with("0000-00-00T00:00:00") && shape.ends_with('Z'), "{report}");
}

#[test]
fn any_other_address_is_false_and_a_near_miss_is_named() {
    let host = Host::start(sample);
    let mut mcp = connect(&host.origin);
    for (address, detail) in [
        (MAINNET.to_lowercase(), "only in letter case"),
        (format!("{MAINNET} "), "only by whitespace"),
        (format!("\u{feff}{MAINNET}\n"), "only by whitespace"),
        (format!("{MAINNET}\0"), "invisible"),
        (MAINNET.replace('a', "\u{430}"), "look-alike"),
        (MAINNET.replace("MadeUp", "Forged"), "first and last characters"),
        (MAINNET[..MAINNET.len() - 1].to_owned(), "NOT the official"),
        (format!("{MAINNET}1"), "NOT the official"),
        (String::new(), "empty"),
        (DEVNET.to_owned(), r#"lists it for chain "samplechain", network "devnet""#),
        ("SAMPLE-MadeUp-Retired-0003".to_owned(), "as not official"),
    ] {
        let report = verify(&mut mcp, &address);
        assert_has(&report, json!({"verdict": "false", "canonical": MAINNET}));
        assert_contains(report["detail"].as_str().unwrap(), detail);
    }
}

#[test]
fn hints_select_one_official_entry_or_the_verdict_is_unknown() {
    let host = listing(json!([
        {"chain": "Sol", "network": "mainnet-beta", "mint": "A"},
        {"chain": "Sol", "network": "devnet", "mint": "B"},
        {"chain": "eth", "network": "mainnet", "address": "C"},
        {"chain": "old", "network": "mainnet", "address": "D", "official": false},
    ]));
    let mut mcp = connect(&host.origin);
    let mut ask = |address: &str, chain: Option<&str>, network: Option<&str>| {
        mcp.call("agentkind_verify", json!({"address": address, "chain": chain, "network": network})).unwrap()
    };
    assert_has(&ask("A", Some("SOL"), Some("Mainnet")), json!({"verdict": "true", "chain": "Sol"}));
    assert_has(&ask("B", None, Some("DEVNET")), json!({"verdict": "true", "network": "devnet"}));
    assert_has(&ask("A", Some("eth"), None), json!({"verdict": "false", "canonical": "C"}));
    assert_unknown(&ask("D", Some("old"), None), "no official entry");
    assert_unknown(&ask("C", Some("eth"), Some("devnet")), "no official entry");
    for (report, last_choice) in [(ask("A", None, None), "eth"), (ask("A", Some("sol"), None), "devnet")] {
        for part in ["AMBIGUOUS", "mainnet-beta", last_choice] {
            assert_unknown(&report, part);
        }
    }
}

#[test]
fn a_chain_may_be_named_by_its_number() {
    let host = listing(json!([{"chain": 8453, "address": "A"}, {"chain": 1, "address": "B"}]));
    let report = connect(&host.origin).call("agentkind_verify", json!({"address": "A", "chain": 8453})).unwrap();
    assert_has(&report, json!({"verdict": "true", "chain": "8453"}));
}

#[test]
fn without_hints_only_an_official_mainnet_entry_counts() {
    for mut entry in [
        json!({}),
        json!({"network": "devnet"}),
        json!({"network": "mainnet-fork"}),
        json!({"network": "mainnet", "official": false}),
        json!({"network": "mainnet", "official": "perhaps"}),
        json!({"network": "mainnet", "official": true, "status": "pending"}),
    ] {
        entry["address"] = MAINNET.into();
        let host = listing(json!([entry]));
        assert_unknown(&verify(&mut connect(&host.origin), MAINNET), "official");
    }
}

#[test]
fn each_plausible_shape_is_read_with_or_without_a_bom() {
    for key in ["address", "contract_address", "contract", "mint"] {
        let list = json!([{key: MAINNET, "network": "mainnet-beta"}]);
        for body in [list.to_string(), format!("\u{feff}{}", json!({ "contracts": list }))] {
            let host = sample_but(CONTRACTS, move || Reply::text(&body));
            assert_eq!(run(&host.origin, &["verify", MAINNET]).report()["verdict"], "true", "{key}");
        }
    }
}

#[test]
fn a_list_that_cannot_be_read_is_unknown() {
    let good = vouching();
    for (body, cause) in [
        (String::new(), "body is empty"),
        (format!("<!doctype html><pre>{good}</pre>"), "HTML"),
        (good.replace(']', ""), "not valid JSON"),
        (format!("{good}[]"), "not valid JSON"),
        (good.replace('{', r#"{"address":"Other","#), "repeats the JSON key"),
        (good.replace('{', r#"{"official":false,"offici\u0061l":true,"#), "repeats the JSON key"),
        (format!(r#"{{"contracts":[],"contracts":{good}}}"#), "repeats the JSON key"),
        (format!(r#"{{"data":{good}}}"#), "shape is unknown"),
        (format!(r#"{{"official":false,"contracts":{good}}}"#), "casts doubt"),
        ("[]".to_owned(), "is empty"),
        (good.replace(']', r#",{"network":"devnet"}]"#), "entry 2 cannot be read"),
        (good.replace('{', r#"{"mint":"Other","#), "two addresses"),
        ("[".repeat(100_000), "not valid JSON"),
    ] {
        let host = sample_but(CONTRACTS, move || Reply::text(&body));
        let report = verify(&mut connect(&host.origin), MAINNET);
        assert_unknown(&report, cause);
        assert_eq!(report["source"], host.url(CONTRACTS));
    }
}

#[test]
fn a_good_document_in_a_bad_answer_is_unknown() {
    for path in [ROOT, CONTRACTS] {
        let body = sample_file(path).unwrap();
        let sized = |status: u16, length| format!("HTTP/1.1 {status} X\r\nContent-Length: {length}\r\n\r\n{body}");
        let mut answers =
            [201, 203, 206, 300, 404, 500].map(|status| (sized(status, body.len()), format!("HTTP {status}"))).to_vec();
        answers.extend([
            (sized(200, body.len() + 1), "cut".to_owned()),
            (
                format!("HTTP/1.1 200 X\r\nTransfer-Encoding: chunked\r\n\r\n{:x}\r\n{body}\r\n", body.len()),
                "cut".into(),
            ),
            (format!("HTTP/1.1 302 X\r\nLocation: {path}\r\nContent-Length: 0\r\n\r\n"), "redirect loop".into()),
            (String::new(), "could not use".into()),
        ]);
        for (answer, cause) in answers {
            let host = sample_but(path, move || Reply::raw(answer.clone()));
            assert_unknown(&verify(&mut connect(&host.origin), MAINNET), &cause);
        }
    }
}

#[test]
fn a_body_over_the_limit_is_unknown_though_its_start_is_whole() {
    let host = sample_but(CONTRACTS, || Reply::text(&(vouching() + &" ".repeat(2000))));
    assert_unknown(&run(&host.origin, &["verify", MAINNET, "--max-bytes", "1000"]).report_with_exit(1), "--max-bytes");
    run(&host.origin, &["verify", MAINNET]).report();
}
