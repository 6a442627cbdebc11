//! The counting bound: a guess gets only so many replies, so few guesses finish only so many secrets.

use crate::engine::{Id, Weights};

pub(super) struct Counting {
    /// The most secrets that 0, 1, ... guesses finish, up to all that there are.
    finished: Vec<usize>,
}

impl Counting {
    /// No guess gets more than so many `replies` beside the hit, and each secret but the one that is
    /// hit may give at least `each` of them. So some reply leaves a share of `each / replies`.
    pub fn new(secrets: usize, must_hit: bool, replies: usize, each: usize) -> Self {
        let mut finished = vec![usize::from(!must_hit)];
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
