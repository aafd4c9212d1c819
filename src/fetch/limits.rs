//! How much of a body a request reads, and for how long.

use std::time::Duration;

use super::config::Config;
use crate::net::{Cut, Limits};

/// As sent, and as decompressed.
pub const WHOLE_BYTES: usize = 16 << 20;
const WHOLE_TIME: Duration = Duration::from_secs(30);

/// How much of a body a caller needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// The start will do.
    Start,
    Whole,
    /// At most this many bytes, as sent.
    UpTo(usize),
}

impl Extent {
    pub fn is_explicit(self) -> bool {
        matches!(self, Self::UpTo(_))
    }

    /// A size or a time that the configuration fixes binds every extent.
    pub fn limits(self, config: &Config) -> Limits {
        let usual = config.network.limits();
        let timeout = if config.fixes_timeout { usual.timeout } else { WHOLE_TIME };
        let most = if config.fixes_max_bytes {
            Limits { timeout, ..usual }
        } else {
            Limits { wire_bytes: WHOLE_BYTES, decoded_bytes: WHOLE_BYTES, timeout }
        };
        match self {
            Self::Start => usual,
            Self::Whole => most,
            Self::UpTo(bytes) => {
                let asked = Limits::new(bytes.min(most.wire_bytes), timeout);
                Limits { decoded_bytes: asked.decoded_bytes.min(most.decoded_bytes), ..asked }
            }
        }
    }
}

/// Whether a download within `limits` would get past this cut.
pub fn would_read_more(cut: Option<Cut>, limits: Limits) -> bool {
    match cut {
        Some(Cut::WireLimit(bytes)) => bytes < limits.wire_bytes,
        Some(Cut::GrowthLimit(bytes)) => bytes < limits.decoded_bytes,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::Settings;

    fn limits(extent: Extent, config: &Config) -> (usize, usize, u64) {
        let limits = extent.limits(config);
        (limits.wire_bytes, limits.decoded_bytes, limits.timeout.as_secs())
    }

    #[test]
    fn what_the_configuration_fixes_binds_every_extent() {
        let mut config = Config::with_network(Settings::new("test"));
        assert_eq!(limits(Extent::Start, &config), (256 << 10, 4 << 20, 10));
        assert_eq!(limits(Extent::Whole, &config), (16 << 20, 16 << 20, 30));
        assert_eq!(limits(Extent::UpTo(100), &config), (100, 1600, 30));
        assert_eq!(limits(Extent::UpTo(usize::MAX), &config), (16 << 20, 16 << 20, 30));

        config.network.max_bytes = 1000;
        config.fixes_max_bytes = true;
        config.fixes_timeout = true;
        assert_eq!(limits(Extent::Whole, &config), (1000, 16_000, 10));
        assert_eq!(limits(Extent::UpTo(5000), &config), (1000, 16_000, 10));
        assert_eq!(limits(Extent::UpTo(100), &config), (100, 1600, 10));
    }
}
