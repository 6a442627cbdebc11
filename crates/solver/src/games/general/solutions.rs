//! Puts a question to the driver for the right kind of game, and makes solutions of its answers.

use std::sync::Mutex;

use numball_core::{Code, Label, Objective, Status, Tree};

use super::basis::Basis;
use super::boards::Boards;
use super::costs::Measure;
use super::driver::Driver;
use super::grow::{NODE_SIZE, effort, size};
use super::kind::Kind;
use super::liar::{self, Liar};
use super::one_board::OneBoard;
use super::search::Search;
use super::{GeneralSolver, Show, Start};
use crate::anytime::{Outcome, Played, Root};
use crate::engine::{Context, Memo, lock};
use crate::error::{Error, QuestionError};
use crate::monitor::{Monitor, Progress, Timed};
use crate::question::{Question, Strategy};
use crate::solution::Solution;

/// What the exact search is to give.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    Tree(Show<'a>),
    /// A tree for each of so many best first guesses.
    Best(usize),
}

impl GeneralSolver {
    /// At least one solution. The first is the best.
    pub(super) fn solutions(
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
        self.check_size(start, &question.opening, allowed)?;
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
            let replay = &|tree: Tree| {
                let effort = effort(size(&tree));
                let stop = || root.context.control.must_give_up(effort);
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

    /// A tree has a leaf for each way to choose the secrets, and no value may overflow.
    pub(super) fn check_size(
        &self,
        start: &Start,
        opening: &[Code],
        allowed: u64,
    ) -> Result<(), Error> {
        let (knowledge, rules) = (&start.knowledge, self.rules());
        let candidates = knowledge.boards.iter().map(|board| board.candidates.len()).sum::<usize>();
        let longest = (candidates + opening.len()).min(Tree::MAX_DEPTH) as u64;
        let dearest = (longest * self.costs.dearest).max(Tree::MAX_DEPTH as u64 + 1);
        // A board that weighs nothing may be hit, and leave the weight of the others.
        let open = knowledge.boards.iter().filter(|board| !board.is_hit);
        let branches = open.clone().map(|own| own.candidates.len().min(self.counting.finished(2)));
        let weights =
            open.map(|board| board.candidates.iter().map(|own| rules.weight(&own.0)).sum());
        if start.is_over && !opening.is_empty() {
            Err(QuestionError::FirstGuessAfterEnd.into())
        } else if knowledge.count().saturating_mul(NODE_SIZE.into()) > allowed.into() {
            Err(Error::TreeTooLarge { allowed })
        } else if rules.boards() > 1
            && branches.fold(1, usize::saturating_mul) > Label::MAX_PER_GAME
        {
            Err(QuestionError::TooManyBranches.into())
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
            Objective::Depth => (Measure::Worst, question.max_guesses),
            Objective::Average => (Measure::Total, question.max_guesses),
            _ => (Measure::Total, best.summary.worst),
        };
        let guesses = Search::new(driver.task(measure, cap, &[])).best_guesses(at, top);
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
