//! What reading one file may cost. A file can ask for unbounded work and memory, so every loop that it steers pays here.

use std::cell::Cell;

const MIB: usize = 1 << 20;
/// A unit of work is about what it costs to decompress or to scan one byte.
const BASE_WORK: usize = 256 * MIB;
const WORK_PER_BYTE: usize = 256;
const MOST_WORK: usize = 1536 * MIB;

/// Each use of memory is limited to a share, whose size grows with the file between these bounds.
const LEAST_SHARE: usize = 4 * MIB;
const MOST_SHARE: usize = 16 * MIB;
const SHARE_PER_BYTE: usize = 24;
/// How many shares can be in use at once: two for objects, one for fonts, two for text, and five for the page in hand.
const SHARES: usize = 10;
/// What a glyph takes while its page is laid out, if it stands alone.
const GLYPH_BYTES: usize = 128;

/// The most memory that reading a file of `length` bytes takes.
pub fn memory_needed(length: usize) -> usize {
    SHARES * share(length) + length
}

fn share(length: usize) -> usize {
    length.saturating_mul(SHARE_PER_BYTE).clamp(LEAST_SHARE, MOST_SHARE)
}

pub struct Budget {
    pub work: Allowance,
    /// The bytes of the parsed objects and the object streams that are cached.
    pub objects: Allowance,
    /// The bytes of the fonts that are cached.
    pub fonts: Allowance,
    /// The bytes of the text that waits to be written, with its structure.
    pub text: Allowance,
    /// The longest decoded content of a page, together with the forms that are open inside it.
    pub content_bytes: usize,
    /// The longest other decoded stream.
    pub stream_bytes: usize,
    /// The most glyphs on one page.
    pub glyphs: usize,
    was_exceeded: Cell<bool>,
}

impl Budget {
    pub fn for_file(length: usize) -> Self {
        let share = share(length);
        Self {
            work: Allowance::new(length.saturating_mul(WORK_PER_BYTE).saturating_add(BASE_WORK).min(MOST_WORK)),
            objects: Allowance::new(2 * share),
            fonts: Allowance::new(share),
            text: Allowance::new(2 * share),
            content_bytes: share,
            stream_bytes: share / 2,
            glyphs: share / GLYPH_BYTES,
            was_exceeded: Cell::new(false),
        }
    }

    /// The same with less work, so that a test can spend it quickly.
    #[cfg(test)]
    pub fn with_work(self, work: usize) -> Self {
        Self { work: Allowance::new(work), ..self }
    }

    /// Records that something was left out for a limit that has no allowance, such as a depth.
    pub fn mark_exceeded(&self) {
        self.was_exceeded.set(true);
    }

    /// Whether anything was left out for a limit since the last call.
    pub fn take_exceeded(&self) -> bool {
        self.was_exceeded.take() | self.objects.was_refused.take() | self.fonts.was_refused.take() | self.is_spent()
    }

    /// Whether reading must stop for good.
    pub fn is_spent(&self) -> bool {
        self.work.was_refused.get() || self.text.was_refused.get()
    }
}

pub struct Allowance {
    limit: usize,
    used: Cell<usize>,
    was_refused: Cell<bool>,
}

impl Allowance {
    fn new(limit: usize) -> Self {
        Self { limit, used: Cell::new(0), was_refused: Cell::new(false) }
    }

    /// `None` if `amount` does not fit. Every later request is then refused too, until a [`Self::reset`].
    pub fn spend(&self, amount: usize) -> Option<()> {
        self.used.set(self.used.get().saturating_add(amount));
        if self.used.get() > self.limit {
            self.was_refused.set(true);
            return None;
        }
        Some(())
    }

    /// Counts work that is already done. The next [`Self::spend`] is refused if it was too much.
    pub fn record(&self, amount: usize) {
        _ = self.spend(amount);
    }

    pub fn is_half_used(&self) -> bool {
        self.used.get() > self.limit / 2
    }

    /// To be called once the memory that was counted is freed.
    pub fn reset(&self) {
        self.used.set(0);
    }
}
