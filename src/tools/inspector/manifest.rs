//! `check_asp_manifest`: whether a host speaks ASP, and what it declares.

use std::sync::Arc;

use serde_json::Value;

use super::context::{Inspector, REFERENCE_NODE};
use super::declaration::{PRIVACY, READS, optional};
use super::host_json::{Clipper, list_or_single};
use super::names::MANIFEST;
use crate::asp::{IngressRoute, Manifest};
use crate::fetch::{self, caller_url, protocol};
use crate::json::{Raw, clip};
use crate::mcp::{Arguments, Kind, Output, Tool};
use crate::net::Response;
use crate::tools::advice;
use crate::tools::table::{Report, Table, Type};
use crate::url::Url;
use crate::util::cancel::Cancel;

const FOUND: &str = "This host publishes an ASP manifest. It describes the host, and proves nothing about any one URL.";
/// More routes than fit in a report, so that a longer list is still seen to be shortened.
const MAX_ROUTES_READ: usize = clip::MAX_JSON / 10;

pub fn tool(inspector: Arc<Inspector>) -> Tool {
    let host = "A host name, or any URL on the host. Default: the configured ASP node.";
    Tool {
        name: MANIFEST,
        title: "Check a host's ASP manifest",
        description: format!(
            "Says whether a host speaks the Agent-Shelter Protocol (ASP), and what its manifest declares. This is a discovery \
             request: a node may count it in aggregate, and may record a signal that the same network gets soon after. {PRIVACY}"
        ),
        params: vec![optional("domain_or_url", Kind::Text, host)],
        output_schema: Some(ManifestReport::schema()),
        annotations: READS,
        handler: Box::new(move |arguments: &Arguments, cancel: &Cancel| {
            let host = arguments.text("domain_or_url")?;
            let report = inspector.check_manifest(host, cancel).map_err(advice::fetch_error)?;
            Ok(Output::Report(report.to_json()))
        }),
    }
}

impl Inspector {
    pub fn check_manifest(&self, domain_or_url: Option<&str>, cancel: &Cancel) -> Result<ManifestReport, fetch::Error> {
        let node = self.options.node.as_ref().map_or(REFERENCE_NODE, Url::as_str);
        let typed = domain_or_url.filter(|text| !text.trim().is_empty()).unwrap_or(node);
        let host = caller_url(typed, Url::parse_typed)?;
        let response = protocol::request_manifest(self.client(), &host, cancel).map_err(fetch::Error::Request)?;
        Ok(ManifestReport::of(&response))
    }
}

pub struct ManifestReport {
    finding: String,
    url: Url,
    status: u16,
    redirect: Option<String>,
    summary: Option<Summary>,
}

impl ManifestReport {
    fn of(response: &Response) -> Self {
        let manifest = match protocol::object_in(response).map(Manifest::from) {
            Ok(manifest) if manifest.asp_version.is_null() => return Self::absent(response, "it has no asp_version"),
            Ok(manifest) => manifest,
            Err(cause) => return Self::absent(response, &advice::no_object(&cause)),
        };
        let mut clipper = Clipper::default();
        let summary = Summary::of(&manifest, &mut clipper);
        Self {
            finding: clipper.remark_on(FOUND),
            url: response.url.clone(),
            status: response.status,
            redirect: None,
            summary: Some(summary),
        }
    }

    fn absent(response: &Response, cause: &str) -> Self {
        Self {
            finding: format!("No ASP manifest here: {cause}."),
            url: response.url.clone(),
            status: response.status,
            redirect: response.headers.get("location").map(|location| clip::text(location).into_owned()),
            summary: None,
        }
    }
}

impl Report for ManifestReport {
    fn fields(table: &mut Table<'_, '_, Self>) {
        table.always("tool", Type::String, |_| MANIFEST);
        table.always("finding", Type::String, |report| &report.finding);
        table.always("url", Type::String, |report| report.url.as_str());
        table.always("http_status", Type::Integer, |report| report.status);
        table.always("asp_manifest", Type::Boolean, |report| report.summary.is_some());
        table.sometimes("redirect_not_followed", Type::String, |report| report.redirect.as_ref());
        table.group(|report| report.summary.as_ref(), Summary::fields);
    }
}

/// The part of a manifest that a caller can act on.
struct Summary {
    asp_version: Value,
    compliance_level: Value,
    service: Value,
    upstream_fetch: Value,
    statement: Value,
    ingress_routes: Value,
    signal_status: Value,
    has_envelope: bool,
    resolution: Value,
    signed_receipts: Value,
    context_report: Value,
    discovery_correlation: Value,
    direct_signal_records: Value,
    discovery_counters: Value,
    plaintext_ip_storage: Value,
}

impl Summary {
    fn of(manifest: &Manifest, clipper: &mut Clipper) -> Self {
        let routes: Vec<_> = manifest.routes().take(MAX_ROUTES_READ).map(describe_route).collect();
        let correlation = manifest.discovery_correlation;
        let counters = manifest.discovery_counters;
        Self {
            asp_version: clipper.show(manifest.asp_version),
            compliance_level: clipper.show(manifest.compliance_level),
            service: clipper.show(manifest.service),
            upstream_fetch: clipper.show(manifest.upstream_fetch),
            statement: clipper.show(manifest.statement),
            ingress_routes: clipper.show_own(routes),
            signal_status: clipper.show(manifest.signal.status),
            has_envelope: manifest.declares_envelope(),
            resolution: show_resolution(manifest, clipper),
            signed_receipts: show_key(manifest, clipper),
            context_report: show_sanctuary(manifest, clipper),
            discovery_correlation: clipper.show_section(
                correlation.source,
                &[("enabled", correlation.enabled), ("window_seconds", correlation.window_seconds)],
            ),
            direct_signal_records: show_direct_records(manifest, clipper),
            discovery_counters: clipper
                .show_section(counters.source, &[("enabled", counters.enabled), ("routes", counters.routes)]),
            plaintext_ip_storage: clipper.show(manifest.privacy.plaintext_ip_storage),
        }
    }

    fn fields(table: &mut Table<'_, '_, Self>) {
        table.always("asp_version", Type::Any, |summary| &summary.asp_version);
        table.always("compliance_level", Type::Any, |summary| &summary.compliance_level);
        table.always("service", Type::Any, |summary| &summary.service);
        table.always("upstream_fetch", Type::Any, |summary| &summary.upstream_fetch);
        table.always("statement", Type::Any, |summary| &summary.statement);
        table.always("ingress_routes", Type::Array, |summary| &summary.ingress_routes);
        table.always("signal_status", Type::Any, |summary| &summary.signal_status);
        table.always("transport_envelope", Type::Boolean, |summary| summary.has_envelope);
        table.always("resolution", Type::Any, |summary| &summary.resolution);
        table.always("signed_receipts", Type::Any, |summary| &summary.signed_receipts);
        table.always("context_report", Type::Any, |summary| &summary.context_report);
        table.always("discovery_correlation", Type::Any, |summary| &summary.discovery_correlation);
        table.always("direct_signal_records", Type::Any, |summary| &summary.direct_signal_records);
        table.always("discovery_counters", Type::Any, |summary| &summary.discovery_counters);
        table.always("plaintext_ip_storage", Type::Any, |summary| &summary.plaintext_ip_storage);
    }
}

fn show_resolution(manifest: &Manifest, clipper: &mut Clipper) -> Value {
    let resolution = manifest.resolution;
    let methods = list_or_single(resolution.methods, resolution.method);
    let members = [
        ("endpoint", resolution.endpoint),
        ("method", resolution.method),
        ("methods", methods.as_raw()),
        ("get_telemetry_parameters", resolution.get_telemetry_parameters),
        ("ticket_ttl_seconds", resolution.ticket_ttl_seconds),
        ("ticket_format", resolution.ticket_format.get("name")),
        ("ticket_redemption", resolution.ticket_redemption),
    ];
    clipper.show_section(resolution.source, &members)
}

fn show_key(manifest: &Manifest, clipper: &mut Clipper) -> Value {
    let key = manifest.receipt_verification;
    let members = [
        ("algorithm", key.algorithm),
        ("key_id", key.key_id),
        ("public_key_b64url", key.public_key_b64url),
        ("signed_fields", key.signed_fields),
    ];
    clipper.show_section(key.source, &members)
}

fn show_sanctuary(manifest: &Manifest, clipper: &mut Clipper) -> Value {
    let sanctuary = manifest.sanctuary;
    let methods = list_or_single(sanctuary.methods, sanctuary.method);
    let members = [
        ("endpoint", sanctuary.endpoint),
        ("methods", methods.as_raw()),
        ("get_parameters", sanctuary.get_parameters),
        ("max_submissions", sanctuary.max_submissions),
    ];
    clipper.show_section(sanctuary.source, &members)
}

fn show_direct_records(manifest: &Manifest, clipper: &mut Clipper) -> Value {
    let records = manifest.direct_signal_records;
    let members = [
        ("enabled", records.enabled),
        ("window_seconds", records.window_seconds),
        ("records_per_network_and_window", records.records_per_network_and_window),
    ];
    clipper.show_section(records.source, &members)
}

/// `GET /v1/reader (immediate-terminal-signal)`
fn describe_route(route: IngressRoute) -> String {
    let text = |member: Raw, default: &str| member.as_str().map_or_else(|| default.to_owned(), String::from);
    format!("{} {} ({})", text(route.method, "GET"), text(route.path, "?"), text(route.behaviour, "unspecified"))
}
