//! Drives the real executables over real sockets, all on loopback.

mod support;
