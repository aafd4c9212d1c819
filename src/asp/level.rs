//! The three compliance levels, each of which includes those before it.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Static,
    Transactional,
    Observatory,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Static, Self::Transactional, Self::Observatory];

    /// As a manifest's `compliance_level` has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Static => "L1-static",
            Self::Transactional => "L2-transactional",
            Self::Observatory => "L3-observatory",
        }
    }

    /// `L1`
    pub fn short_name(self) -> &'static str {
        &self.name()[..2]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.name() == name)
    }
}
