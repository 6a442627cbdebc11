//! What a caller asks for, and with which means.

use numball_core::{Code, Objective, Ties, Tree};

use crate::engine::Technique;
use crate::engine::partition::Simd;

numball_core::keywords! {
    /// How guesses are chosen. All but the first look one guess ahead, at the sizes of the parts.
    #[derive(Default)]
    Strategy "strategy" {
        /// The exact search.
        #[default]
        Optimal = "optimal",
        /// The smallest largest part.
        Minimax = "minimax",
        /// The least sum of k log k.
        Entropy = "entropy",
        /// The least sum of squares.
        ExpectedSize = "expected-size",
        /// The most parts.
        MostParts = "most-parts",
        /// The lowest candidate.
        First = "first",
    }
}

/// Which tree is wanted. By default: the proved shortest longest game, then the least total.
#[derive(Clone, Debug)]
pub struct Question {
    /// How guesses are chosen.
    pub strategy: Strategy,
    /// What the exact search makes best.
    pub objective: Objective,
    /// No game takes more guesses. For [`Objective::Within`], the guesses that count.
    pub max_guesses: Option<u32>,
    /// The first guesses, if they are not to be chosen. They are played whatever the replies are,
    /// until the game is over.
    pub opening: Vec<Code>,
    /// For [`Objective::Race`], how many of the rival's games take 1, 2, ... guesses.
    pub rival: Vec<u64>,
    /// For [`Objective::Race`], who wins when both take as many guesses. We are the first player.
    pub ties: Ties,
    /// A tree for this position that the exact search begins with, so that it never ends with a worse
    /// one. It is replayed, and not used if it breaks the cap or [the opening](Self::departure).
    pub start_from: Option<Tree>,
}

impl Question {
    /// Where a tree first leaves the opening: the number of guesses before, and what it plays there.
    pub fn departure(&self, tree: &Tree) -> Option<(usize, Code)> {
        let mut level = vec![tree];
        for (played, due) in self.opening.iter().enumerate() {
            if let Some(other) = level.iter().filter_map(|own| own.guess()).find(|own| own != due) {
                return Some((played, other));
            }
            level = level.iter().flat_map(|own| own.replies()).map(|(_, next)| next).collect();
        }
        None
    }

    /// The tree to begin with, if it keeps the opening.
    pub(crate) fn start(&self) -> Option<&Tree> {
        self.start_from.as_ref().filter(|tree| self.departure(tree).is_none())
    }
}

impl Default for Question {
    fn default() -> Self {
        Self {
            strategy: Strategy::Optimal,
            objective: Objective::Worst,
            max_guesses: None,
            opening: Vec::new(),
            rival: Vec::new(),
            ties: Ties::Split,
            start_from: None,
        }
    }
}

/// What the solver may use. None of it changes a proved value.
#[derive(Clone, Debug, Default)]
pub struct Resources {
    /// By default, one for each core. With one, the caller's thread does the work and no other starts.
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
        crate::host::memory_budget(self.memory, self.threads)
    }
}
