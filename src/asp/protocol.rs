//! The paths, values and limits that the specification fixes.

pub const MANIFEST_PATH: &str = "/.well-known/agent-shelter.json";
pub const RESOLVE_PATH: &str = "/api/v1/agent-shelter/resolve";
pub const SIGNAL_TYPE: &str = "/asp/problems/unproductive-retry";
pub const LOOP_STATE: &str = "unproductive-retry-detected";
pub const RECEIPT_STATUS: &str = "RESOLVED_TERMINAL";
pub const RECEIPT_OUTCOME: &str = "requested_resource_not_retrieved";
/// Where a host cuts `requested_resource_context`.
pub const MAX_CONTEXT_CHARS: usize = 256;
/// What every signature must cover.
pub const REQUIRED_FIELDS: [&str; 7] =
    ["status", "asp_version", "receipt_id", "ingress_route", "requested_resource_context", "t2_ms", "outcome"];
