//! Into how many parts each guess splits a set.

use super::mask::{Id, Mask};
use super::numbers::Numbers;
use super::simd::Vector;

/// The number of parts of each guess.
pub(crate) struct PartCounts {
    /// For each guess, its parts other than the hit.
    pub parts: Numbers,
    /// The guesses that are candidates.
    pub hits: Mask,
    /// The count stops at the first guess with so many parts.
    enough: Option<usize>,
    /// That guess. The other counts are then incomplete.
    pub found: Option<Id>,
}

impl PartCounts {
    /// `parts` and `hits` are blank.
    pub(super) fn new(parts: Numbers, hits: Mask, enough: Option<usize>) -> Self {
        Self { parts, hits, enough, found: None }
    }

    /// The most parts that any of these guesses makes, or 0 if there is none.
    pub fn most(&self, guesses: &Mask) -> usize {
        self.parts.keep_greatest(&mut guesses.clone()) as usize
    }

    /// Adds each guess's parts to its sum, with the hit as one of them.
    pub fn add_to(self, sums: &mut Numbers) {
        sums.add_with_carry(&self.parts, self.hits);
    }

    /// Takes the `open` guesses from word `at` on, and says whether to stop.
    #[inline(always)]
    pub(super) fn record<V: Vector>(&mut self, at: usize, open: V, parts: &[V], hits: V) -> bool {
        self.parts.store(at, parts);
        (hits & open).store(&mut self.hits.0[at..]);
        let Some(enough) = self.enough else { return false };
        // No guess has more parts than there are secrets, so the set bits decide.
        let mut found = open;
        for (bit, &plane) in parts.iter().enumerate() {
            found = found & (plane | V::splat(enough >> bit & 1 == 0));
        }
        if found.any() {
            let mut lanes = Mask(vec![0; V::WORDS]);
            found.store(&mut lanes.0);
            self.found = lanes.next_from(0).map(|lane| at as Id * 64 + lane);
        }
        self.found.is_some()
    }

    /// Takes the 64 guesses of word `at`, and says whether to stop. Those left out have no parts.
    #[inline(always)]
    pub(super) fn record_word(&mut self, at: usize, parts: &[u16; 64], hits: u64) -> bool {
        self.parts.set_word(at, parts);
        self.hits.0[at] = hits;
        let lane =
            self.enough.and_then(|all| parts.iter().position(|&own| all == usize::from(own)));
        self.found = lane.map(|lane| (64 * at + lane) as Id);
        self.found.is_some()
    }

    /// Takes one guess, and says whether to stop.
    pub(super) fn record_one(&mut self, guess: Id, parts: usize, is_hit: bool) -> bool {
        self.parts.set(guess, parts as u64);
        if is_hit {
            self.hits.insert(guess);
        }
        self.found = (self.enough == Some(parts)).then_some(guess);
        self.found.is_some()
    }
}
