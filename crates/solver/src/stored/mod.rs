//! What checkpoints, plans, jobs and results have in common.

pub(crate) mod envelope;
mod moves;
mod statement;

pub(crate) use moves::Moves;
pub(crate) use statement::Statement;
