//! Into how many parts each guess splits a set.

use super::simd::Vector;
use super::{Deck, Mask, Numbers, keys};
use crate::game::Id;

/// What [`Deck::count_parts`] finds.
pub(crate) struct Census {
    /// For each guess, its parts other than the hit.
    pub parts: Numbers,
    /// The guesses that are candidates.
    pub hits: Mask,
    /// The count stops at the first guess with so many parts.
    enough: Option<usize>,
    /// That guess. The rest of the census is then incomplete.
    pub found: Option<Id>,
}

impl Census {
    /// An empty census for a set of this size.
    pub fn new(deck: &Deck, secrets: usize) -> Self {
        let most = secrets.min(keys::range(deck.feedback, deck.length));
        let hits = Mask::none(deck.codes.len());
        Self { parts: deck.numbers(most as u64), hits, enough: None, found: None }
    }

    /// An empty census that stops at a guess which is no candidate and tells all secrets apart.
    pub fn until_separated(deck: &Deck, secrets: usize) -> Self {
        let enough = deck.may_separate(secrets).then_some(secrets);
        Self { enough, ..Self::new(deck, secrets) }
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

impl Deck {
    /// Whether it pays to look for a guess that tells so many secrets apart. For thousands, which
    /// tiles would allow, the look would take long and find nothing.
    #[inline]
    pub fn may_separate(&self, secrets: usize) -> bool {
        secrets <= self.most_parts().min(128)
    }

    /// No guess makes more parts than this, the hit included.
    pub fn most_parts(&self) -> usize {
        match self.tally {
            Some(_) => (self.length + 1) * (self.length + 2) / 2,
            None => keys::range(self.feedback, self.length) + 1,
        }
    }
}
