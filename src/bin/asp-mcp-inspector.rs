//! The `asp-mcp-inspector` executable.

fn main() {}
