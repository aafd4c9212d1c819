//! The five things that a registry publishes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    Root,
    Status,
    Contracts,
    Links,
    Risk,
}

impl Resource {
    pub const ALL: [Self; 5] = [Self::Root, Self::Status, Self::Contracts, Self::Links, Self::Risk];

    /// The member of the root's `api` that holds its URL.
    pub fn api_member(self) -> Option<&'static str> {
        match self {
            Self::Root => None,
            Self::Status => Some("status"),
            Self::Contracts => Some("contracts"),
            Self::Links => Some("links"),
            Self::Risk => Some("risk"),
        }
    }
}
