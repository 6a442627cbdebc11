//! Files of codes, and of codes with their weights.
//!
//! `rows` and `json` cut a file into rows, and `sheet` lines those up in columns. For a list,
//! `entries` and `columns` find the codes, and `codes` makes the two lists agree. For weights,
//! `pairs` finds each code and its number, and `weights` turns those into the game's weights.

mod codes;
mod columns;
mod entries;
mod heads;
mod json;
mod numbers;
mod pairs;
mod rows;
mod scale;
mod sheet;
#[cfg(test)]
mod tests;
mod weights;
mod wording;

pub(super) use codes::{CodeList, tidy};
pub(super) use json::unescaped;
pub(super) use weights::read_weights;
