//! The names of the program and of its tools.

pub const NAME: &str = "asp-mcp-inspector";

pub const MANIFEST: &str = "check_asp_manifest";
pub const ECHO: &str = "probe_diagnostic_echo";
pub const READER: &str = "query_reader_disposition";
pub const FETCH: &str = "asp_guarded_fetch";
/// Offered only when `--tools` names it.
pub const VERIFY: &str = "verify_asp_receipt";
/// Offered only when `--tools` names it.
pub const READ_URL: &str = "read_url";
