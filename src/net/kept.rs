//! A value that is made when needed, and dropped once it has gone unused for a while.
//!
//! ureq closes idle connections only during a later request, so a server at rest would hold their sockets and buffers
//! for good. Dropping its agent closes them.

use std::fmt;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::util::locks::lock;

/// The value, and when it is due to be dropped.
type Slot<T> = Mutex<Option<(T, Instant)>>;

pub struct Kept<T> {
    make: Box<dyn Fn() -> T + Send + Sync>,
    lifetime: Duration,
    slot: Arc<Slot<T>>,
}

impl<T: Clone + Send + 'static> Kept<T> {
    pub fn new(lifetime: Duration, make: impl Fn() -> T + Send + Sync + 'static) -> Self {
        Self { make: Box::new(make), lifetime, slot: Arc::default() }
    }

    pub fn get(&self) -> T {
        let mut slot = lock(&self.slot);
        let (value, due) = slot.get_or_insert_with(|| {
            let slot = Arc::clone(&self.slot);
            // If the system has no thread to give, the value just stays.
            _ = thread::Builder::new().spawn(move || drop_when_due(&slot));
            ((self.make)(), Instant::now())
        });
        *due = Instant::now() + self.lifetime;
        value.clone()
    }
}

fn drop_when_due<T>(slot: &Slot<T>) {
    let time_left = || {
        let mut slot = lock(slot);
        slot.take_if(|(_, due)| *due <= Instant::now());
        slot.as_ref().map(|(_, due)| due.saturating_duration_since(Instant::now()))
    };
    std::iter::from_fn(time_left).for_each(thread::sleep);
}

impl<T> fmt::Debug for Kept<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kept").field("lifetime", &self.lifetime).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, RecvTimeoutError};

    use super::*;

    #[test]
    fn a_value_is_shared_while_it_lasts() {
        let kept = Kept::new(Duration::from_secs(3600), || Arc::new(()));
        assert!(Arc::ptr_eq(&kept.get(), &kept.get()));
    }

    #[test]
    fn an_unused_value_is_dropped_and_made_anew() {
        let (announce, made) = mpsc::channel();
        let kept = Kept::new(Duration::from_millis(1), move || {
            let (value, watch) = mpsc::channel::<()>();
            announce.send(watch).unwrap();
            value
        });
        for _ in 0..3 {
            kept.get();
            let watch = made.try_recv().unwrap();
            assert_eq!(watch.recv_timeout(Duration::from_secs(60)), Err(RecvTimeoutError::Disconnected));
        }
    }
}
