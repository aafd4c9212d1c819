//! A fetch tool for AI agents, and a registry checker, both served over MCP.

mod http;
mod mcp;
mod page;
#[cfg(test)]
mod seeded;
mod url;
