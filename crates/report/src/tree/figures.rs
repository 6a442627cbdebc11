//! What is worked out for each node of a tree, with lies or without.

use serde::Serialize;

/// What a branch has that the tree does not say. One is held for each node, so it is kept small.
#[derive(Clone, Copy)]
pub struct Figures {
    pub role: Role,
    pub is_ending: bool,
    pub worst: u16,
    pub secrets: u32,
    pub total: u64,
    pub weight: u64,
}

/// What a node's code is.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(into = "u8")]
pub enum Role {
    /// A guess that cannot be the secret.
    Probe,
    /// A guess that may be the secret.
    Candidate,
    /// The secret, with no need to guess it.
    Known,
}

impl From<Role> for u8 {
    fn from(role: Role) -> Self {
        role as Self
    }
}
