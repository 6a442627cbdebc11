//! How guesses split a set of secrets into parts, one part for each reply.
//!
//! There are two back ends. A [`Table`] stores every reply, and so serves any rule. [`Sliced`]
//! stores none: it works out strikes, balls and tiles as they are needed. Both feed the same
//! kernels, in which a register holds one bit for each of up to 512 guesses. The kernels answer for
//! all guesses at once, and a [`Splitter`] gives the parts of the few guesses that matter.

// Loops over the lanes and bits of fixed arrays read best, and unroll best, with indices.
#![allow(unsafe_code, clippy::needless_range_loop)]

mod backend;
mod best;
mod by_bags;
mod kernels;
mod mask;
mod numbers;
mod packed;
mod part_counts;
#[cfg(not(target_feature = "simd128"))]
mod portable;
mod scorer;
mod simd;
mod sizes;
mod sliced;
mod splitter;
mod subsets;
mod table;
#[cfg(target_feature = "simd128")]
mod wasm;
mod words;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use backend::Backend;
pub(crate) use best::{Contest, Cost, Rank};
pub(crate) use by_bags::ByBags;
pub(crate) use mask::{Id, Mask};
pub(crate) use numbers::Numbers;
pub(crate) use part_counts::PartCounts;
pub(crate) use scorer::Scorer;
pub(crate) use simd::Processor;
pub use simd::Simd;
pub(crate) use sizes::Penalty;
pub(crate) use sliced::{Matches, Planes, Scoring, Sliced};
pub(crate) use splitter::Splitter;
pub(crate) use subsets::{CELLS, Subsets};
pub(crate) use table::Table;
pub(crate) use words::Words;
