//! An I/O error as the cause of another error.

use std::fmt;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use crate::httpd::is_timeout;

/// It can be cloned, and prints in plain words, without the system's number.
#[derive(Clone, Debug)]
pub struct IoCause(Arc<io::Error>);

/// A limit on open files, of which each socket is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileLimit {
    Process,
    System,
}

impl FileLimit {
    /// The limit that keeps this process from opening more files now.
    pub fn reached() -> Option<Self> {
        IoCause::from(io::pipe().err()?).file_limit()
    }
}

impl IoCause {
    /// std has no kind for these errors. Their numbers are the same on every Unix.
    pub fn file_limit(&self) -> Option<FileLimit> {
        const ENFILE: i32 = 23;
        const EMFILE: i32 = 24;
        const WSAEMFILE: i32 = 10_024;
        match self.0.raw_os_error()? {
            EMFILE if cfg!(unix) => Some(FileLimit::Process),
            ENFILE if cfg!(unix) => Some(FileLimit::System),
            WSAEMFILE => Some(FileLimit::Process),
            _ => None,
        }
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind()
    }
}

impl From<io::Error> for IoCause {
    fn from(error: io::Error) -> Self {
        Self(Arc::new(error))
    }
}

impl fmt::Display for IoCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if is_timeout(&self.0) {
            return f.write_str("it timed out");
        }
        if self.0.kind() == ErrorKind::UnexpectedEof {
            return f.write_str("it closed the connection");
        }
        let text = self.0.to_string();
        let text = text.trim_start_matches("failed to lookup address information: ");
        f.write_str(text.split_once(" (os error").map_or(text, |(words, _)| words))
    }
}
