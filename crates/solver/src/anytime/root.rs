//! The top of the tree: the root position, perhaps with its opening given.

use numball_core::Tree;

use super::played::Played;
use crate::engine::{Bound, Context, Cost, INFEASIBLE, Id, Prices, Search, Stopped};
use crate::error::{Error, QuestionError};
use crate::heuristic::{Greedy, Haste, grow};
use crate::host::Supervisor;
use crate::instance::Instance;

/// The position to solve, and the means.
#[derive(Clone, Copy)]
pub(crate) struct Root<'a> {
    pub instance: &'a Instance,
    pub context: Context<'a>,
    pub supervisor: &'a Supervisor,
    /// The guesses that every game begins with.
    pub opening: &'a [Id],
    /// About how many parts a good guess makes.
    pub width: usize,
    /// How many drafts the incumbent search has memory for.
    pub drafts: usize,
}

impl Root<'_> {
    /// The tree with no guess, if the game is over.
    pub fn finished_game(&self) -> Result<Option<Played>, Error> {
        let (instance, is_over) = (self.instance, self.instance.is_over());
        if is_over && !self.opening.is_empty() {
            return Err(QuestionError::FirstGuessAfterEnd.into());
        }
        let known = Tree::Known(*instance.code(instance.game.secrets()[0]));
        is_over.then(|| Played::new(instance, known, self.context.control)).transpose()
    }

    /// The tree of a heuristic, and whether it is all its own work. It is [`Error::Stopped`] if it
    /// is given up.
    pub fn play_by(&self, greedy: Greedy, haste: Haste) -> Result<(Played, bool), Error> {
        let Self { instance, opening, context: Context { game, control, .. }, .. } = *self;
        let grown = grow(greedy, instance, opening, haste, control)?;
        let played = Played::within_grace(instance, grown.tree, control, game.secrets().len())?;
        Ok((played, grown.is_complete))
    }

    /// The search's answer for this limit.
    pub fn solve(&self, prices: &Prices, limit: Cost) -> Result<Bound, Stopped> {
        let (mut search, root) = (Search::new(self.context, prices), self.context.game.root());
        search.solve_opening(root, self.opening, limit)
    }

    /// As [`solve`](Self::solve). If it is stopped, `share` is about how much of it was done.
    pub fn solve_measuring(
        &self,
        prices: &Prices,
        limit: Cost,
        share: &mut Option<f64>,
    ) -> Result<Bound, Stopped> {
        let mut search = Search::new(self.context, prices).measuring();
        let found = search.solve_opening(self.context.game.root(), self.opening, limit);
        found.inspect_err(|_| *share = search.share_done())
    }

    /// A tree of the least cost. Some tree must keep the cap.
    pub fn build(&self, prices: &Prices) -> Result<Tree, Error> {
        let (mut search, root) = (Search::new(self.context, prices), self.context.game.root());
        self.instance.tree(root, &search.build_from(root, self.opening)?, self.context.control)
    }

    /// A lower bound that takes no search, and is the same in every run.
    pub fn floor(&self, prices: &Prices) -> Result<Cost, Stopped> {
        let (mut search, game) = (Search::new(self.context, prices), self.context.game);
        let (own, ends) = search.ends_of(game.root(), self.opening);
        ends.iter()
            .try_fold(own, |sum, branch| Ok(sum.saturating_add(search.floor(branch.position())?)))
    }

    /// A lower bound that takes no time.
    pub fn counted(&self, prices: &Prices) -> Cost {
        Search::new(self.context, prices).counted(self.context.game.root())
    }

    /// The least depth, from `depth` on, that [`floor`](Self::floor) leaves possible.
    pub fn depth_floor(&self, mut depth: u32) -> Result<u32, Stopped> {
        while self.floor(&Prices::free(depth))? == INFEASIBLE {
            depth += 1;
        }
        Ok(depth)
    }
}
