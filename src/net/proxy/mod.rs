//! Proxies. Each kind is given an address that the guard checked, or a name only if the user asked for that.

pub mod connect;
pub mod forward;
pub mod refusal;
pub mod setting;
pub mod socks;
pub mod tunnel;
