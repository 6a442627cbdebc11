//! The switches of the exact search.

/// Something that makes the exact search faster. Without it the value is the same, so a proof
/// can be repeated by other means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// Bound a set by how many games a tree can finish early.
    Counting,
    /// Take that bound for each guess from the sizes of its parts.
    Sieve,
    /// Settle a small set by a guess that tells all apart.
    Shortcuts,
    /// Remember bounds.
    Memo,
    /// Share those bounds between renamings of a position.
    Renaming,
    /// Try one guess of each class of symmetric guesses.
    Orbits,
    /// Look one guess deep into each part before solving any.
    Glance,
    /// Share what is left to prove among the parts.
    Shares,
    /// Look for a good tree before the proof.
    Sketch,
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
        }
    }
}

crate::question::spelled!(Technique "technique");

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
