//! The top of the tree: the root position, perhaps with its first guess given.

use numball_core::Tree;

use crate::control::Stopped;
use crate::game::Id;
use crate::search::{Bound, Cost, INFEASIBLE, Prices, Search, Setting};

/// The position to solve, and the means.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub setting: Setting<'a>,
    pub first: Option<Id>,
    /// About how many parts a good guess makes.
    pub width: usize,
    /// How many sketches there is memory for.
    pub sketches: usize,
}

impl Task<'_> {
    /// The search's answer for this limit.
    pub fn solve(&self, prices: &Prices, limit: Cost) -> Result<Bound, Stopped> {
        let (mut search, root) = (Search::new(self.setting, prices), self.setting.game.root());
        match self.first {
            Some(guess) => search.solve_guess(root, guess, limit),
            None => search.solve(root, limit),
        }
    }

    /// A tree of the least cost. Some tree must keep the cap.
    pub fn build(&self, prices: &Prices) -> Result<Tree, Stopped> {
        let (mut search, root) = (Search::new(self.setting, prices), self.setting.game.root());
        match self.first {
            Some(guess) => search.build_from(root, guess),
            None => search.build(root),
        }
    }

    /// A lower bound that takes no search, and is the same in every run.
    pub fn floor(&self, prices: &Prices) -> Result<Cost, Stopped> {
        let (mut search, game) = (Search::new(self.setting, prices), self.setting.game);
        let Some(guess) = self.first else { return search.floor(game.root()) };
        let own = prices.charge(0, game.weight_of(&game.secrets));
        game.branches(game.root(), guess)
            .iter()
            .try_fold(own, |sum, branch| Ok(sum.saturating_add(search.floor(branch.position())?)))
    }

    /// A lower bound that takes no time.
    pub fn counted(&self, prices: &Prices) -> Cost {
        Search::new(self.setting, prices).counted(self.setting.game.root())
    }

    /// The least depth, from `depth` on, that [`floor`](Self::floor) leaves possible.
    pub fn depth_floor(&self, mut depth: u32) -> Result<u32, Stopped> {
        while self.floor(&Prices::free(depth))? == INFEASIBLE {
            depth += 1;
        }
        Ok(depth)
    }
}
