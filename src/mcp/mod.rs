//! JSON-RPC and MCP for any set of tools.
