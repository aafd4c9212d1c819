//! An I/O error as the cause of another error.

use std::fmt;
use std::io::{self, ErrorKind};
use std::sync::Arc;

use crate::httpd::is_timeout;

/// It can be cloned, and prints in plain words, without the system's number.
#[derive(Clone, Debug)]
pub struct IoCause(Arc<io::Error>);

impl IoCause {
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
