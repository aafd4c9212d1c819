//! The `agentkind-mcp` executable.

fn main() -> std::process::ExitCode {
    asp_mcp_inspector::run_agentkind()
}
