//! An ordinary answer, read.

use std::sync::Arc;

use super::wall::Wall;
use crate::document::Document;
use crate::net::{Cut, Response};
use crate::read::{self, Source};
use crate::sentry::Cooling;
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
    /// The pause that this answer began.
    pub cooling: Option<Cooling>,
}

impl Page {
    pub(super) fn read(response: &Response, options: &read::Options, cancel: &Cancel) -> Result<Self, WaitError> {
        let source = Source::new(&response.body, response.headers.get("content-type"), &response.url);
        let _memory = WORK.reserve(read::memory_needed(&source), cancel)?;
        let mut document = read::read(&source, options);
        document.text.shrink_to_fit();
        Ok(Self {
            status: response.status,
            total_chars: document.text.chars().count(),
            document: Arc::new(document),
            cut: response.cut,
            wall: Wall::in_answer(response),
            size_bytes: whole_size(response),
            cooling: None,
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
