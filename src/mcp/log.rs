//! Lines for stderr. A client need not read them, so no call ever waits for one to be written.

use std::io::{self, Write};
use std::mem;
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

use crate::util::blocking::Blocking;
use crate::util::locks::lock;

const MAX_UNWRITTEN_BYTES: usize = 256 * 1024;
/// How long a server that is ending waits for its last lines to be taken.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

static BACKLOG: Mutex<Backlog> = Mutex::new(Backlog { text: String::new(), dropped_lines: 0, has_writer: false });
static WRITTEN: Condvar = Condvar::new();

struct Backlog {
    text: String,
    dropped_lines: usize,
    has_writer: bool,
}

/// Writes a line and waits for it, which is safe before any other. Unlike `eprintln!`, it survives a closed stderr.
pub fn announce(line: &str) {
    write(&format!("{line}\n"));
}

/// Queues a line, or drops it if too many are unwritten. The log then says how many it lost.
pub fn line(line: &str) {
    let mut backlog = lock(&BACKLOG);
    if backlog.text.len() < MAX_UNWRITTEN_BYTES {
        backlog.text.extend([line, "\n"]);
    } else {
        backlog.dropped_lines += 1;
    }
    if !backlog.has_writer {
        backlog.has_writer = thread::Builder::new().spawn(write_backlog).is_ok();
    }
}

pub fn flush() {
    drop(WRITTEN.wait_timeout_while(lock(&BACKLOG), FLUSH_TIMEOUT, |backlog| backlog.has_writer));
}

fn write_backlog() {
    let mut backlog = lock(&BACKLOG);
    while !backlog.text.is_empty() {
        let mut text = mem::take(&mut backlog.text);
        let dropped = mem::take(&mut backlog.dropped_lines);
        drop(backlog);
        if dropped > 0 {
            text += &format!("({dropped} lines were dropped, because stderr was not read in time)\n");
        }
        write(&text);
        backlog = lock(&BACKLOG);
    }
    backlog.has_writer = false;
    WRITTEN.notify_all();
}

fn write(text: &str) {
    _ = Blocking(io::stderr()).write_all(text.as_bytes());
}
