//! An ordinary answer, read.

use std::sync::Arc;

use super::wall::Wall;
use crate::document::Document;
use crate::net::{Cut, Response};
use crate::read::{self, Source};
use crate::sentry::Verdict;
use crate::util::budget::{WORK, WaitError};
use crate::util::cancel::Cancel;

#[derive(Clone)]
pub struct Page {
    pub status: u16,
    pub document: Arc<Document>,
    pub total_chars: usize,
    pub cut: Option<Cut>,
    pub wall: Option<Wall>,
    /// The size of the whole body, if it is known.
    pub size_bytes: Option<u64>,
    /// What the sentry made of this answer, such as a pause that it began.
    pub verdict: Verdict,
}

impl Page {
    pub(super) fn read(
        response: &Response,
        wall: Option<Wall>,
        options: &read::Options,
        cancel: &Cancel,
    ) -> Result<Self, WaitError> {
        let source = Source::new(&response.body, response.headers.get("content-type"), &response.url);
        let _memory = WORK.reserve(read::memory_needed(&source), cancel)?;
        let mut document = read::read(&source, options);
        document.text.shrink_to_fit();
        Ok(Self {
            status: response.status,
            total_chars: document.text.chars().count(),
            document: Arc::new(document),
            cut: response.cut,
            wall,
            size_bytes: whole_size(response),
            verdict: Verdict::default(),
        })
    }
}

fn whole_size(response: &Response) -> Option<u64> {
    if response.cut.is_none() {
        return Some(response.body.len() as u64);
    }
    let is_compressed = response.headers.get("content-encoding").is_some();
    response.headers.get("content-length").filter(|_| !is_compressed)?.parse().ok()
}
