//! An estimate from rounds of games.
//!
//! A round is one random tree, played against every secret. Each secret then meets just the guesses
//! that it would meet alone, at the cost of one split for each position.

use std::convert::Infallible;

use fastrand::Rng;

use super::lengths::Lengths;
use crate::engine::{Control, NumberedGame};

/// About how many games to play.
const GAMES: usize = 2_000_000;

/// The games of a round share their opening, so even the largest game needs several.
const LEAST_ROUNDS: usize = 20;
const MOST_ROUNDS: usize = 10_000;

/// The games that an estimate rests on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// The seed of the random choices.
    pub seed: u64,
    /// How many times each secret was played.
    pub rounds: u64,
    /// The standard error of the average. One round does not tell it.
    pub standard_error: Option<f64>,
}

pub(super) fn lengths(game: &NumberedGame, seed: u64, control: &Control) -> (Lengths, Sample) {
    let planned = (GAMES / game.secrets().len()).clamp(LEAST_ROUNDS, MOST_ROUNDS);
    let mut source = Rng::with_seed(seed);
    let seeds: Vec<u64> = (0..planned).map(|_| source.u64(..)).collect();
    let play = |(number, seed)| {
        let goes_on = |secrets| control.check(secrets).is_ok() || number == 0;
        Ok::<_, Infallible>(round(game, Rng::with_seed(seed), goes_on))
    };
    let Ok(rounds) = control.map(seeds.into_iter().enumerate(), play);
    let rounds = Vec::from_iter(rounds.into_iter().flatten());

    let mut sum = Lengths::default();
    rounds.iter().for_each(|round| sum.add_all(0, round));
    let mean = sum.divided_by(rounds.len());
    let (count, weight) = (rounds.len() as f64, game.weights.sum(game.secrets()).max(1) as f64);
    let squares: f64 = rounds.iter().map(|round| (round.total() - mean.total()).powi(2)).sum();
    let standard_error = (count > 1.0).then(|| (squares / (count - 1.0) / count).sqrt() / weight);
    (mean, Sample { seed, rounds: rounds.len() as u64, standard_error })
}

/// `None` unless it `goes_on` to the end. Only the sets that are still to be split are held, so long
/// games take no more memory.
fn round(game: &NumberedGame, mut source: Rng, goes_on: impl Fn(usize) -> bool) -> Option<Lengths> {
    let (mut lengths, mut open) = (Lengths::default(), vec![(game.secrets().to_vec(), 0)]);
    while let Some((set, guesses)) = open.pop() {
        if let [secret] = set[..] {
            lengths.add_last(game, guesses, secret);
            continue;
        }
        if !goes_on(set.len()) {
            return None;
        }
        let choices = game.obvious_guesses(&set);
        let guess = choices[source.u32(..choices.len() as u32) as usize];
        let mut splitter = game.backend.splitter(&set);
        splitter.split(guess);
        if splitter.is_hit() {
            lengths.add_secret(game, guesses + 1, guess);
        }
        let earlier = open.len();
        open.extend(splitter.parts().map(|part| (part.to_vec(), guesses + 1)));
        // The first part is played first. Another order would give a seed other games.
        open[earlier..].reverse();
    }
    Some(lengths)
}
