//! The switches of the exact search.

numball_core::keywords! {
    /// Something that makes the exact search faster. Without it the value is the same, so a proof
    /// can be repeated by other means.
    Technique "technique" {
        /// Bound a set by how many games a tree can finish early.
        Counting = "counting",
        /// The part-size bound: apply the counting bound to each part of each guess.
        Sieve = "sieve",
        /// Settle a small set by a guess that gives each secret a reply of its own.
        Shortcuts = "shortcuts",
        /// Remember bounds.
        Memo = "memo",
        /// Share those bounds between renamings of a position.
        Renaming = "renaming",
        /// Try one guess of each class of symmetric guesses.
        Orbits = "orbits",
        /// The one-ply bound: look one guess ahead in each part before searching any.
        Glance = "glance",
        /// Ask each part of a guess to prove only its share of what refutes the guess.
        Shares = "shares",
        /// The incumbent search: look for a good tree before the proof.
        Sketch = "sketch",
        /// Work out built-in replies from bit slices. Without it, they are stored in a table.
        Slices = "slices",
        /// The candidate-ply bound: count the parts that a small set's own candidates make.
        Candidates = "candidates",
        /// Bound the guesses that hold the same symbols together, before counting any of their parts.
        Bags = "bags",
        /// For the worst case: once a part breaks the cap, skip every guess that leaves it whole.
        HardParts = "hard-parts",
    }
}

/// The techniques in use. By default, all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Techniques {
    off: u32,
}

impl Techniques {
    pub fn without(self, technique: Technique) -> Self {
        Self { off: self.off | 1 << technique as u32 }
    }

    #[inline(always)]
    pub fn uses(self, technique: Technique) -> bool {
        self.off >> technique as u32 & 1 == 0
    }
}
