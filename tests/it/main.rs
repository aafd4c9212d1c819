//! Drives the real executables over real sockets, all on loopback.

mod cooldowns;
mod guard;
mod holds;
mod inspection;
mod proxies;
mod reading;
mod scripts;
mod support;
mod transfer;
mod verify;
