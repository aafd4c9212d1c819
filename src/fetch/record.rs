//! Why a resource is held.

use std::time::SystemTime;

use super::protocol::NoObject;
use crate::asp::{Unverified, VerifiedReceipt};
use crate::json::Object;
use crate::url::Url;

/// It never changes once made. What it keeps of a host's text is bounded.
pub struct Record {
    pub held_since: SystemTime,
    pub signal: SignalSummary,
    pub proof: Proof,
    /// The receipt that answers the signal, or why there is none.
    pub verdict: Result<VerifiedReceipt, NoProof>,
    /// The keys of the resources that it holds.
    pub held: Vec<String>,
    /// The key of a resource that the signal named but has no say over.
    pub not_held: Vec<String>,
}

pub struct SignalSummary {
    /// The origin that sent it.
    pub origin: String,
    pub status: u16,
    pub is_enveloped: bool,
    /// The members of the signal that say what it is about.
    pub members: Object,
}

/// How far the way from a ticket to a verified receipt went.
#[derive(Default)]
pub struct Proof {
    pub redemption: Option<Redemption>,
    pub receipt: Option<Object>,
    pub manifest: Option<Url>,
    pub signed_fields: Option<Vec<String>>,
}

pub struct Redemption {
    /// Without its query, which has the ticket.
    pub url: String,
    /// `None` when no answer came.
    pub status: Option<u16>,
}

/// Why a signal has no verified receipt.
#[derive(Debug)]
pub enum NoProof {
    NoTicket,
    MalformedTicket,
    /// The configuration forbids it.
    NotRedeemed,
    /// The request that met the signal was read-only.
    ReadOnly,
    NoReceipt(NoObject),
    NoManifest(NoObject),
    Unverified(Unverified),
    /// The signed fields are too long to keep.
    TooLong,
}

impl Record {
    pub fn is_verified(&self) -> bool {
        self.verdict.is_ok()
    }

    /// The requests that followed the signal.
    pub fn requests_sent(&self) -> usize {
        usize::from(self.proof.redemption.is_some()) + usize::from(self.proof.manifest.is_some())
    }
}
