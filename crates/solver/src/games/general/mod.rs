//! The general search, for games in which a position is more than a set of candidates or a guess has
//! a cost: lies, uncertain replies, several boards, and costs.
//!
//! | module | job |
//! |---|---|
//! | `kind` | What a kind of game must tell: its positions, and the outcomes of a guess |
//! | `one_board`, `boards`, `liar` | The kinds |
//! | `search`, `options` | The exact search over any kind |
//! | `driver`, `grow` | A tree and a bound at every moment |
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
mod span;
mod tools;

use std::sync::{Arc, Mutex};

use numball_core::remedy::Setting;
use numball_core::{Board, Clue, Guesses, Knowledge, Objective, Referee, Rules, Status, Tree};

use self::basis::Basis;
use self::boards::Boards;
use self::choice::Choice;
use self::costs::Costs;
use self::counting::Counting;
use self::driver::Driver;
use self::grow::NODE_SIZE;
use self::kind::Kind;
use self::liar::Liar;
use self::one_board::OneBoard;
use crate::anytime::{Outcome, Played, Root};
use crate::engine::{Branch, Context, Control, Id, Memo, lock};
use crate::error::{Error, QuestionError};
use crate::host::{heeding, scan};
use crate::instance::{Change, narrowed};
use crate::monitor::{Monitor, Progress, Timed};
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
    pub(crate) plain: Solver,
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

/// What the exact search is to give.
#[derive(Clone, Copy)]
enum Wanted<'a> {
    Tree(Show<'a>),
    /// A tree for each of so many best first guesses.
    Best(usize),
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
        let mut plain = Solver::prepare_any(rules, &[], resources, monitor)?;
        let (costs, choice) = (Costs::new(&plain.instance), Choice::of(rules));
        let game = &mut plain.instance.game;
        if choice.is_some() || !costs.are_even() {
            // Moving the places moves the tiles, unless a symbol repeats: its first copy gets the yellow.
            let has_repeats = rules.spec().repeats != Some(numball_core::Scope::None);
            let keeps = |change, images: &[Id]| {
                let keeps_choice = match change {
                    _ if choice.is_none() => true,
                    Change::Places(..) if has_repeats => false,
                    _ => rules.table().is_none(),
                };
                let is_kept = |&own: &Id| costs.of(images[own as usize]) == costs.of(own);
                keeps_choice && costs.rising.iter().all(is_kept)
            };
            game.group = game.group.take().and_then(|group| narrowed(&group, keeps)).map(Arc::new);
        }
        let (backend, secrets) = (&game.backend, game.secrets());
        let (replies, each) = choice.as_ref().map_or_else(
            || {
                // One pass tells how many replies there really are, where that is quick.
                let is_quick = secrets.len().saturating_mul(backend.guesses()) <= 50_000_000;
                let count =
                    || backend.count_parts(secrets, backend.all(), false, &Control::default()).ok();
                let counts = is_quick.then(count).flatten();
                (counts.map_or(backend.most_parts(), |own| own.most(backend.all())), 1)
            },
            Choice::sizes,
        );
        let counting = Arc::new(Counting::new(secrets.len(), game.must_hit, replies, each));
        Ok(Self { plain, lies, costs: Arc::new(costs), choice: choice.map(Arc::new), counting })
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
        self.check_objective(question)?;
        let start = self.start(clues, monitor)?;
        Ok(self.solutions(&start, question, Wanted::Tree(show), monitor)?.swap_remove(0))
    }

    fn check_objective(&self, question: &Question) -> Result<(), QuestionError> {
        let (rules, objective) = (self.rules(), question.objective);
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
            costs,
            choice: choice.as_deref(),
            counting,
        }
    }

    /// At least one solution. The first is the best.
    fn solutions(
        &self,
        start: &Start,
        question: &Question,
        wanted: Wanted,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Solution>, Error> {
        let (Start { solver, clues, knowledge, .. }, rules) = (start, self.rules());
        // The best tree and the next one are held at once.
        let spare = solver.shared.spare_memory;
        let (memo, allowed) = (&Memo::new(spare / 4), spare / 8 * 3);
        self.check_size(start, question, allowed)?;
        // The search leaves its interim solution here, for the caller's thread.
        let (latest, show) =
            (Mutex::new(None), if let Wanted::Tree(show) = wanted { show } else { None });
        let keep = |outcome| *lock(&latest) = Some(self.proved(start, question, outcome));
        let pass_on = |_: &Progress| {
            let solution = lock(&latest).take();
            show.zip(solution).into_iter().for_each(|(show, solution)| show(solution));
        };
        let showing = &Timed::new(monitor, None).on_progress(&pass_on);
        solver.with_root(&question.opening, showing, |root| {
            // A tree that is grown is worth its replay, so that does not give up.
            let stop = || root.context.control.must_give_up(0);
            let replay = &|tree: Tree| {
                Ok(Played { stats: tree.replay(rules, clues, self.lies, &stop)?, tree })
            };
            if start.is_over {
                let played = replay(Tree::Known(knowledge.boards[0].candidates[0].0))?;
                return Ok(vec![self.finished(start, question, played)]);
            }
            let basis = Basis { context: Context { memo, ..root.context }, ..self.basis(root) };
            let job = Job {
                solver: self,
                start,
                question,
                wanted,
                root,
                basis,
                allowed,
                replay,
                keep: &keep,
            };
            if self.lies > 0 {
                job.run(&Liar::new(basis), &liar::State::of(root.instance, &knowledge.boards[0]))
            } else if rules.boards() > 1 {
                let kind = Boards(basis);
                job.run(&kind, &self.cells(&kind, knowledge))
            } else {
                job.run(&OneBoard(basis), &root.instance.game.start)
            }
        })
    }

    fn cells(&self, kind: &Boards, knowledge: &Knowledge) -> boards::State {
        let cell = |board: &Board| (!board.is_hit).then(|| kind.cell(&self.set(board)));
        knowledge.boards.iter().map(cell).collect()
    }

    /// A tree has a leaf for each way to choose the secrets, and no value may overflow.
    fn check_size(&self, start: &Start, question: &Question, allowed: u64) -> Result<(), Error> {
        let (knowledge, rules) = (&start.knowledge, self.rules());
        let candidates = knowledge.boards.iter().map(|board| board.candidates.len()).sum::<usize>();
        let longest = (candidates + question.opening.len()).min(Tree::MAX_DEPTH) as u64;
        let dearest = (longest * self.costs.dearest).max(Tree::MAX_DEPTH as u64 + 1);
        // A board that weighs nothing may be hit, and leave the weight of the others.
        let open = knowledge.boards.iter().filter(|board| !board.is_hit);
        let weights =
            open.map(|board| board.candidates.iter().map(|own| rules.weight(&own.0)).sum());
        if start.is_over && !question.opening.is_empty() {
            Err(QuestionError::FirstGuessAfterEnd.into())
        } else if knowledge.count().saturating_mul(NODE_SIZE.into()) > allowed.into() {
            Err(Error::TreeTooLarge { allowed })
        } else if weights.fold(4 * dearest, |all, own: u64| all.saturating_mul(own.max(1)))
            == u64::MAX
        {
            Err(QuestionError::SumTooLarge.into())
        } else {
            Ok(())
        }
    }

    /// The solution for a game that is over.
    fn finished(&self, start: &Start, question: &Question, played: Played) -> Solution {
        if question.strategy != Strategy::Optimal {
            return self.unproved(start, question, (played, true));
        }
        let (value, worst) = (Some(0), Some(0));
        let progress =
            Progress { value, worst, bound: value, worst_bound: worst, ..Progress::default() };
        let outcome =
            Outcome { status: Status::Optimal, progress, best: Some(played), counters: Vec::new() };
        self.proved(start, question, outcome)
    }

    fn proved(&self, start: &Start, question: &Question, outcome: Outcome) -> Solution {
        self.marked(start, Solution::proved(&start.solver.instance, question, outcome))
    }

    fn unproved(
        &self,
        start: &Start,
        question: &Question,
        (played, is_whole): (Played, bool),
    ) -> Solution {
        let (instance, name) = (&start.solver.instance, question.strategy.name());
        self.marked(start, Solution::unproved(instance, question, name, played, is_whole))
    }

    fn marked(&self, start: &Start, mut solution: Solution) -> Solution {
        solution.summary.secrets = start.knowledge.count() as u64;
        solution.summary.lies = (self.lies > 0).then_some(self.lies);
        solution
    }
}

/// One question, which any kind of game can be asked.
struct Job<'a> {
    solver: &'a GeneralSolver,
    start: &'a Start<'a>,
    question: &'a Question,
    wanted: Wanted<'a>,
    root: Root<'a>,
    basis: Basis<'a>,
    allowed: u64,
    replay: &'a (dyn Fn(Tree) -> Result<Played, Error> + Sync),
    keep: &'a (dyn Fn(Outcome) + Sync),
}

impl Job<'_> {
    fn run<K: Kind>(&self, kind: &K, at: &K::State) -> Result<Vec<Solution>, Error> {
        let Self { solver, start, question, root, basis, allowed, replay, .. } = *self;
        let (supervisor, first_strategy) = (root.supervisor, solver.heuristic());
        let on_round = matches!(self.wanted, Wanted::Tree(Some(_))).then_some(self.keep);
        let driver = Driver {
            kind,
            start: at,
            basis,
            supervisor,
            allowed,
            first_strategy,
            replay,
            on_round,
        };
        if question.strategy != Strategy::Optimal {
            let played = driver.play_by(question.strategy, root.opening);
            let played = played.map_err(|error| error.under(question.strategy.name()))?;
            return Ok(vec![solver.unproved(start, question, played)]);
        }
        let best = solver.proved(start, question, driver.optimise(question, root.opening)?);
        let (Wanted::Best(top @ 2..), Status::Optimal, []) =
            (self.wanted, best.summary.status, root.opening)
        else {
            return Ok(vec![best]);
        };
        let (measure, cap) = match question.objective {
            Objective::Depth => (costs::Measure::Worst, question.max_guesses),
            Objective::Average => (costs::Measure::Total, question.max_guesses),
            _ => (costs::Measure::Total, best.summary.worst),
        };
        let guesses = search::Search::new(driver.task(measure, cap, &[])).best_guesses(at, top);
        let Ok(guesses) = guesses else { return Ok(vec![best]) };
        let mut all = Vec::new();
        for guess in guesses.chunks(1) {
            let Some(own) = Error::unless_stopped(driver.optimise(question, guess))? else { break };
            all.extend(
                (own.status == Status::Optimal).then(|| solver.proved(start, question, own)),
            );
        }
        Ok(if all.len() == guesses.len() { all } else { vec![best] })
    }
}

impl Solver {
    /// As [`solve`](Self::solve), when up to `lies` replies may be false, those of the clues
    /// included. The game ends when one candidate is left, whatever the goal of `rules`, so save
    /// the tree with [`Rules::identifying`]. It has passed [`Tree::replay_with_lies`].
    ///
    /// ```
    /// use numball_core::{Objective, RuleSpec, Rules};
    /// use numball_solver::{Question, Solver};
    ///
    /// let (mut spec, mut question) = (RuleSpec::default(), Question::default());
    /// (spec.length, spec.alphabet) = (Some(2), Some("1-4".into()));
    /// question.objective = Objective::Depth;
    /// let rules = Rules::new(spec)?;
    /// let solution = Solver::solve_with_lies(&rules, &[], 1, &question, &Default::default(), &())?;
    /// assert_eq!(solution.summary.worst, Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`GeneralSolver::prepare`] and [`GeneralSolver::solve`].
    pub fn solve_with_lies(
        rules: &Rules,
        clues: &[Clue],
        lies: usize,
        question: &Question,
        resources: &Resources,
        monitor: &dyn Monitor,
    ) -> Result<Solution, Error> {
        Self::solve_with_lies_showing(rules, clues, lies, question, resources, None, monitor)
    }

    /// The same. `show` gets interim solutions, as in [`solve_showing`](Self::solve_showing).
    ///
    /// # Errors
    /// Those of [`solve_with_lies`](Self::solve_with_lies).
    pub fn solve_with_lies_showing(
        rules: &Rules,
        clues: &[Clue],
        lies: usize,
        question: &Question,
        resources: &Resources,
        show: Show,
        monitor: &dyn Monitor,
    ) -> Result<Solution, Error> {
        GeneralSolver::check_lies(rules, lies)?;
        if question.strategy == Strategy::Optimal && question.objective != Objective::Depth {
            return Err(QuestionError::LiesNeedDepth.into());
        } else if lies > 0 {
            let solver = GeneralSolver::prepare(rules, lies, resources, monitor)?;
            return solver.solve_showing(clues, question, show, monitor);
        }
        let marked = |mut solution: Solution| {
            solution.summary.lies = Some(0);
            solution
        };
        let show = show.map(|show| move |solution| show(marked(solution)));
        let solver = Self::prepare(&rules.clone().identifying(), clues, resources, monitor)?;
        Ok(marked(solver.solve_showing(question, show.as_ref().map(|show| show as _), monitor)?))
    }
}
