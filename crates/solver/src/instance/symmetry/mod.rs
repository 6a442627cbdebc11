//! Finds the symmetries of a game.
//!
//! `proposals` tries swaps of two symbols, of two places, of two symbols within one place, and the
//! reversal of the alphabet. `confirm` keeps those that the whole game bears out, and `known`
//! spares it the replies of the built-in rules.

mod confirm;
mod images;
mod known;
mod proposals;

pub(crate) use confirm::{group, narrowed};
pub(crate) use images::Index;
pub(crate) use known::shuffles_of;
pub(crate) use proposals::{Change, classes};
