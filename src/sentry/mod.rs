//! May this URL be asked for now? No I/O; the clock is passed in.
//!
//! A *hold* closes a resource for good, after its host's terminal signal. A *pause* closes a URL, a path or an origin for
//! a while; then one request goes out as a *probe*, and its failure doubles the wait.
//!
//! | What happened, with no success between | Paused |
//! |---|---|
//! | 3 failures of a URL | that URL |
//! | 5 failures of URLs that differ only by cache busters | that path, but not with other ids |
//! | 8 refusals by an origin: 401 to 403, 429, 451, 5xx, a challenge, or no answer | its URLs that never succeeded |
//! | a 429 or 503 with `Retry-After` | the whole origin, for that long |
//!
//! A call takes a [`Permit`] and asks it before each hop. Calls for one resource wait for the first, since its answer may
//! be a signal that holds the resource for them all; if it is an ordinary one, they all go at once.

mod breaker;
mod cooldown;
mod flight;
mod gate;
mod holds;
mod keys;
mod loops;
mod outcome;
mod parameters;
pub mod robots;
#[cfg(test)]
mod tests;

pub use cooldown::Pauses;
pub use gate::{Permit, Sentry, Stop};
pub use keys::{Key, targets_in};
pub use outcome::{Cooling, Fault, Outcome, Scope, Verdict};
