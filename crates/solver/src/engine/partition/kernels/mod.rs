//! The loops that answer a question about the parts of all guesses at once.
//!
//! Each is written once, for both back ends and for every instruction set.

mod counters;
mod flags;
mod pairwise;
mod rebates;
mod source;

pub(super) use counters::CountSizes;
pub(super) use flags::{FlagParts, count_flags};
pub(super) use pairwise::{ComparePairs, MAX_COMPARED};
pub(super) use rebates::CountRebates;
pub(super) use source::{Grid, ReplyBits, Scan, Shaped};
