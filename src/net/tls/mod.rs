//! TLS, against the built-in roots, the system's, and any that the user adds. Nothing here can turn verification off.

mod chain;
pub mod connector;
pub mod fault;
pub mod pem;
mod provider;
pub mod roots;
mod unseeded;
