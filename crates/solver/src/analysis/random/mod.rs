//! The player who guesses any candidate, each as likely as the others: a stand-in for a person.
//!
//! A candidate may be played under every guess rule, so only the candidates matter here. Where
//! none of them is a guess, as in some tables, the player picks any guess that tells something.

mod exact;
mod lengths;
mod rival;
mod seeded;

pub use seeded::Sample;

use self::lengths::Lengths;
use crate::monitor::Monitor;
use crate::solver::Solver;

/// What a player who guesses any candidate can expect, as [`Stats`](numball_core::Stats) tells it
/// of a tree.
#[derive(Clone, Debug, PartialEq)]
pub struct RandomPlay {
    /// Guesses summed over the secrets, each as often as it weighs.
    pub total: f64,
    /// The total over the weight of the secrets.
    pub average: f64,
    /// How many secrets take 1, 2, ... guesses. It ends with the longest game that can happen, or
    /// for a sample the longest that did.
    pub histogram: Vec<f64>,
    /// The share of the weight that takes at most 1, 2, ... guesses.
    pub within: Vec<f64>,
    /// `None` when the figures are exact, but for the rounding of floats.
    pub sample: Option<Sample>,
}

impl Solver {
    /// Plays the player who guesses any candidate: exactly if the positions that can arise are few
    /// enough, and else in games drawn from `seed`. The figures do not depend on the machine or the
    /// threads. When it is stopped early, it gives the rounds so far, of which there is at least one.
    pub fn play_randomly(&self, seed: u64, monitor: &dyn Monitor) -> RandomPlay {
        let game = &self.instance.game;
        // This work needs the room.
        self.shared.memo.clear();
        let (lengths, sample) = self.shared.threads.run(monitor, |_, control| {
            if self.instance.is_over() {
                return (Lengths::default(), None);
            }
            match exact::lengths(game, self.shared.spare_memory, control) {
                Some(lengths) => (lengths, None),
                None => {
                    let (lengths, sample) = seeded::lengths(game, seed, control);
                    (lengths, Some(sample))
                }
            }
        });
        let weight = game.weights.sum(game.secrets()).max(1) as f64;
        let played = lengths.0.get(1..).unwrap_or_default();
        // Counted from the end, so that the last share is exactly 1.
        let beyond = |guesses: usize| played[guesses..].iter().map(|mass| mass.weight).sum::<f64>();
        RandomPlay {
            total: lengths.total(),
            average: lengths.total() / weight,
            histogram: played.iter().map(|mass| mass.secrets).collect(),
            within: (1..=played.len()).map(|n| (1.0 - beyond(n) / weight).max(0.0)).collect(),
            sample,
        }
    }
}

#[cfg(test)]
mod tests;
