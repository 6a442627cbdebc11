//! The switches of the exact search.

/// Something that makes the exact search faster. Without it the value is the same, so a proof
/// can be repeated by other means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Technique {
    /// Bound a set by how many games a tree can finish early.
    Counting,
    /// The part-size bound: apply the counting bound to each part of each guess.
    Sieve,
    /// Settle a small set by a guess that gives each secret a reply of its own.
    Shortcuts,
    /// Remember bounds.
    Memo,
    /// Share those bounds between renamings of a position.
    Renaming,
    /// Try one guess of each class of symmetric guesses.
    Orbits,
    /// The one-ply bound: look one guess ahead in each part before searching any.
    Glance,
    /// Ask each part of a guess to prove only its share of what refutes the guess.
    Shares,
    /// The incumbent search: look for a good tree before the proof.
    Sketch,
    /// Work out built-in replies from bit slices. Without it, they are stored in a table.
    Slices,
    /// The candidate-ply bound: count the parts that a small set's own candidates make.
    Candidates,
    /// Bound the guesses that hold the same symbols together, before counting any of their parts.
    Bags,
    /// For the worst case: once a part breaks the cap, skip every guess that leaves it whole.
    HardParts,
}

impl Technique {
    /// Every value.
    pub const ALL: &[Self] = &[
        Self::Counting,
        Self::Sieve,
        Self::Shortcuts,
        Self::Memo,
        Self::Renaming,
        Self::Orbits,
        Self::Glance,
        Self::Shares,
        Self::Sketch,
        Self::Slices,
        Self::Candidates,
        Self::Bags,
        Self::HardParts,
    ];

    /// The word for this value in flags.
    pub fn name(self) -> &'static str {
        match self {
            Self::Counting => "counting",
            Self::Sieve => "sieve",
            Self::Shortcuts => "shortcuts",
            Self::Memo => "memo",
            Self::Renaming => "renaming",
            Self::Orbits => "orbits",
            Self::Glance => "glance",
            Self::Shares => "shares",
            Self::Sketch => "sketch",
            Self::Slices => "slices",
            Self::Candidates => "candidates",
            Self::Bags => "bags",
            Self::HardParts => "hard-parts",
        }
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
