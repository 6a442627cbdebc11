//! The kernels, opened to this crate's benchmark by the feature `kernel-bench`.
//!
//! This is no part of the API, and may change or go in any release.

use std::hint::black_box;
use std::sync::Arc;

use numball_core::Rules;

use super::backend::Means;
use super::numbering::Instance;
use crate::engine::partition::{Backend, Processor, Simd};
use crate::engine::{Control, Id};

/// All guesses of a game, against a set of them as the secrets.
pub struct Probe {
    backend: Arc<Backend>,
    set: Vec<Id>,
    control: Control<'static>,
}

impl Probe {
    /// The set is spread evenly over the codes.
    pub fn new(rules: &Rules, secrets: usize, simd: Simd) -> Self {
        let means = Means { processor: Processor::up_to(simd), slices: true };
        let backend = Instance::new(rules, &[], means, &Control::default(), &|_| {})
            .expect("the game is fit to play")
            .game
            .backend;
        let guesses = backend.guesses();
        assert!((1..=guesses).contains(&secrets), "no set of {secrets} in {guesses} codes");
        let set = (0..secrets).map(|index| (index * guesses / secrets) as Id).collect();
        Self { backend, set, control: Control::default() }
    }

    /// The replies that one call of a kernel covers.
    pub fn replies(&self) -> usize {
        self.backend.guesses() * self.set.len()
    }

    /// Counts the parts of every guess.
    pub fn count_parts(&self) {
        let counts = self.backend.count_parts(&self.set, self.backend.all(), false, &self.control);
        black_box(counts.expect("nothing stops a probe"));
    }

    /// Finds the largest part of every guess.
    pub fn largest(&self) {
        let largest = self.backend.largest(&self.set, self.backend.all(), &self.control);
        black_box(largest.expect("nothing stops a probe"));
    }
}
