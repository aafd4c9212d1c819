//! `acceptance`: the real server, driven over stdio as a client would drive it.
//!
//! `checks` judges any [`checks::Rig`]. The real one is three children of this executable: one on the configured
//! registry, and two on a `decoy` registry on loopback, where requests can be watched and made to fail.

mod checks;
mod child;
mod decoy;
mod failure;

use std::ffi::OsString;
use std::io;
use std::time::Duration;

use checks::{Check, Rig, Seen, Target};
use child::Child;
use decoy::Decoy;
use failure::Failure;
use serde_json::Value;

/// Two documents, each behind as many redirects as are followed.
const MOST_REQUESTS_OF_A_CALL: u32 = 12;
const TIME_TO_START: Duration = Duration::from_secs(30);

/// Each line's name and result. `flags` configure the server under test, whose requests each have `timeout`.
pub fn run(flags: Vec<OsString>, timeout: Duration) -> io::Result<Vec<(&'static str, Check)>> {
    let patience = timeout * MOST_REQUESTS_OF_A_CALL + TIME_TO_START;
    let decoy = Decoy::start()?;
    Ok(checks::run(&mut Children {
        configured: Child::start(flags, patience),
        stalled: Child::start(decoy.flags_to_stall(), patience),
        watched: Child::start(decoy.flags_to_watch(), patience),
        decoy,
    }))
}

/// A child that could not start fails the checks that need it.
struct Children {
    configured: Result<Child, Failure>,
    stalled: Result<Child, Failure>,
    watched: Result<Child, Failure>,
    decoy: Decoy,
}

impl Rig for Children {
    fn request(&mut self, target: Target, method: &'static str, params: Value) -> Result<Value, Failure> {
        let child = match target {
            Target::Configured => &mut self.configured,
            Target::Stalled => &mut self.stalled,
            Target::Watched => &mut self.watched,
        };
        child.as_mut().map_err(|cause| cause.clone())?.request(method, params)
    }

    fn take_seen(&mut self) -> Vec<Seen> {
        self.decoy.take_seen()
    }
}
