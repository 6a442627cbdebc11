//! Strategies that look one guess ahead, at the sizes of the parts.

mod choice;
mod entropy;
mod greedy;
mod grow;
#[cfg(test)]
mod tests;

pub(crate) use greedy::Greedy;
pub use greedy::Heuristic;
pub(crate) use grow::{Haste, grow};
