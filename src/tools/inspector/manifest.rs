//! `check_asp_manifest`, and reading a manifest for the other tools.

use serde_json::{Value, json};

use super::report::{append_clipped, clip, list_or_single};
use super::{Inspector, REFERENCE_NODE, caller_url, tools};
use crate::asp::declares_envelope;
use crate::fetch::protocol;
use crate::json::{self, Object};
use crate::net::Response;
use crate::url::Url;

/// The JSON object in a whole 200 answer, or why there is none.
pub fn document_in(response: &Response) -> Result<Value, String> {
    protocol::object_in(response).map_err(|error| error.to_string())
}

pub fn manifest_in(response: &Response) -> Result<Value, String> {
    let document = document_in(response)?;
    if document["asp_version"].is_null() { Err("it has no asp_version".to_owned()) } else { Ok(document) }
}

impl Inspector {
    pub(super) fn request_manifest(&self, host: &Url) -> Result<Response, String> {
        protocol::request_manifest(self.client(), host).map_err(|error| error.to_string())
    }

    /// The member `receipt_verification` of a host's manifest.
    pub(super) fn published_key(&self, host: &Url) -> Result<Value, String> {
        protocol::published_key(self.client(), host).map_err(|cause| format!("the manifest could not be read: {cause}"))
    }

    pub fn check_manifest(&self, domain_or_url: Option<&str>) -> Result<Value, String> {
        let node = self.options.node.as_ref().map_or(REFERENCE_NODE, Url::as_str);
        let host = caller_url(domain_or_url.filter(|text| !text.trim().is_empty()).unwrap_or(node), Url::parse_typed)?;
        let response = self.request_manifest(&host)?;
        let manifest = manifest_in(&response);
        let finding = match &manifest {
            Ok(_) => {
                "This host publishes an ASP manifest. It describes the host, and proves nothing about any one URL."
                    .into()
            }
            Err(cause) => format!("No ASP manifest here: {cause}."),
        };
        let mut report = json!({
            "tool": tools::MANIFEST,
            "finding": finding,
            "url": response.url.as_str(),
            "http_status": response.status,
            "asp_manifest": manifest.is_ok(),
        });
        match (manifest, response.headers.get("location")) {
            (Ok(manifest), _) => append_clipped(&mut report, &summary(&manifest)),
            (Err(_), Some(location)) => report["redirect_not_followed"] = clip(location).into(),
            (Err(_), None) => {}
        }
        Ok(report)
    }
}

fn summary(manifest: &Value) -> Value {
    let section =
        |name: &str, read: &dyn Fn(&Value) -> Value| manifest[name].is_object().then(|| read(&manifest[name]));
    let members = |name: &str, names: &[&str]| section(name, &|source| json::pick(source, names).into());
    let routes = manifest["ingress_routes"].as_array().into_iter().flatten().filter(|route| route.is_object());

    let head: Object =
        json::pick(manifest, &["asp_version", "compliance_level", "service", "upstream_fetch", "statement"]);
    let mut summary = Value::from(head);
    let rest = json!({
        "ingress_routes": routes.map(describe_route).collect::<Vec<_>>(),
        "signal_status": manifest["signal"]["status"],
        "transport_envelope": declares_envelope(manifest),
        "resolution": section("resolution", &|resolution| json!({
            "endpoint": resolution["endpoint"],
            "method": resolution["method"],
            "methods": list_or_single(resolution, "methods", "method"),
            "get_telemetry_parameters": resolution["get_telemetry_parameters"],
            "ticket_ttl_seconds": resolution["ticket_ttl_seconds"],
            "ticket_format": resolution["ticket_format"]["name"],
            "ticket_redemption": resolution["ticket_redemption"],
        })),
        "signed_receipts": members("receipt_verification", &["algorithm", "key_id", "public_key_b64url", "signed_fields"]),
        "context_report": section("sanctuary", &|sanctuary| json!({
            "endpoint": sanctuary["endpoint"],
            "methods": list_or_single(sanctuary, "methods", "method"),
            "get_parameters": sanctuary["get_parameters"],
            "max_submissions": sanctuary["max_submissions"],
        })),
        "discovery_correlation": members("discovery_correlation", &["enabled", "window_seconds"]),
        "discovery_counters": members("discovery_counters", &["enabled", "routes"]),
        "plaintext_ip_storage": manifest["privacy"]["plaintext_ip_storage"],
    });
    json::append(&mut summary, rest);
    summary
}

fn describe_route(route: &Value) -> String {
    let member = |name: &str, default| route[name].as_str().unwrap_or(default);
    format!("{} {} ({})", member("method", "GET"), member("path", "?"), member("behaviour", "unspecified"))
}
