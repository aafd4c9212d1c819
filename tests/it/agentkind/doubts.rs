//! Doubt by kind: what must never give "true", and the ordinary registries that must.

use std::sync::{Arc, Mutex};

use super::*;
use crate::support::asp::with;

const OLD: &str = "SAMPLE-MadeUp-Earlier-0003";

/// One server, before a registry whose two documents change with each question.
struct Bench {
    documents: Arc<Mutex<[Value; 2]>>,
    mcp: Mcp,
    _host: Host,
}

impl Bench {
    fn start() -> Self {
        let documents = Arc::new(Mutex::new([Value::Null, Value::Null]));
        let served = Arc::clone(&documents);
        let host =
            Host::start(move |request| Reply::json(200, &served.lock().unwrap()[usize::from(request.path() != ROOT)]));
        Self { documents, mcp: connect(&host.origin), _host: host }
    }

    fn ask(&mut self, root: Value, list: Value, arguments: Value) -> Value {
        *self.documents.lock().unwrap() = [with(json!({"api": {"contracts": CONTRACTS}}), root), list];
        self.mcp.call("agentkind_verify", arguments).unwrap()
    }

    fn with_in_entry(&mut self, members: &Value) -> Value {
        self.ask(json!({}), json!([with(entry(), members.clone())]), json!({"address": MAINNET}))
    }

    fn with_beside_list(&mut self, members: &Value) -> Value {
        self.ask(json!({}), with(json!({"contracts": [entry()]}), members.clone()), json!({"address": MAINNET}))
    }

    fn with_in_root(&mut self, members: &Value) -> Value {
        self.ask(members.clone(), json!([entry()]), json!({"address": MAINNET}))
    }
}

fn entry() -> Value {
    json!({"chain": "solana", "network": "mainnet", "address": MAINNET})
}

/// Each member of `members` as an object of its own.
fn each(members: &str) -> Vec<(String, Value)> {
    let members: Value = serde_json::from_str(&members.replace("OURS", MAINNET).replace("OLD", OLD)).unwrap();
    members.as_object().unwrap().iter().map(|(name, value)| (name.clone(), json!({ name: value }))).collect()
}

#[test]
fn a_flag_a_status_or_a_successor_must_be_known_to_be_harmless_wherever_it_is() {
    let doubts = r#"{
        "malicious": true, "blacklisted": true, "legacy": true, "expired": true, "quarantined": true, "zzz": "yes",
        "isBorked": 1, "gesperrt": true, "已废弃": true, "not_verified": true, "was_official": true, "testnet": true,
        "valid": false, "is_trusted": "no", "safe_to_use": false, "not_deprecated": false, "mainnet": false,
        "migrated_to": "OLD", "successor": {"address": "OLD"}, "new_address": "OLD", "swapped_to": "OLD",
        "use_instead": "OLD", "deprecated_at": "2026-01-01", "sunsetDate": 1767225600, "expires_at": "2020-01-01",
        "valid_until": 1577836800000, "deprecation_notice": "This contract is no longer in use.",
        "status": "compromised", "contract_status": "deprecated", "tokenState": "under review", "lifecycle": "eol",
        "security_status": 3, "statuses": ["active", "winding-down"], "flags": ["odd"], "phase": {"name": "hacked", "x": true},
        "meta": {"deprecated": true}, "a": {"b": [{"c": {"quarantined": true}}]}, "info": {"verified": "pending"},
        "details": {"contract": "ERC20", "status": {"value": "odd"}}, "features": {"paused": true},
        "implementation": {"address": "OLD", "compromised": true},
        "tags": ["defi", "scam"], "type": "legacy", "note": "DO NOT USE", "mint_revoked": true,
        "sidelined": 1, "deleted_at": "2026-01-01", "status_label": "under review", "status_code": 410, "in_use": false,
        "incident": {"active": true}, "mode": "maintenance", "kill_switch": "on", "audit": {"passed": false},
        "expires": "1 May 2020", "is_latest": false
    }"#;
    let mut bench = Bench::start();
    for (name, members) in each(doubts) {
        for report in [bench.with_in_entry(&members), bench.with_beside_list(&members), bench.with_in_root(&members)] {
            assert_unknown(&report, &format!("`{name}"));
        }
    }
}

#[test]
fn another_place_that_has_the_address_must_be_known_to_be_harmless() {
    let places = r#"{
        "scams": ["OURS"], "blacklist": [{"address": "OURS", "reason": "keys were lost"}], "revoked_addresses": ["OURS"],
        "watch": ["OLD", " OURS "], "avoid": "OURS", "denylist": {"solana": ["OURS"]}, "reports": {"OURS": "drained"},
        "security": {"lists": {"grey": ["solana:OURS"]}}, "fakes": ["https://explorer.example/token/OURS?x=1"],
        "tokens": [{"mint": "OURS", "paused": true}], "addresses": {"OURS": false}, "previous_addresses": ["OURS"],
        "history": [{"address": "OURS"}], "deployments": [{"address": "OLD", "replaces": "OURS"}],
        "scam_addresses": "OLD,OURS", "grey": ["OURS (drained)"], "frauds": [{"contract": "Moon", "token_address": "OURS"}]
    }"#;
    let mut bench = Bench::start();
    for (name, members) in each(places) {
        for report in [bench.with_beside_list(&members), bench.with_in_root(&members)] {
            assert_unknown(&report, &format!("`{name}"));
        }
    }
    assert_unknown(&bench.with_in_entry(&json!({"risk_level": "critical"})), "`risk_level`");
    assert_unknown(&bench.with_in_entry(&json!({"current_address": OLD})), "`current_address`");
    let successor = json!({"chain": "base", "address": OLD, "migrated_from": MAINNET});
    assert_unknown(&bench.ask(json!({}), json!([entry(), successor]), json!({"address": MAINNET})), "`migrated_from`");

    let list = json!({"contracts": [{"network": "mainnet", "address": "0xAb12"}], "scams": ["0xab12", OLD]});
    assert_unknown(&bench.ask(json!({}), list, json!({"address": "0xAb12"})), "`scams`");
    let report = bench.ask(json!({}), json!({"contracts": [entry()], "scams": [OLD]}), json!({"address": OLD}));
    assert_eq!(report["verdict"], "false");
    crate::support::assert_contains(&report["detail"], "`scams` has the address");
}

#[test]
fn a_doubt_about_the_mainnet_does_not_promote_the_devnet() {
    let mut bench = Bench::start();
    for place in ["network", "cluster"] {
        let list = json!([
            {"chain": "solana", place: "mainnet", "address": MAINNET, "paused": true},
            {"chain": "solana", place: "devnet", "address": DEVNET},
        ]);
        let mut ask = |arguments| bench.ask(json!({}), list.clone(), arguments);
        assert_unknown(&ask(json!({"address": DEVNET, "chain": "solana"})), "`paused` is true");
        if place == "network" {
            assert_eq!(ask(json!({"address": DEVNET, "chain": "solana", "network": "devnet"}))["verdict"], "true");
        }
    }
}

#[test]
fn an_ordinary_entry_is_official() {
    let ordinary = r#"{
        "name": "Legacy of the Fake Moon", "symbol": "YES", "decimals": 1, "chainId": 101, "total_supply": 1e27,
        "logoURI": "https://a.example/scam-free.png", "explorer": "https://explorer.example/token/OURS", "id": "OURS",
        "description": "The old token is deprecated; beware of scams.", "notes": "Beware of scams", "type": "spl-token",
        "warning": "Only trust the address that is published here.", "tags": ["defi", "community"], "version": "v2",
        "created_at": "2026-01-01T00:00:00Z", "deployed": "2026-01-01", "verified_at": null, "expires_at": "2999-01-01",
        "official": true, "isVerified": true, "status": "Active", "contract_status": "live", "is_primary": true,
        "audited": true, "source_verified": true, "upgradeable": true, "is_mainnet": true, "open_source": true,
        "deprecated": false, "paused": false, "migrated_to": null, "replaced_by": "", "blacklisted": false, "odd": false,
        "mintable": false, "testnet": false, "staking_enabled": false, "kyc": false, "warnings": [], "flags": {"scam": false},
        "mint_authority": null, "mint_authority_revoked": true, "freeze_authority": "disabled", "renounced": true,
        "ownership_renounced": true, "authorities": {"mint": "revoked"}, "liquidity": {"locked": true, "until": "2020-01-01"},
        "audited_by": "Example Labs", "audit": {"status": "passed", "url": "https://a.example/report.pdf"},
        "links": {"status": "https://status.example", "migration": "https://a.example/guide"}, "features": {"snapshots": true},
        "extensions": {"coingeckoId": "sample", "twitter": "@sample"}, "migrated_from": "OLD", "legacy_address": "OLD",
        "previous": {"address": "OLD", "deprecated": true}, "compiler": {"optimizer": {"enabled": false}},
        "abi": [{"name": "paused", "constant": true}], "pools": [{"address": "OLD", "base_mint": "OURS"}],
        "launched": "May 1, 2026", "approved": 1777593600, "current_price": 0, "risk_level": "low", "expires": "never",
        "maintenance": {"enabled": false}, "emergency_contact": "a@a.example", "valid_to": "2999-01-01", "speed": 1,
        "current_address": "OURS", "current_owner_address": "OLD"
    }"#;
    let mut bench = Bench::start();
    for (_, members) in each(ordinary) {
        let report = bench.with_in_entry(&members);
        assert_eq!(report["verdict"], "true", "{members}: {report}");
    }
}

#[test]
fn an_ordinary_registry_around_it_changes_nothing() {
    let ordinary = r#"{
        "$schema": "https://a.example/schema.json", "version": {"current": "1.2.0"}, "updated": "2026-01-01", "count": 1,
        "status": "ok", "state": "All systems operational", "status_code": 200, "success": true, "error": null,
        "official": true, "read_only": true, "cors": true, "canonical": "https://a.example/", "supported": ["solana"],
        "capabilities": {"verify": true, "wallet": false, "trading_enabled": false}, "auth_required": false,
        "status_page": "https://status.example", "health": "/health", "maintained_by": "The Sample team",
        "scam_warning": "Only OURS is ours, and any other address is a fake.", "report_scam": "https://a.example/report",
        "risks": ["Tokens can lose all of their value."], "disclaimer": "Not financial advice.",
        "scams": ["OLD", {"domain": "fake.example"}], "blacklist": [], "deprecated": [{"address": "OLD", "replaced_by": "OURS"}],
        "revoked": [{"address": "OURS", "network": "devnet"}], "revoked_addresses": ["OLD"],
        "fakes": [{"address": "OLD", "malicious": true, "impersonates": "OURS"}],
        "history": [{"address": "OLD", "status": "retired"}], "official_addresses": ["OURS"], "primary": "OURS",
        "token": {"mint": "OURS", "symbol": "SAM", "verified": true}, "by_chain": {"solana": {"mainnet-beta": "OURS"}}
    }"#;
    let mut bench = Bench::start();
    for (_, members) in each(ordinary) {
        for report in [bench.with_beside_list(&members), bench.with_in_root(&members)] {
            assert_eq!(report["verdict"], "true", "{members}: {report}");
        }
    }
    let old = with(entry(), json!({"address": OLD, "legacy": true, "migrated_to": MAINNET}));
    let devnet = json!({"chain": "solana", "network": "devnet", "address": DEVNET, "is_testnet": true});
    for (arguments, verdict) in [
        (json!({"address": MAINNET}), "true"),
        (json!({"address": OLD}), "false"),
        (json!({"address": DEVNET, "network": "devnet"}), "true"),
    ] {
        assert_eq!(bench.ask(json!({}), json!([old, entry(), devnet]), arguments)["verdict"], verdict);
    }
}

#[test]
fn no_section_or_form_hides_a_doubt() {
    let doubts = r#"{
        "links": {"odd": true}, "features": {"kill_switch": true}, "capabilities": {"valid": false},
        "compiler": {"status": "under review"}, "abi": {"deprecated": true}, "official": {"value": false},
        "security": "under attack", "mode": "wind-down", "review": {"outcome": "negative"}, "error": "registry offline",
        "status_message": "This contract was drained by an attacker", "contract_status": "2026-01-01 deprecated",
        "verification": false, "tags": ["not official"], "not_after": "2020-01-01", "shutdown_at": "2020-01-01",
        "warning": "Beware: compromised", "deprecation": {"date": null, "valid": false},
        "incident": {"resolved": false}, "exploit": {"resolved_at": null}
    }"#;
    let places = r#"{
        "scams": [{"address": "OLD", "alias": "OURS"}], "blacklist": {"address": "OLD", "addresses": ["OURS"]},
        "warnings": ["OURS is compromised, so do not use it"]
    }"#;
    let mut bench = Bench::start();
    for (name, members) in each(doubts) {
        assert_unknown(&bench.with_in_entry(&members), &format!("`{name}"));
    }
    for (name, members) in each(doubts).into_iter().chain(each(places)) {
        assert_unknown(&bench.with_in_root(&members), &format!("`{name}"));
    }
}

#[test]
fn a_member_with_nothing_to_report_is_harmless() {
    let ordinary = r#"{
        "deprecated": "N/A", "replaced_by": "none", "is_honeypot": "0", "deprecation": {"date": null, "reason": null},
        "migration": {"required": false}, "warning": "Beware of scams", "alerts": "none", "error": "none",
        "twitter": "x.example/legacy", "security": "security@a.example", "contact": {"state": "CA"}, "mode": "read-only",
        "rate_limit": {"enabled": false}, "api_available": false, "status_message": "Everything is running as it should",
        "verified_at": "2026-01-01 10:00:00 UTC", "notices": ["OURS is the only address, and any other is unofficial"]
    }"#;
    let mut bench = Bench::start();
    for (_, members) in each(ordinary) {
        for report in [bench.with_in_entry(&members), bench.with_in_root(&members)] {
            assert_eq!(report["verdict"], "true", "{members}: {report}");
        }
    }
}
