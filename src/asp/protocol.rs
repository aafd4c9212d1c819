//! The paths, values and limits of the protocol.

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
/// The most names that we read in a list `signed_fields`.
pub const MAX_SIGNED_FIELDS: usize = 32;
/// The most JSON that we check in a receipt's signed fields, since a value is built of them.
pub const MAX_SIGNED_BYTES: usize = 128 * 1024;
