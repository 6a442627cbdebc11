//! What a caller asks for, and with which means.

use std::time::Duration;

use numball_core::{Code, Objective, Ties};

use crate::engine::Technique;
use crate::engine::partition::Simd;

/// Implements `Display` and `FromStr` for an enum with `ALL` and `name`.
macro_rules! spelled {
    ($name:ident $setting:literal) => {
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = numball_core::UnknownWord;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                numball_core::UnknownWord::look_up($setting, word, Self::ALL, Self::name)
            }
        }
    };
}

spelled!(Simd "instruction set");
spelled!(Technique "technique");

/// How guesses are chosen. All but the first look one guess ahead, at the sizes of the parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Strategy {
    /// The exact search.
    #[default]
    Optimal,
    /// The smallest largest part.
    Minimax,
    /// The least sum of k log k.
    Entropy,
    /// The least sum of squares.
    ExpectedSize,
    /// The most parts.
    MostParts,
    /// The lowest candidate.
    First,
}

impl Strategy {
    /// Every value.
    pub const ALL: &[Self] = &[
        Self::Optimal,
        Self::Minimax,
        Self::Entropy,
        Self::ExpectedSize,
        Self::MostParts,
        Self::First,
    ];

    /// The word for this value in flags and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Minimax => "minimax",
            Self::Entropy => "entropy",
            Self::ExpectedSize => "expected-size",
            Self::MostParts => "most-parts",
            Self::First => "first",
        }
    }
}

spelled!(Strategy "strategy");

/// Which tree is wanted. By default: the proved shortest longest game, then the least total.
#[derive(Clone, Debug)]
pub struct Question {
    /// How guesses are chosen.
    pub strategy: Strategy,
    /// What the exact search makes best.
    pub objective: Objective,
    /// No game takes more guesses. For [`Objective::Within`], the guesses that count.
    pub max_guesses: Option<u32>,
    /// The first guess, if it is not to be chosen.
    pub first: Option<Code>,
    /// The guesses after `first`. They are played whatever the replies are, until the game is over.
    pub then: Vec<Code>,
    /// For [`Objective::Race`], how many of the rival's games take 1, 2, ... guesses.
    pub rival: Vec<u64>,
    /// For [`Objective::Race`], who wins when both take as many guesses. We are the first player.
    pub ties: Ties,
    /// When to stop with the best tree so far.
    pub time_limit: Option<Duration>,
}

impl Question {
    /// All guesses that are fixed, in order.
    pub(crate) fn opening(&self) -> Vec<Code> {
        self.first.iter().chain(&self.then).copied().collect()
    }

    /// Fixes these first guesses, in place of any others.
    pub fn open_with(&mut self, guesses: impl IntoIterator<Item = Code>) {
        let mut guesses = guesses.into_iter();
        (self.first, self.then) = (guesses.next(), guesses.collect());
    }
}

impl Default for Question {
    fn default() -> Self {
        Self {
            strategy: Strategy::Optimal,
            objective: Objective::Worst,
            max_guesses: None,
            first: None,
            then: Vec::new(),
            rival: Vec::new(),
            ties: Ties::Split,
            time_limit: None,
        }
    }
}

/// What the solver may use. None of it changes a proved value.
#[derive(Clone, Debug, Default)]
pub struct Resources {
    /// By default, one for each core.
    pub threads: Option<usize>,
    /// In bytes. By default, half of what is free.
    pub memory: Option<u64>,
    /// The widest vectors to use. By default those that `NUMBALL_SIMD` names, else any.
    pub simd: Option<Simd>,
    /// Techniques to do without, so as to repeat a proof by other means. Of several best trees,
    /// another may then be chosen.
    pub without: Vec<Technique>,
}

impl Resources {
    /// The bytes that may be used: `memory`, or else its default at this moment.
    pub fn memory_budget(&self) -> u64 {
        self.memory.unwrap_or_else(crate::host::memory_budget)
    }
}
