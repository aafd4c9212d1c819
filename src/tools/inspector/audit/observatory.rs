//! Level 3: the latency in the receipt, and the drop box, which is left empty.

use std::time::Duration;

use serde_json::Value;

use super::checks::{Checks, Fault, Outcome, given, require, skip};
use super::{Auditor, has_status};
use crate::asp::Level;
use crate::codec::base64;
use crate::crypto;
use crate::url::Url;

/// The signal and the receipt may be timed on two of the host's machines.
const CLOCK_SKEW: Duration = Duration::from_secs(5);
/// What cannot be seen from outside, so that a checker has only the host's word.
const DECLARATIONS: [&str; 3] = [
    "/resolution/immediate_redemption_allowed",
    "/resolution/uniform_response_contract",
    "/privacy/retention/silent_repeat_coalescing",
];

struct DropBox<'a> {
    url: Url,
    receipt_id: &'a str,
    takes_get: bool,
}

impl Auditor<'_> {
    pub(super) fn check_observatory(&self, checks: &mut Checks, receipt: &Outcome<Value>) {
        let level = Level::Observatory;
        let members = self.has_members(&["sanctuary", "privacy"]);
        checks.add(level, "manifest-members-l3", "the manifest has the members of L3", members);
        let claim = "the host declares immediate redemption, uniform responses and silent coalescing";
        checks.add(level, "declarations", claim, self.has_declarations());
        let latency = given(receipt, |receipt| self.has_latency(receipt));
        checks.add(level, "latency", "the receipt's latency fits the time that passed", latency);

        let drop_box = given(receipt, |receipt| self.drop_box_in(receipt));
        let drop_box = checks.add_prerequisite(
            level,
            "dropbox-offer",
            "the receipt offers a drop box on the host's origin",
            drop_box,
        );
        let unknown = given(&drop_box, |drop_box| self.refuses_unknown_receipt(drop_box));
        checks.add(level, "dropbox-unknown", "the drop box of an unknown receipt answers HTTP 404", unknown);
        let bare = given(&drop_box, |drop_box| {
            if !drop_box.takes_get {
                return skip("the drop box does not take GET");
            }
            has_status("a bare GET of the drop box", &self.get(&drop_box.url)?, 400)
        });
        checks.add(level, "dropbox-bare-get", "a bare GET of the drop box answers HTTP 400", bare);
    }

    fn has_declarations(&self) -> Outcome {
        let declared = DECLARATIONS.map(|pointer| (pointer, self.manifest.pointer(pointer)));
        let name = |pointer: &str| pointer[1..].replace('/', ".");
        if let Some((denied, _)) = declared.iter().find(|(_, value)| value.is_some_and(|value| value != true)) {
            return Err(Fault::Failed(format!("the manifest's {} is not true", name(denied))));
        }
        match declared.iter().find(|(_, value)| value.is_none()) {
            Some((absent, _)) => {
                skip(&format!("the manifest is silent on {}, which no request can show", name(absent)))
            }
            None => Ok(()),
        }
    }

    fn has_latency(&self, receipt: &Value) -> Outcome {
        let stated = receipt["cognitive_latency_ms"].as_f64().filter(|&stated| stated >= 0.0);
        let stated =
            stated.ok_or_else(|| Fault::Failed("the receipt has no cognitive_latency_ms of 0 or more".into()))?;
        let passed = self.started.elapsed();
        let fits = stated <= (passed + CLOCK_SKEW).as_secs_f64() * 1e3;
        require(fits, format!("the receipt states a latency of {stated} ms, but only {} ms passed", passed.as_millis()))
    }

    fn drop_box_in<'a>(&self, receipt: &'a Value) -> Outcome<DropBox<'a>> {
        let bulletin = &receipt["sanctuary_bulletin"];
        let reference = bulletin["dropbox_url"].as_str().unwrap_or_default();
        require(!reference.is_empty(), "the receipt has no sanctuary_bulletin.dropbox_url")?;
        let url = self.own_url("the dropbox_url", reference)?;
        let receipt_id =
            receipt["receipt_id"].as_str().filter(|id| !id.is_empty() && url.path_and_query().contains(id));
        let receipt_id =
            receipt_id.ok_or_else(|| Fault::Failed("the dropbox_url does not carry the receipt_id".into()))?;
        let methods = bulletin["methods"].as_array().or(self.manifest["sanctuary"]["methods"].as_array());
        Ok(DropBox { url, receipt_id, takes_get: methods.is_some_and(|methods| methods.contains(&"GET".into())) })
    }

    fn refuses_unknown_receipt(&self, drop_box: &DropBox) -> Outcome {
        let Ok(random) = crypto::random::<16>() else { return skip("the system gave no randomness") };
        let path = drop_box.url.path_and_query().replace(drop_box.receipt_id, &base64::encode_url(&random));
        let url = drop_box.url.at(&path);
        let response =
            if drop_box.takes_get { self.get(&url)? } else { self.inspector.fetcher.redeemer().post_nothing(&url)? };
        has_status("the drop box of an unknown receipt", &response, 404)
    }
}
