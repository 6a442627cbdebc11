//! Two players guess each other's secret in turn, and the first to finish wins.
//!
//! A small linear program finds the best mixes of the trees so far. The search for the most points
//! in a race then answers each mix. That proves what the mix guarantees and, while the two bounds
//! differ, gives a new tree. This is the double oracle of McMahan, Gordon and Blum (2003).

mod pool;
mod responder;
mod rival;
mod rounds;

use numball_core::duel::{Duel, Replay};
use numball_core::equilibrium::Fraction;
use numball_core::{Rules, Stats, Ties, Tree};

use self::responder::Responder;
use self::rounds::Rounds;
use crate::error::{Error, QuestionError};
use crate::monitor::Monitor;
use crate::question::Resources;
use crate::solver::Solver;

/// What [`duel`] finds.
#[derive(Clone, Debug)]
pub struct DuelSolution {
    /// Both mixes, and the proved bounds on the first player's chance.
    pub duel: Duel,
    /// What [`Duel::verify`] found of them.
    pub replay: Replay,
    /// How a player fares with the tree of least total instead.
    pub least_total: PlainPlay,
    /// Whether the bounds differ only because a mix did not fit the search's whole numbers.
    pub is_rounded: bool,
}

/// A tree of least total, played in every duel. Each pair has the first player's own chance with
/// it, and then the second player's.
#[derive(Clone, Debug)]
pub struct PlainPlay {
    /// The tree. Another of the same total may fare otherwise.
    pub tree: Tree,
    /// Its figures.
    pub stats: Stats,
    /// Whether it is proved that no tree has a smaller total.
    pub is_least: bool,
    /// Against the other player's mix.
    pub against_mix: [Fraction; 2],
    /// Against the best answer to this very tree, if that is proved.
    pub against_best: [Option<Fraction>; 2],
}

/// The first player's chance in a duel, and both players' best mixes of trees. Neither player
/// adapts to the other's progress.
///
/// The two bounds differ if it is stopped early, or if a best mix needs larger whole numbers than
/// the search has. Both are true in either case.
///
/// ```
/// use numball_core::{RuleSpec, Rules, Ties};
///
/// let mut spec = RuleSpec::default();
/// spec.length = Some(2);
/// let rules = Rules::new(spec)?;
/// let found = numball_solver::duel(&rules, Ties::First, &Default::default(), &())?;
/// assert_eq!(found.duel.value().unwrap().to_string(), "3247/5184");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// When the game is too large for the memory, or every secret weighs 0; and [`Error::Stopped`] if a
/// large game is stopped before its first tree.
pub fn duel(
    rules: &Rules,
    ties: Ties,
    resources: &Resources,
    monitor: &dyn Monitor,
) -> Result<DuelSolution, Error> {
    let solver = &Solver::prepare(rules, &[], resources, monitor)?;
    let game = &solver.instance.game;
    if game.weights.sum(game.secrets()) == 0 {
        return Err(QuestionError::WeightlessDuel.into());
    }
    Rounds::start(Responder { solver, monitor }, ties)?.run()
}
