//! The best next guesses of a game with costs, several boards or uncertain replies.

use std::collections::BTreeMap;

use numball_core::{Board, Clue, Code, Reply, Status, Stop};

use super::boards::Boards;
use super::kind::{Kind, View};
use super::one_board::OneBoard;
use super::solutions::Wanted;
use super::tools::Tools;
use super::{GeneralSolver, Start};
use crate::analysis::{Ranked, Ranking};
use crate::anytime::Root;
use crate::engine::Id;
use crate::engine::symmetry::Orbits;
use crate::error::Error;
use crate::host::{heeding, scan};
use crate::monitor::Monitor;
use crate::question::{Question, Strategy};
use crate::solver::Solver;
use crate::split::Split;

/// An exact answer is likely to take well under a second for so many ways to choose the secrets...
const QUICK_COUNT: u128 = 24;
/// ... if those times the guesses are no more than this.
const QUICK_PAIRS: u128 = 4000;

impl GeneralSolver {
    /// The heuristic that plays this game unless another is named.
    pub(super) fn heuristic(&self) -> Strategy {
        if self.lies > 0 { Solver::default_strategy_with_lies() } else { Strategy::Entropy }
    }

    /// The exact search if the position after `clues` is tiny, and otherwise a heuristic. Where the
    /// setter has a choice, even a few candidates may need a huge tree.
    ///
    /// # Errors
    /// When the formula fails, or the monitor stops the work.
    pub fn default_strategy(
        &self,
        clues: &[Clue],
        monitor: &dyn Monitor,
    ) -> Result<Strategy, Error> {
        let rules = self.rules();
        let count = scan(monitor, rules, rules.secret_count(), |stop| rules.count(clues, 0, stop))?;
        let is_quick = self.lies == 0
            && !rules.is_uncertain()
            && count <= QUICK_COUNT
            && count * rules.guess_count() <= QUICK_PAIRS
            && self
                .start(clues, monitor)
                .and_then(|own| self.check_size(&own, &[], u64::MAX))
                .is_ok();
        Ok(if is_quick { Strategy::Optimal } else { self.heuristic() })
    }

    /// As [`Solver::rank`], for the position after `clues`. The exact search lists no guess that
    /// another one makes needless.
    ///
    /// # Errors
    /// Those of [`solve`](Self::solve). With lies, those of [`Solver::rank_with_lies`].
    pub fn rank(
        &self,
        clues: &[Clue],
        question: &Question,
        top: usize,
        monitor: &dyn Monitor,
    ) -> Result<Ranking, Error> {
        if self.lies > 0 {
            let resources = &self.plain.shared.resources;
            return Solver::rank_with_lies(
                self.rules(),
                clues,
                self.lies,
                question,
                top,
                resources,
                monitor,
            );
        }
        self.check_question(question)?;
        let start = &self.start(clues, monitor)?;
        let boards = &start.knowledge.boards;
        let open = boards.iter().filter(|board| !board.is_hit || boards.len() == 1);
        let mut ranking = Ranking {
            candidates: open.map(|board| board.candidates.len()).sum(),
            secret: start.is_over.then(|| boards[0].candidates[0].0),
            ..Ranking::default()
        };
        if start.is_over || top == 0 {
            return Ok(ranking);
        }
        let mut guesses = Vec::new();
        if question.strategy == Strategy::Optimal {
            let solutions = self.solutions(start, question, Wanted::Best(top), monitor);
            let solutions = Error::unless_stopped(solutions)?.unwrap_or_default();
            let is_done = |status| matches!(status, Status::Optimal | Status::Infeasible);
            ranking.was_stopped = !solutions.first().is_some_and(|own| is_done(own.summary.status));
            guesses.extend(
                solutions
                    .into_iter()
                    .filter_map(|own| Some((own.tree?.guess()?, Some(own.summary)))),
            );
        }
        start.solver.with_root(&question.opening, monitor, |root| {
            // There may have been no time for a tree, but only a tree shows that a cap is kept.
            if guesses.is_empty()
                && (question.strategy != Strategy::Optimal || question.max_guesses.is_none())
            {
                let (advised, was_stopped) = self.advise(start, root, question.strategy, top)?;
                ranking.was_stopped |= was_stopped;
                guesses.extend(advised.into_iter().map(|own| (*root.instance.code(own), None)));
            }
            let mut orbits = self.orbits(start, root);
            for (guess, summary) in guesses {
                let id = root.instance.id(&guess);
                let class_size = orbits.as_mut().zip(id).map_or(1, |(orbits, id)| orbits.size(id));
                let mut each = Vec::new();
                for board in boards {
                    each.push(self.split(board, guess, &|| root.context.control.must_give_up(0))?);
                }
                let is_candidate = each.iter().any(|own| own.is_candidate);
                let joint = Split { guess, is_candidate, parts: Vec::new(), weight: 0 };
                let split = if each.len() == 1 { each.swap_remove(0) } else { joint };
                ranking.guesses.push(Ranked { split, boards: each, summary, class_size });
            }
            Ok(ranking)
        })
    }

    /// The best guesses of a heuristic, and whether it was stopped.
    fn advise(
        &self,
        start: &Start,
        root: Root,
        strategy: Strategy,
        top: usize,
    ) -> Result<(Vec<Id>, bool), Error> {
        if let Some(&first) = root.opening.first() {
            return Ok((vec![first], false));
        }
        let (basis, mut orbits) = (self.basis(root), self.orbits(start, root));
        let cells = self.cells(&Boards(basis), &start.knowledge);
        let sets = Boards(basis).sets(&cells);
        let mut guesses = OneBoard(basis).guesses(&root.instance.game.start);
        guesses.retain(|&guess| orbits.as_mut().is_none_or(|orbits| orbits.is_new(guess)));
        match basis.rank(strategy, &sets, &guesses, top) {
            Ok(best) if best.is_empty() => Err(basis.inseparable(sets[0].candidates)),
            Ok(best) => Ok((best, false)),
            Err(_) => Ok((vec![Boards(basis).hasty_guess(&cells)?], true)),
        }
    }

    fn orbits<'a>(&'a self, start: &Start, root: Root<'a>) -> Option<Orbits<'a>> {
        let kind = Boards(self.basis(root));
        let cells = self.cells(&kind, &start.knowledge);
        let allowed = root.instance.game.start.allowed.as_ref();
        Tools::new(self.basis(root)).orbits(&View { allowed, ..kind.view(&cells) })
    }

    /// What each reply to `guess` leaves of one board. A board that is hit has no reply.
    fn split(&self, board: &Board, guess: Code, stop: Stop) -> Result<Split, Error> {
        let (rules, mut parts, mut weight) = (self.rules(), BTreeMap::new(), 0);
        for candidate in heeding(stop, board.candidates.iter().filter(|_| !board.is_hit)) {
            let (secret, _) = candidate?;
            weight += rules.weight(secret);
            for reply in rules.replies(secret, &guess)? {
                *parts.entry(reply).or_insert(0) += rules.weight(secret);
            }
        }
        let is_candidate = parts.contains_key(&Reply::Hit);
        Ok(Split { guess, is_candidate, parts: parts.into_iter().collect(), weight })
    }
}
