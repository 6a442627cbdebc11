//! Berlekamp's volume bound: a tree needs a leaf for each candidate and each way to lie about it.

use super::state::State;

/// The volumes of candidates when so many guesses are left, and no guess has more than so many
/// replies. Sums saturate, which only makes the bound weaker.
pub(super) struct Volumes {
    /// For 0, 1, ... lies left, the rows of replies with at most that many false ones.
    each: Vec<u64>,
    /// All rows of replies.
    pub room: u64,
}

impl Volumes {
    pub fn new(branching: u64, guesses: u32, most_lies: u32) -> Self {
        let mut each = vec![1u64; most_lies as usize + 1];
        for _ in 0..guesses {
            for lies in (1..each.len()).rev() {
                each[lies] =
                    each[lies].saturating_add(each[lies - 1].saturating_mul(branching - 1));
            }
        }
        Self { each, room: branching.saturating_pow(guesses) }
    }

    /// The volume after a reply that is false for every candidate.
    pub fn after_a_lie(&self, state: &State) -> u64 {
        let left = state.lies.iter().filter_map(|lies| lies.checked_sub(1));
        left.map(|lies| self.each[lies as usize]).fold(0, u64::saturating_add)
    }

    /// What a candidate adds to that if the reply is true for it.
    pub fn gain(&self, lies: u32) -> u64 {
        let after_a_lie = lies.checked_sub(1).map_or(0, |fewer| self.each[fewer as usize]);
        self.each[lies as usize] - after_a_lie
    }
}
