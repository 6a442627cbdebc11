//! The counting bound: a guess gets only so many replies, so few guesses finish only so many secrets.

use super::choice::Choice;
use crate::engine::{Control, Id, NumberedGame, Weights};

/// Up to so many pairs of a secret and a guess, the replies are counted rather than estimated.
const COUNTED_UP_TO: usize = 50_000_000;

pub(super) struct Counting {
    /// The most secrets that 0, 1, ... guesses finish, up to all that there are.
    finished: Vec<usize>,
}

impl Counting {
    /// If no guess gets more than so many `replies` beside the hit, and each secret but the one that is
    /// hit may give at least `each` of them, then some reply leaves a share of `each / replies`.
    pub fn new(game: &NumberedGame, choice: Option<&Choice>, control: &Control) -> Self {
        let (replies, each) = choice.map_or_else(|| (most_parts(game, control), 1), Choice::sizes);
        let (secrets, mut finished) = (game.secrets().len(), vec![usize::from(!game.must_hit)]);
        while let Some(&last) = finished.last().filter(|&&last| last < secrets) {
            let next = 1 + last as u64 * replies.max(each) as u64 / each as u64;
            finished.push(next.min(secrets as u64) as usize);
        }
        Self { finished }
    }

    /// The most secrets that so many guesses finish.
    pub fn finished(&self, guesses: u32) -> usize {
        self.finished[(guesses as usize).min(self.finished.len() - 1)]
    }

    /// Some game of so many candidates takes this many guesses.
    pub fn longest(&self, candidates: usize) -> u32 {
        self.finished.partition_point(|&finished| finished < candidates) as u32
    }

    /// The least weight that is still unfinished after 1, 2, ... guesses, for as long as any is.
    /// With the whole weight, these sum to a bound on the total.
    pub fn waiting(&self, set: &[Id], weights: &Weights) -> impl Iterator<Item = u64> {
        let mut lightest = Vec::new();
        if !weights.are_even() {
            lightest.extend(set.iter().map(|&secret| weights.of(secret)));
            lightest.sort_unstable();
            (1..lightest.len()).for_each(|at| lightest[at] += lightest[at - 1]);
        }
        let size = set.len();
        let left = self.finished[1..].iter().map_while(move |done| size.checked_sub(done + 1));
        left.map(move |last| lightest.get(last).copied().unwrap_or(last as u64 + 1))
    }
}

fn most_parts(game: &NumberedGame, control: &Control) -> usize {
    let (backend, secrets) = (&game.backend, game.secrets());
    let count = || backend.count_parts(secrets, backend.all(), false, control).ok();
    let is_quick = secrets.len().saturating_mul(backend.guesses()) <= COUNTED_UP_TO;
    is_quick.then(count).flatten().map_or(backend.most_parts(), |own| own.most(backend.all()))
}
