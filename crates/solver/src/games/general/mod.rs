//! The general search, for games in which a position is more than a set of candidates or a guess has
//! a cost: lies, uncertain replies, several boards, and costs.
//!
//! | module | job |
//! |---|---|
//! | `kind` | What a kind of game must tell: its positions, and the outcomes of a guess |
//! | `one_board`, `boards`, `liar` | The kinds |
//! | `search`, `options` | The exact search over any kind |
//! | `driver`, `grow`, `solutions` | A tree and a bound at every moment |
//! | `advice`, `ranking`, `opponent` | The heuristics, the best next guesses, and play |

mod advice;
mod basis;
mod boards;
mod choice;
mod costs;
mod counting;
mod driver;
mod grow;
mod kind;
mod liar;
mod one_board;
mod opponent;
mod options;
mod ranking;
mod search;
mod solutions;
mod span;
mod tools;

use std::sync::Arc;

use numball_core::remedy::Setting;
use numball_core::{Board, Clue, Guesses, Knowledge, Objective, Referee, Rules};

use self::basis::Basis;
use self::boards::Boards;
use self::choice::Choice;
use self::costs::Costs;
use self::counting::Counting;
use self::solutions::Wanted;
use crate::anytime::Root;
use crate::engine::symmetry::Group;
use crate::engine::{Branch, Id};
use crate::error::{Error, QuestionError};
use crate::host::{heeding, scan};
use crate::monitor::Monitor;
use crate::question::{Question, Resources, Strategy};
use crate::solution::Solution;
use crate::solver::Solver;

/// Is given what a stop would give, as that improves.
type Show<'a> = Option<&'a (dyn Fn(Solution) + Sync)>;

/// A game with lies, costs, several boards or uncertain replies, prepared once for any clues. A clone
/// is cheap.
///
/// ```
/// use numball_core::{Objective, RuleSpec, Rules};
/// use numball_solver::{GeneralSolver, Question};
///
/// let (length, alphabet, boards) = (Some(2), Some("1-4".into()), Some(2));
/// let rules = Rules::new(RuleSpec { length, alphabet, boards, ..RuleSpec::default() })?;
/// let solver = GeneralSolver::prepare(&rules, 0, &Default::default(), &())?;
/// let question = Question { objective: Objective::Average, ..Question::default() };
/// assert_eq!(solver.solve(&[], &question, &())?.summary.total, Some(492));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct GeneralSolver {
    /// For the start of the game on one board, with true replies.
    plain: Solver,
    /// See [`Basis::group`].
    pub(crate) group: Option<Arc<Group>>,
    lies: usize,
    costs: Arc<Costs>,
    choice: Option<Arc<Choice>>,
    counting: Arc<Counting>,
}

/// A position, and a solver that stands at its first open board.
struct Start<'a> {
    solver: Solver,
    clues: &'a [Clue],
    knowledge: Knowledge,
    is_over: bool,
}

impl GeneralSolver {
    /// Up to `lies` replies may be false, those of the clues included. A game with lies ends when one
    /// candidate is left, whatever its goal, so save its tree with [`Rules::identifying`].
    ///
    /// # Errors
    /// Those of [`Solver::prepare`], and when the rules do not go with lies.
    pub fn prepare(
        rules: &Rules,
        lies: usize,
        resources: &Resources,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        Self::check_lies(rules, lies)?;
        let rules = &if lies > 0 { rules.clone().identifying() } else { rules.clone() };
        let plain = Solver::prepare_any(rules, &[], resources, monitor)?;
        let (instance, choice) = (&plain.instance, Choice::of(rules));
        let costs = Arc::new(Costs::new(instance));
        let (group, counting) = plain.shared.threads.run(monitor, |_, control| {
            let counting = Counting::new(&instance.game, choice.as_ref(), control);
            (basis::group(instance, &costs, control), Arc::new(counting))
        });
        Ok(Self { plain, group, lies, costs, choice: choice.map(Arc::new), counting })
    }

    /// Refuses rules that do not go with so many lies.
    ///
    /// # Errors
    /// When there are lies, and the guess rule is not `any` or the game is not plain.
    pub fn check_lies(rules: &Rules, lies: usize) -> Result<(), QuestionError> {
        match rules.beyond_plain() {
            _ if lies == 0 => Ok(()),
            Some(setting) => Err(QuestionError::LiesBeside(setting)),
            None if rules.guess_rule() != Guesses::Any => Err(QuestionError::LiesNeedAnyGuess),
            None => Ok(()),
        }
    }

    /// The objectives that a game has, with the default first.
    pub fn objectives(rules: &Rules, lies: usize) -> &'static [Objective] {
        match rules.beyond_plain() {
            _ if lies > 0 || rules.is_uncertain() => &[Objective::Depth],
            _ if rules.has_costs() => &[Objective::Average, Objective::Depth],
            _ => &[Objective::Worst, Objective::Depth, Objective::Average],
        }
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Rules {
        self.plain.rules()
    }

    /// As [`Solver::solve`], for the position after `clues`.
    ///
    /// # Errors
    /// Those of `Solver::solve`; when the game has no such [objective](Self::objectives); when no
    /// guess is sure to tell two secrets apart; and when the tree outgrows the memory.
    pub fn solve(
        &self,
        clues: &[Clue],
        question: &Question,
        monitor: &dyn Monitor,
    ) -> Result<Solution, Error> {
        self.solve_showing(clues, question, None, monitor)
    }

    /// The same. `show` gets interim solutions, as in [`Solver::solve_showing`].
    ///
    /// # Errors
    /// Those of [`solve`](Self::solve).
    pub fn solve_showing(
        &self,
        clues: &[Clue],
        question: &Question,
        show: Show,
        monitor: &dyn Monitor,
    ) -> Result<Solution, Error> {
        self.check_question(question)?;
        let start = self.start(clues, monitor)?;
        Ok(self.solutions(&start, question, Wanted::Tree(show), monitor)?.swap_remove(0))
    }

    fn check_question(&self, question: &Question) -> Result<(), QuestionError> {
        let (rules, objective) = (self.rules(), question.objective);
        if rules.is_uncertain() && rules.guess_rule() != Guesses::Any && question.opening.len() > 1
        {
            return Err(QuestionError::UncertainOpening);
        }
        let is_known = Self::objectives(rules, self.lies).contains(&objective);
        match rules.beyond_plain() {
            _ if is_known || question.strategy != Strategy::Optimal => Ok(()),
            _ if self.lies > 0 => Err(QuestionError::LiesNeedDepth),
            setting => {
                let costs =
                    [Setting::Cost, Setting::Costs][usize::from(rules.spec().cost.is_none())];
                let is_of_costs = rules.has_costs() && !rules.is_uncertain();
                let setting = setting.filter(|_| !is_of_costs).unwrap_or(costs);
                Err(QuestionError::NoSuchObjective { objective, setting })
            }
        }
    }

    fn start<'a>(&self, clues: &'a [Clue], monitor: &dyn Monitor) -> Result<Start<'a>, Error> {
        let (rules, mut solver) = (self.rules(), self.plain.clone());
        let (knowledge, is_over, allowed) = scan(monitor, rules, rules.guess_count(), |stop| {
            let referee = Referee::new(rules, self.lies, stop);
            let (knowledge, mut allowed) = (referee.start(clues)?, None);
            if rules.guess_rule() == Guesses::Hard && !clues.is_empty() {
                let allowed = allowed.insert(self.plain.instance.game.backend.mask([]));
                for (id, code) in (0..).zip(heeding(stop, self.plain.instance.codes())) {
                    if rules.allows(code?, clues)? {
                        allowed.insert(id);
                    }
                }
            }
            let is_over = referee.is_over(&knowledge);
            Ok::<_, Error>((knowledge, is_over, allowed))
        })?;
        if knowledge.count() == 0 {
            return Err(Error::NoCandidates);
        }
        let first = knowledge.boards.iter().min_by_key(|board| board.is_hit);
        let set = self.set(first.expect("a game has a board"));
        solver.instance.game.start = Branch { set, depth: 0, allowed };
        Ok(Start { solver, clues, knowledge, is_over })
    }

    fn set(&self, board: &Board) -> Vec<Id> {
        board.candidates.iter().filter_map(|(secret, _)| self.plain.instance.id(secret)).collect()
    }

    fn basis<'a>(&'a self, root: Root<'a>) -> Basis<'a> {
        let Self { costs, counting, choice, .. } = self;
        Basis {
            instance: root.instance,
            context: root.context,
            group: self.group.as_deref(),
            costs,
            choice: choice.as_deref(),
            counting,
        }
    }

    fn cells(&self, kind: &Boards, knowledge: &Knowledge) -> boards::State {
        let cell = |board: &Board| (!board.is_hit).then(|| kind.cell(&self.set(board)));
        knowledge.boards.iter().map(cell).collect()
    }
}
