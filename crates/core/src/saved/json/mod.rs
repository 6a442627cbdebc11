//! The JSON tree file, which holds everything: version, rules, clues, summary and tree.

mod equilibrium;
mod read;
mod write;

use serde::{Deserialize, Serialize};

pub(super) use read::read;

/// The format that is written. Every earlier one is still read, and has a sample in the tests.
const VERSION: u64 = 1;

/// A clue as the file spells it.
#[derive(Serialize, Deserialize)]
struct SpelledClue {
    guess: String,
    reply: String,
}
