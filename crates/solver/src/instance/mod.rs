//! From rules to numbers, and back.
//!
//! The engine knows no rules. An [`Instance`] gives it a game in numbers, and turns its answers
//! into codes, replies and trees again.

pub(crate) mod memory;
#[cfg(feature = "kernel-bench")]
pub mod probe;

mod backend;
#[cfg(test)]
mod backend_tests;
mod hard_mode;
mod numbering;
mod symmetry;
mod trees;
mod words;

pub(crate) use backend::Means;
pub(crate) use numbering::Instance;
pub(crate) use symmetry::{Change, Index, classes, narrowed, shuffles_of};
pub(crate) use words::letters_of;
