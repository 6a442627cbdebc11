//! Proofs that outlast one process: saved in checkpoints, or split into jobs.

mod checkpoint;
mod envelope;
mod jobs;
mod revision;
mod statement;

pub use envelope::stored_rules;
pub use jobs::{Merged, Plan, work};
