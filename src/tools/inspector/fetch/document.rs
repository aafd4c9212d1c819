//! An ordinary answer, read.

use super::wall::Wall;
use crate::document::Format;
use crate::net::{Cut, Response};
use crate::read::{self, Mode, Source};

pub struct Document {
    pub status: u16,
    pub page: crate::document::Document,
    pub total_chars: usize,
    pub cut: Option<Cut>,
    pub wall: Option<Wall>,
    /// The size of the whole body, if it is known.
    pub size_bytes: Option<u64>,
}

impl Document {
    pub fn read(response: Response, mode: Mode) -> Self {
        let Response { url, status, headers, body, cut } = &response;
        let mut page = read::read(&Source::new(body, headers.get("content-type"), url), &mode.into());
        page.text.shrink_to_fit();
        let announced = headers.get("content-length").filter(|_| headers.get("content-encoding").is_none());
        let size_bytes =
            if cut.is_none() { Some(body.len() as u64) } else { announced.and_then(|size| size.parse().ok()) };
        Self {
            status: *status,
            total_chars: page.text.chars().count(),
            page,
            cut: *cut,
            wall: Wall::in_answer(&response),
            size_bytes,
        }
    }

    pub fn is_binary(&self) -> bool {
        self.page.format == Format::Binary
    }
}
