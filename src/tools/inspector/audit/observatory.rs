//! Level 3: the latency in the receipt, and the drop box, which is left empty.

use std::time::Duration;

use super::auditor::Auditor;
use super::checks::{Checked, Checks, failed, given, require, skip};
use super::expect;
use crate::asp::{Level, Manifest, Receipt};
use crate::codec::base64;
use crate::crypto;
use crate::json::RawBuf;
use crate::url::Url;

const LEVEL: Level = Level::Observatory;
/// The signal and the receipt may be timed on two of the host's machines.
const CLOCK_SKEW: Duration = Duration::from_secs(5);
/// What cannot be seen from outside, so that a checker has only the host's word.
const DECLARATIONS: [&str; 3] = [
    "resolution.immediate_redemption_allowed",
    "resolution.uniform_response_contract",
    "privacy.retention.silent_repeat_coalescing",
];

struct DropBox {
    url: Url,
    receipt_id: String,
    takes_get: bool,
}

pub fn check(auditor: &Auditor, checks: &mut Checks, receipt: &Checked<RawBuf>) {
    let members = auditor.has_members(&["sanctuary", "privacy"]);
    checks.add(LEVEL, "manifest-members-l3", "the manifest has the members of L3", members);
    let claim = "the host declares immediate redemption, uniform responses and silent coalescing";
    checks.add(LEVEL, "declarations", claim, has_declarations(&auditor.manifest));

    let receipt = given(receipt).map(|receipt| Receipt::from(receipt.as_raw()));
    let latency = given(&receipt).and_then(|receipt| has_latency(receipt, auditor.started.elapsed()));
    checks.add(LEVEL, "latency", "the receipt's latency fits the time that passed", latency);

    let drop_box = given(&receipt).and_then(|receipt| drop_box_in(auditor, receipt));
    let claim = "the receipt offers a drop box on the host's origin";
    let drop_box = checks.add_prerequisite(LEVEL, "dropbox-offer", claim, drop_box);
    let unknown = given(&drop_box).and_then(|drop_box| refuses_unknown_receipt(auditor, drop_box));
    checks.add(LEVEL, "dropbox-unknown", "the drop box of an unknown receipt answers HTTP 404", unknown);
    let bare = given(&drop_box).and_then(|drop_box| refuses_bare_get(auditor, drop_box));
    checks.add(LEVEL, "dropbox-bare-get", "a bare GET of the drop box answers HTTP 400", bare);
}

fn has_declarations(manifest: &Manifest) -> Checked {
    let mut first_absent = None;
    for path in DECLARATIONS {
        match path.split('.').try_fold(manifest.source, |section, name| section.member(name)) {
            Some(value) => require(value.as_bool() == Some(true), format!("the manifest's {path} is not true"))?,
            None => first_absent = first_absent.or(Some(path)),
        }
    }
    match first_absent {
        Some(path) => skip(&format!("the manifest is silent on {path}, which no request can show")),
        None => Ok(()),
    }
}

fn has_latency(receipt: &Receipt, passed: Duration) -> Checked {
    let stated = receipt.cognitive_latency_ms.as_f64().filter(|&stated| stated >= 0.0);
    let stated = stated.ok_or_else(|| failed("the receipt has no cognitive_latency_ms of 0 or more"))?;
    let fits = stated <= (passed + CLOCK_SKEW).as_millis() as f64;
    require(fits, format!("the receipt states a latency of {stated} ms, but only {} ms passed", passed.as_millis()))
}

fn drop_box_in(auditor: &Auditor, receipt: &Receipt) -> Checked<DropBox> {
    let bulletin = receipt.sanctuary_bulletin;
    let reference = bulletin.dropbox_url.as_str().unwrap_or_default();
    require(!reference.is_empty(), "the receipt has no sanctuary_bulletin.dropbox_url")?;
    let url = auditor.own_url("the dropbox_url", &reference)?;
    let receipt_id = receipt.receipt_id.as_str().unwrap_or_default().into_owned();
    let carries_id = !receipt_id.is_empty() && url.path_and_query().contains(&receipt_id);
    require(carries_id, "the dropbox_url does not carry the receipt_id")?;
    let methods = if bulletin.methods.is_array() { bulletin.methods } else { auditor.manifest.sanctuary.methods };
    Ok(DropBox { url, receipt_id, takes_get: methods.items().any(|method| method.is_str("GET")) })
}

fn refuses_unknown_receipt(auditor: &Auditor, drop_box: &DropBox) -> Checked {
    let Ok(random) = crypto::random::<16>() else { return skip("the system gave no randomness") };
    let path = drop_box.url.path_and_query().replace(&drop_box.receipt_id, &base64::encode_url(&random));
    let url = drop_box.url.at(&path);
    let response = if drop_box.takes_get { auditor.get(&url)? } else { auditor.redeemer.post_nothing(&url)? };
    expect::status("the drop box of an unknown receipt", &response, 404)
}

fn refuses_bare_get(auditor: &Auditor, drop_box: &DropBox) -> Checked {
    if !drop_box.takes_get {
        return skip("the drop box does not take GET");
    }
    expect::status("a bare GET of the drop box", &auditor.get(&drop_box.url)?, 400)
}
