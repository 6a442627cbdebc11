//! Picks the search that a position needs, so that no command has to.

use numball_core::{Clue, Rules};
use numball_solver::{
    Error, GeneralSolver, Monitor, Question, Ranking, Resources, Solution, Solver, Strategy,
};

/// A search that is prepared for one position of any kind of game.
pub enum Search<'a> {
    Plain(Solver),
    /// Costs, several boards or uncertain replies.
    General(GeneralSolver, &'a [Clue]),
    /// It prepares only what each question needs, since a next guess takes far less than a tree.
    Liar {
        rules: &'a Rules,
        clues: &'a [Clue],
        lies: usize,
        resources: &'a Resources,
    },
}

impl<'a> Search<'a> {
    /// `lies` is what `--lies` says, if it is given.
    pub fn prepare(
        rules: &'a Rules,
        clues: &'a [Clue],
        lies: Option<usize>,
        resources: &'a Resources,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        Ok(match (lies, rules.beyond_plain()) {
            (Some(lies), _) => Self::Liar { rules, clues, lies, resources },
            (None, Some(_)) => {
                Self::General(GeneralSolver::prepare(rules, 0, resources, monitor)?, clues)
            }
            (None, None) => Self::Plain(Solver::prepare(rules, clues, resources, monitor)?),
        })
    }

    /// The solver of a plain game, which alone has certificates, checkpoints and rivals.
    pub fn plain(&self) -> Option<&Solver> {
        match self {
            Self::Plain(solver) => Some(solver),
            Self::General(..) | Self::Liar { .. } => None,
        }
    }

    /// The strategy of the next guess, unless another is named.
    pub fn default_strategy(&self, monitor: &dyn Monitor) -> Result<Strategy, Error> {
        match self {
            Self::Plain(solver) => Ok(solver.default_strategy()),
            Self::General(solver, clues) => solver.default_strategy(clues, monitor),
            Self::Liar { .. } => Ok(Solver::default_strategy_with_lies()),
        }
    }

    /// A whole tree. `show` gets interim solutions.
    pub fn solve(
        &self,
        question: &Question,
        show: Option<&(dyn Fn(Solution) + Sync)>,
        monitor: &dyn Monitor,
    ) -> Result<Solution, Error> {
        match *self {
            Self::Plain(ref solver) => solver.solve_showing(question, show, monitor),
            Self::General(ref solver, clues) => {
                solver.solve_showing(clues, question, show, monitor)
            }
            Self::Liar { rules, clues, lies, resources } => Solver::solve_with_lies_showing(
                rules, clues, lies, question, resources, show, monitor,
            ),
        }
    }

    /// The `top` best next guesses.
    pub fn rank(
        &self,
        question: &Question,
        top: usize,
        monitor: &dyn Monitor,
    ) -> Result<Ranking, Error> {
        match *self {
            Self::Plain(ref solver) => solver.rank(question, top, monitor),
            Self::General(ref solver, clues) => solver.rank(clues, question, top, monitor),
            Self::Liar { rules, clues, lies, resources } => {
                Solver::rank_with_lies(rules, clues, lies, question, top, resources, monitor)
            }
        }
    }
}
