//! Drives the real executables over real sockets, all on loopback.

mod agentkind;
#[cfg(unix)]
mod always_answering;
mod audit;
mod cache;
mod company_networks;
mod cooldowns;
mod credentials;
mod framing;
mod guard;
mod holds;
mod hops;
mod inspection;
mod library;
mod lists;
mod loops;
mod mcp_http;
mod mcp_revisions;
mod mcp_stdio;
mod node;
mod parts;
mod pdf;
mod proxies;
mod read_url;
mod reading;
mod receipts;
mod schemas;
mod scripts;
mod specification;
mod support;
mod transfer;
mod verify;
