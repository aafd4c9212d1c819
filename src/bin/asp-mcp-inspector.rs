//! The `asp-mcp-inspector` executable.

fn main() -> std::process::ExitCode {
    asp_mcp_inspector::run_inspector()
}
