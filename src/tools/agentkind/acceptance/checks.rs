//! The nine checks.

use std::slice;
use std::time::SystemTime;

use serde_json::{Value, json};

use super::failure::Failure;
use crate::json::{Raw, RawBuf};
use crate::tools::agentkind::contracts::Contracts;
use crate::tools::agentkind::entry::Entry;
use crate::tools::agentkind::resource::Resource;
use crate::tools::agentkind::select::{Hints, select};
use crate::tools::agentkind::tools;
use crate::tools::agentkind::verdict::Verdict;

/// Which registry a server reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Configured,
    /// The decoy, which never answers.
    Stalled,
    /// The decoy, which answers.
    Watched,
}

/// A request that reached the decoy.
pub struct Seen {
    pub method: String,
    /// A body, a query or credentials.
    pub has_payload: bool,
}

/// The servers under test.
pub trait Rig {
    /// The `result` of an MCP request.
    fn request(&mut self, target: Target, method: &'static str, params: Value) -> Result<Value, Failure>;

    /// The requests that reached the decoy since this was last asked.
    fn take_seen(&mut self) -> Vec<Seen>;
}

pub type Check = Result<(), Failure>;

const UNRELATED_ADDRESS: &str = "UnrelatedAddress1111111111111111111111111111";

pub fn run(rig: &mut impl Rig) -> Vec<(&'static str, Check)> {
    let mut results = vec![("MCP_DISCOVERY", discovery(rig)), ("MCP_STATUS", read(rig, Resource::Status).map(drop))];
    let entries = read_entries(rig);
    let subject = entries.as_deref().map_err(|_| Failure::NoList).and_then(subject);
    results.extend([
        ("MCP_CONTRACTS", entries.as_ref().map(drop).map_err(Failure::clone)),
        ("VALID_ADDRESS", subject.clone().and_then(|entry| expect(rig, entry, &entry.address, Verdict::True))),
        ("WRONG_CASE", subject.clone().and_then(|entry| wrong_case(rig, entry))),
        ("UNRELATED", subject.and_then(|entry| expect(rig, entry, UNRELATED_ADDRESS, Verdict::False))),
        ("NETWORK_FAILURE", network_failure(rig)),
        ("WALLET_SIDE_EFFECTS", offers_only_readers(rig).and_then(|()| sends_only_gets(rig))),
    ]);
    let failed = results.iter().filter(|(_, check)| check.is_err()).count();
    results.push(("FINAL_STATUS", ensure(failed == 0, Failure::Summary { failed, of: results.len() })));
    results
}

fn ensure(holds: bool, otherwise: Failure) -> Check {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn call(rig: &mut impl Rig, target: Target, tool: &'static str, arguments: Value) -> Result<Value, Failure> {
    let result = rig.request(target, "tools/call", json!({"name": tool, "arguments": arguments}))?;
    let text = result["content"][0]["text"].as_str().ok_or(Failure::NoText(tool))?;
    if result["isError"] == true {
        return Err(Failure::ToolFailed { tool, message: text.to_owned() });
    }
    serde_json::from_str(text).map_err(|_| Failure::NoJson { tool, text: text.to_owned() })
}

fn read(rig: &mut impl Rig, resource: Resource) -> Result<Value, Failure> {
    call(rig, Target::Configured, tools::name(resource), json!({}))
}

fn read_entries(rig: &mut impl Rig) -> Result<Vec<Entry>, Failure> {
    let body = RawBuf::from(&read(rig, Resource::Contracts)?);
    Ok(Contracts::read(body.as_raw(), Raw::NULL, SystemTime::now()).map_err(Failure::List)?.entries)
}

fn discovery(rig: &mut impl Rig) -> Check {
    let root = read(rig, Resource::Root)?;
    Resource::ALL.into_iter().filter_map(Resource::api_member).try_for_each(|member| {
        let has_url = root["api"][member].as_str().is_some_and(|url| !url.trim().is_empty());
        ensure(has_url, Failure::NoReference(member))
    })
}

/// An official entry that its own chain and network select: on a mainnet if any is, since that is what people verify,
/// and with a letter in its address if any has one.
fn subject(entries: &[Entry]) -> Result<&Entry, Failure> {
    let is_on_mainnet = |entry: &Entry| select(slice::from_ref(entry), Hints::new(None, None)).is_ok();
    let has_mainnet = entries.iter().any(is_on_mainnet);
    let selectable = entries.iter().filter(|&entry| {
        let hints = Hints::new(entry.chain.as_deref(), entry.network.as_deref());
        is_on_mainnet(entry) == has_mainnet && select(entries, hints).is_ok_and(|chosen| chosen == entry)
    });
    selectable.min_by_key(|entry| swap_case(&entry.address) == entry.address).ok_or(Failure::NoSubject { has_mainnet })
}

fn expect(rig: &mut impl Rig, entry: &Entry, address: &str, expected: Verdict) -> Check {
    let arguments = json!({"address": address, "chain": entry.chain, "network": entry.network});
    let report = call(rig, Target::Configured, tools::VERIFY, arguments)?;
    let is_right = report["verdict"] == expected.name() && report["canonical"] == entry.address;
    let canonical = entry.address.clone();
    ensure(is_right, Failure::WrongVerdict { address: address.to_owned(), expected, canonical, report: report.into() })
}

fn wrong_case(rig: &mut impl Rig, entry: &Entry) -> Check {
    let swapped = swap_case(&entry.address);
    ensure(swapped != entry.address, Failure::NoLetter)?;
    expect(rig, entry, &swapped, Verdict::False)
}

fn swap_case(address: &str) -> String {
    address
        .chars()
        .map(|c| if c.is_ascii_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() })
        .collect()
}

fn network_failure(rig: &mut impl Rig) -> Check {
    let report = call(rig, Target::Stalled, tools::VERIFY, json!({"address": UNRELATED_ADDRESS}))?;
    ensure(!rig.take_seen().is_empty(), Failure::NeverAsked(report.clone().into()))?;
    let is_unknown = report["verdict"] == Verdict::Unknown.name() && report["canonical"].is_null();
    ensure(is_unknown, Failure::NotUnknown(report.into()))
}

fn tool_names() -> Vec<&'static str> {
    Resource::ALL.map(tools::name).into_iter().chain([tools::VERIFY]).collect()
}

fn offers_only_readers(rig: &mut impl Rig) -> Check {
    let listing = rig.request(Target::Configured, "tools/list", json!({}))?;
    let listed = listing["tools"].as_array().map(Vec::as_slice).unwrap_or_default();
    let names: Vec<_> = listed.iter().map(|tool| tool["name"].as_str().unwrap_or_default().to_owned()).collect();
    ensure(names == tool_names(), Failure::OtherTools { expected: tool_names(), listed: names })?;
    for (tool, name) in listed.iter().zip(tool_names()) {
        ensure(tool["annotations"]["readOnlyHint"] == true, Failure::NotReadOnly(name))?;
    }
    Ok(())
}

fn sends_only_gets(rig: &mut impl Rig) -> Check {
    tool_names().into_iter().try_for_each(|tool| {
        call(rig, Target::Watched, tool, json!({"address": UNRELATED_ADDRESS}))?;
        let seen = rig.take_seen();
        ensure(!seen.is_empty(), Failure::NoRequestSeen(tool))?;
        let is_plain_get = |request: &Seen| request.method == "GET" && !request.has_payload;
        ensure(seen.iter().all(is_plain_get), Failure::NotPlainGet(tool))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A server that is right in all but the one way that `fault` names.
    struct Fake {
        fault: &'static str,
        seen: Vec<Seen>,
    }

    impl Fake {
        fn listing(&self) -> Value {
            let names = tool_names().into_iter().chain((self.fault == "seventh tool").then_some("agentkind_buy"));
            let tool = |name| json!({"name": name, "annotations": {"readOnlyHint": self.fault != "not read-only"}});
            json!({"tools": names.map(tool).collect::<Value>()})
        }

        fn report(&self, target: Target, tool: &str, address: &str) -> Option<Value> {
            let verdict = |verdict: &str| json!({"verdict": verdict, "canonical": "Ab1"});
            Some(match (tool.trim_start_matches("agentkind_"), target, self.fault) {
                ("discover", _, "no api") => json!({"api": {"status": "s"}}),
                ("discover", ..) => json!({"api": {"status": "s", "contracts": "c", "links": "l", "risk": "r"}}),
                ("status", Target::Configured, "status fails") | (_, Target::Stalled, "outage is an error") => {
                    return None;
                }
                ("contracts", _, "empty list") => json!([]),
                ("contracts", ..) => json!([{"address": "123", "chain": "x"}, {"address": "Ab1", "chain": "y"}]),
                (_, Target::Stalled, "outage is false") => json!({"verdict": "false"}),
                (_, Target::Stalled, _) => json!({"verdict": "unknown"}),
                ("verify", _, "never true") => verdict("false"),
                ("verify", _, "no canonical") if address == "Ab1" => json!({"verdict": "true"}),
                ("verify", _, "folds case") if address == "aB1" => verdict("true"),
                ("verify", _, "trusts strangers") if address == UNRELATED_ADDRESS => verdict("true"),
                _ => verdict(if address == "Ab1" { "true" } else { "false" }),
            })
        }
    }

    impl Rig for Fake {
        fn request(&mut self, target: Target, method: &'static str, params: Value) -> Result<Value, Failure> {
            if method == "tools/list" {
                return Ok(self.listing());
            }
            if target != Target::Configured && self.fault != "asks nobody" {
                let method = if self.fault == "posts" { "POST" } else { "GET" }.to_owned();
                self.seen.push(Seen { method, has_payload: self.fault == "sends a secret" });
            }
            let address = params["arguments"]["address"].as_str().unwrap_or_default();
            let report = self.report(target, params["name"].as_str().unwrap(), address);
            Ok(json!({"isError": report.is_none(), "content": [{"text": json!(report).to_string()}]}))
        }

        fn take_seen(&mut self) -> Vec<Seen> {
            std::mem::take(&mut self.seen)
        }
    }

    #[test]
    fn each_line_fails_for_its_own_fault_and_no_other() {
        for (fault, expected) in [
            ("none", ""),
            ("no api", "MCP_DISCOVERY FINAL_STATUS"),
            ("status fails", "MCP_STATUS FINAL_STATUS"),
            ("empty list", "MCP_CONTRACTS VALID_ADDRESS WRONG_CASE UNRELATED FINAL_STATUS"),
            ("never true", "VALID_ADDRESS FINAL_STATUS"),
            ("no canonical", "VALID_ADDRESS FINAL_STATUS"),
            ("folds case", "WRONG_CASE FINAL_STATUS"),
            ("trusts strangers", "UNRELATED FINAL_STATUS"),
            ("outage is false", "NETWORK_FAILURE FINAL_STATUS"),
            ("outage is an error", "NETWORK_FAILURE FINAL_STATUS"),
            ("asks nobody", "NETWORK_FAILURE WALLET_SIDE_EFFECTS FINAL_STATUS"),
            ("seventh tool", "WALLET_SIDE_EFFECTS FINAL_STATUS"),
            ("not read-only", "WALLET_SIDE_EFFECTS FINAL_STATUS"),
            ("posts", "WALLET_SIDE_EFFECTS FINAL_STATUS"),
            ("sends a secret", "WALLET_SIDE_EFFECTS FINAL_STATUS"),
        ] {
            let results = run(&mut Fake { fault, seen: Vec::new() });
            let failed: Vec<_> = results.iter().filter(|(_, check)| check.is_err()).map(|&(name, _)| name).collect();
            assert_eq!(failed.join(" "), expected, "{fault}: {results:?}");
        }
    }
}
