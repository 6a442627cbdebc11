//! The heuristics for costs, boards and uncertain replies: the most gain for the price.
//!
//! A guess *gains* the logarithm of how many times smaller it makes the candidates, where each
//! strategy takes its own mean of the sizes that may be left. Boards are independent, so their gains
//! add up. Its *price* is its cost times the chance that it hits nothing, since a hit has to be paid
//! for in any case. So a secret that is known is guessed at once.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::basis::Basis;
use crate::engine::partition::Splitter;
use crate::engine::{Id, Stopped, Weights};
use crate::error::Error;
use crate::question::Strategy;

/// A thread takes so many guesses at a time.
const SHARE: usize = 256;

/// From so many pairs of a guess and a candidate on, a ranking is shared among the threads.
const SHARED_FROM: usize = 100_000;

/// The least is the best: gain for the price, gain, whether it cannot hit, and the guess. The first
/// two are the bits of an `f32`, whose rounding makes equal values tie.
type Rank = (Reverse<u32>, Reverse<u32>, bool, Id);

/// The candidates of one board, or of several that have had the same replies.
pub(super) struct Set<'a> {
    pub candidates: &'a [Id],
    pub boards: u32,
}

/// Measures what one guess after another leaves of a set.
pub(super) struct Gauge<'a> {
    basis: Basis<'a>,
    splitter: Splitter<'a>,
    weights: Weights,
    /// For each reply but the hit, the number of candidates that it leaves, and their weight.
    pub left: Vec<(usize, u64)>,
    by_reply: FxHashMap<u32, (usize, u64)>,
}

impl<'a> Gauge<'a> {
    pub fn new(basis: Basis<'a>, set: &'a [Id]) -> Self {
        let game = basis.game();
        // Secrets that all weigh nothing must still be told apart.
        let weights = Some(game.weights.clone()).filter(|own| own.sum(set) > 0).unwrap_or_default();
        let (splitter, (left, by_reply)) = (game.backend.splitter(set), Default::default());
        Self { basis, splitter, weights, left, by_reply }
    }

    /// Fills `left`, and says whether the guess may hit.
    pub fn measure(&mut self, guess: Id) -> bool {
        let Self { basis, splitter, weights, left, by_reply } = self;
        left.clear();
        let sizes = splitter.split(guess);
        match basis.choice {
            None if weights.are_even() => {
                left.extend(sizes.iter().map(|&size| (size as usize, size.into())));
            }
            None => left.extend(splitter.parts().map(|part| (part.len(), weights.sum(part)))),
            Some(choice) => {
                for part in splitter.parts() {
                    let weight = weights.sum(part);
                    choice.each(basis.instance.reply(part[0], guess), &mut |reply| {
                        let sum = by_reply.entry(reply).or_default();
                        *sum = (sum.0 + part.len(), sum.1 + weight);
                    });
                }
                left.extend(by_reply.drain().map(|(_, sum)| sum));
            }
        }
        splitter.is_hit()
    }

    /// The most candidates that a reply to the last guess leaves.
    pub fn largest(&self) -> usize {
        self.left.iter().map(|&(size, _)| size).max().unwrap_or(0)
    }
}

/// `sizes` are the weights that the replies leave of `all`.
fn gain(strategy: Strategy, all: f64, sizes: impl Iterator<Item = f64> + Clone) -> f64 {
    let sum = |term: fn(f64) -> f64| sizes.clone().map(term).sum::<f64>();
    let mean_log = match strategy {
        Strategy::Minimax => sizes.clone().fold(1.0, f64::max).ln(),
        Strategy::ExpectedSize => (sum(|k| k * k) / sum(|k| k)).ln(),
        Strategy::MostParts => (sum(|k| k) / sum(|_| 1.0)).ln(),
        _ => sum(|k| if k > 1.0 { k * k.ln() } else { 0.0 }) / sum(|k| k),
    };
    // So little is the error of rounding.
    Some(all.ln() - mean_log).filter(|&gain| gain > 1e-12).unwrap_or(0.0)
}

impl Basis<'_> {
    /// The `top` best of `guesses`, leaving out those that may tell nothing.
    pub fn rank(
        self,
        strategy: Strategy,
        sets: &[Set],
        guesses: &[Id],
        top: usize,
    ) -> Result<Vec<Id>, Stopped> {
        let size = sets.iter().map(|set| set.candidates.len()).sum::<usize>();
        let is_large = size.saturating_mul(guesses.len()) >= SHARED_FROM;
        let shares = guesses.chunks(if is_large { SHARE } else { usize::MAX });
        let of_share = |share| self.ranks(strategy, sets, share);
        let mut ranks = self.context.control.map_if(is_large, shares, of_share)?.concat();
        if top < ranks.len() {
            ranks.select_nth_unstable(top);
            ranks.truncate(top);
        }
        ranks.sort_unstable();
        Ok(ranks.into_iter().map(|(.., guess)| guess).collect())
    }

    fn ranks(self, strategy: Strategy, sets: &[Set], guesses: &[Id]) -> Result<Vec<Rank>, Stopped> {
        let mut gauges = Vec::from_iter(sets.iter().map(|set| {
            let gauge = Gauge::new(self, set.candidates);
            (set, gauge.weights.sum(set.candidates) as f64, gauge)
        }));
        let mut ranks = Vec::new();
        for &guess in guesses {
            let (mut gained, mut miss, mut may_hit, mut tells) = (0.0, 1.0, false, false);
            for (Set { candidates, boards }, all, gauge) in &mut gauges {
                self.context.control.check(candidates.len())?;
                let hit = gauge.measure(guess).then(|| gauge.weights.of(guess) as f64);
                let sizes = gauge.left.iter().map(|&(_, weight)| weight as f64).chain(hit);
                gained += f64::from(*boards) * gain(strategy, *all, sizes);
                miss *= (1.0 - hit.unwrap_or(0.0) / *all).powi(*boards as i32);
                may_hit |= hit.is_some();
                tells |= gauge.largest() < candidates.len();
            }
            let price = self.costs.of(guess) as f64 * if self.game().must_hit { miss } else { 1.0 };
            let merit = if price > 0.0 { gained / price } else { f64::INFINITY };
            let [merit, gained] = [merit, gained].map(|own| match strategy {
                Strategy::First => Reverse(0),
                _ => Reverse((own as f32).to_bits()),
            });
            ranks.extend(tells.then_some((merit, gained, !may_hit, guess)));
        }
        Ok(ranks)
    }

    /// The guess that [`rank`](Self::rank) puts first.
    pub fn choose(self, strategy: Strategy, sets: &[Set], guesses: &[Id]) -> Result<Id, Error> {
        let known = sets.iter().filter(|set| set.candidates.len() == 1);
        let known = Vec::from_iter(known.map(|set| set.candidates[0]));
        let guesses =
            if known.is_empty() || strategy == Strategy::First { guesses } else { &known };
        let best = self.rank(strategy, sets, guesses, 1)?;
        best.first().copied().ok_or_else(|| self.inseparable(sets[0].candidates))
    }

    /// A candidate, or else the first guess that is sure to tell something.
    pub fn hasty_guess(self, set: &[Id]) -> Result<Id, Error> {
        let (backend, mut gauge) = (&self.game().backend, None);
        let tells = |&guess: &Id| {
            let gauge = gauge.get_or_insert_with(|| Gauge::new(self, set));
            gauge.measure(guess);
            gauge.largest() < set.len()
        };
        let candidates = backend.playable(set);
        let candidate = candidates.get(candidates.len() / 2).copied();
        let guess = candidate.or_else(|| self.costs.rising.iter().copied().find(tells));
        guess.ok_or_else(|| self.inseparable(set))
    }

    /// For candidates that may all give the same reply to any guess.
    pub fn inseparable(self, set: &[Id]) -> Error {
        let name = |place: usize| self.instance.rules.spell(self.instance.code(set[place]));
        Error::Inseparable { one: name(0), other: name(1) }
    }
}
