//! The JSON tree file, which holds everything: version, name, rules, clues, summary and tree.

mod duel;
mod equilibrium;
mod mix;
mod node;
mod read;
mod shape;
mod write;

use serde::{Deserialize, Serialize};

pub use mix::MixFile;
pub(super) use read::{has_named_replies, read};

/// The format that is written, which added costs, boards and uncertain replies. Each earlier one is
/// still read, and has a sample in the tests.
const VERSION: u64 = 5;

/// A clue as the file spells it.
#[derive(Serialize, Deserialize)]
struct SpelledClue {
    guess: String,
    reply: String,
}
