//! Parts that the declarations of several tools share.

use crate::mcp::{Annotations, Kind, Param};

pub const PRIVACY: &str = "Privacy: https://agent-shelter.org/privacy";
pub const READS: Annotations = Annotations { read_only: true, idempotent: true, open_world: true };
/// A node keeps records of these calls.
pub const IS_RECORDED: Annotations = Annotations { read_only: false, idempotent: false, open_world: true };

pub fn optional(name: &'static str, kind: Kind, description: &str) -> Param {
    Param { name, kind, required: false, description: description.to_owned() }
}

pub fn required(name: &'static str, description: &str) -> Param {
    Param { required: true, ..optional(name, Kind::Text, description) }
}
