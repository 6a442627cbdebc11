//! A set of guesses, a bit for each.

use super::simd::BLOCK_WORDS;

/// The number of a guess or a secret.
pub(crate) type Id = u32;

/// Some of a game's guesses. It is a whole number of blocks long.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mask(pub(super) Vec<u64>);

impl Mask {
    /// No guess, out of `guesses`.
    pub fn none(guesses: usize) -> Self {
        Self(vec![0; guesses.div_ceil(64).next_multiple_of(BLOCK_WORDS)])
    }

    /// These guesses, out of `guesses`.
    pub fn of(guesses: usize, members: impl IntoIterator<Item = Id>) -> Self {
        let mut mask = Self::none(guesses);
        members.into_iter().for_each(|guess| mask.insert(guess));
        mask
    }

    /// All of so many guesses.
    pub fn first(guesses: usize) -> Self {
        let mut mask = Self::none(guesses);
        for (word, start) in mask.0.iter_mut().zip((0..guesses).step_by(64)) {
            *word = u64::MAX >> (start + 64).saturating_sub(guesses);
        }
        mask
    }

    pub fn words(&self) -> &[u64] {
        &self.0
    }

    pub fn insert(&mut self, guess: Id) {
        self.0[guess as usize / 64] |= 1 << (guess % 64);
    }

    pub fn remove(&mut self, guess: Id) {
        self.0[guess as usize / 64] &= !(1 << (guess % 64));
    }

    pub fn contains(&self, guess: Id) -> bool {
        self.0[guess as usize / 64] >> (guess % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// How many blocks hold a guess.
    pub fn blocks(&self) -> usize {
        let any = |block: &&[u64]| block.iter().fold(0, |any, word| any | word) != 0;
        self.0.chunks_exact(BLOCK_WORDS).filter(any).count()
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Replaces each word by `operator` of it and the word of `other`.
    #[inline(always)]
    pub fn combine(&mut self, other: &Self, operator: impl Fn(u64, u64) -> u64) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, &other)| *own = operator(*own, other));
    }

    /// The lowest guess from `start` on.
    pub fn next_from(&self, start: Id) -> Option<Id> {
        let mut index = start as usize / 64;
        let mut word = self.0.get(index)? & (!0 << (start % 64));
        while word == 0 {
            index += 1;
            word = *self.0.get(index)?;
        }
        Some(index as Id * 64 + word.trailing_zeros())
    }

    /// The guesses, in order.
    pub fn iter(&self) -> impl Iterator<Item = Id> + '_ {
        std::iter::successors(self.next_from(0), |&guess| self.next_from(guess + 1))
    }
}
