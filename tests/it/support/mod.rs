//! Mock hosts and drivers. They share no code with the product, so that they cannot share a bug with it.

pub mod asp;
mod host;
mod mcp;
pub mod messages;
mod process;
mod relay;
mod slow;
mod tls;
mod wire;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

pub use host::{Host, Reply, Request};
pub use mcp::Mcp;
pub use process::{Run, command, fetch, inspector, run};
pub use relay::Relay;
pub use slow::SlowHost;
pub use tls::Authority;
pub use wire::{Answer, Connection};

/// Long enough for a loaded machine; it only ever ends a test that has hung.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The executable that Cargo built, or its namesake in the folder `TEST_BINARIES`, such as a static release.
fn under_test(built: &str) -> PathBuf {
    match std::env::var_os("TEST_BINARIES") {
        Some(folder) => Path::new(&folder).join(Path::new(built).file_name().unwrap()),
        None => built.into(),
    }
}

/// Writes a new file in the build's scratch folder, and gives its path.
pub fn scratch_file(contents: impl AsRef<[u8]>) -> String {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let name = format!("{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
    let path: PathBuf = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, contents).unwrap();
    path.to_str().unwrap().to_owned()
}

/// A count that threads can wait on, to order events without sleeping.
#[derive(Clone, Default)]
pub struct Counter(Arc<(Mutex<usize>, Condvar)>);

impl Counter {
    /// Gives the new count.
    pub fn add(&self) -> usize {
        let mut count = self.0.0.lock().unwrap();
        *count += 1;
        self.0.1.notify_all();
        *count
    }

    pub fn wait_for(&self, least: usize) {
        let waited = self.0.1.wait_timeout_while(self.0.0.lock().unwrap(), PATIENCE, |count| *count < least);
        assert!(!waited.unwrap().1.timed_out(), "the count never reached {least}");
    }
}

#[track_caller]
pub fn assert_contains(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}

/// Each member of `expected` must be in `report`, with that value.
#[track_caller]
pub fn assert_has(report: &serde_json::Value, expected: serde_json::Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(report.get(name), Some(value), "{name} in {report:#}");
    }
}
