//! The kernels, opened to this crate's benchmark by the feature `kernel-bench`.
//!
//! This is no part of the API, and may change or go in any release.

use std::hint::black_box;

use numball_core::Rules;

use crate::control::Control;
use crate::game::Id;
use crate::kernel::{Census, Deck, Processor, Simd};

/// All guesses of a game, against a set of them as the secrets.
pub struct Probe {
    deck: Deck,
    set: Vec<Id>,
    control: Control,
}

impl Probe {
    /// The set is spread evenly over the codes.
    pub fn new(rules: &Rules, secrets: usize, simd: Simd) -> Self {
        let deck = Deck::new(rules, rules.guesses().collect(), Processor::up_to(simd));
        let guesses = deck.codes().len();
        assert!((1..=guesses).contains(&secrets), "no set of {secrets} in {guesses} codes");
        let set = (0..secrets).map(|index| (index * guesses / secrets) as Id).collect();
        Self { deck, set, control: Control::default() }
    }

    /// The replies that one call of a kernel covers.
    pub fn replies(&self) -> usize {
        self.deck.codes().len() * self.set.len()
    }

    /// Counts the parts of every guess.
    pub fn count_parts(&self) {
        let mut census = Census::new(&self.deck, self.set.len());
        let done = self.deck.count_parts(&mut census, &self.set, self.deck.all(), &self.control);
        done.expect("nothing stops a probe");
        black_box(census);
    }

    /// Finds the largest part of every guess.
    pub fn largest(&self) {
        let largest = self.deck.largest(&self.set, self.deck.all(), &self.control);
        black_box(largest.expect("nothing stops a probe"));
    }
}
