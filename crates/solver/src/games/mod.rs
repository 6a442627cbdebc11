//! Other ways to play than one guesser against a fixed secret.

mod duel;
mod equilibrium;
mod general;
mod static_play;
mod tableau;

pub use duel::{DuelSolution, PlainPlay, duel};
pub use equilibrium::equilibrium;
pub use general::GeneralSolver;
use numball_core::equilibrium::Fraction;
pub use static_play::{StaticBound, StaticSet};

use crate::question::Strategy;

/// The strategies whose trees a mix begins with, before any search.
const HEURISTICS: [Strategy; 3] = [Strategy::MostParts, Strategy::Entropy, Strategy::ExpectedSize];

/// The numbers of some trees, each with its probability. Equals come in the order of their numbers.
fn likeliest_first(mut mix: Vec<(usize, Fraction)>) -> impl Iterator<Item = (usize, Fraction)> {
    mix.sort_unstable_by(|a, b| b.1.cmp(&a.1).then(a.0.cmp(&b.0)));
    mix.into_iter()
}
