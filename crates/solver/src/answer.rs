//! The questions that a [`Solver`] answers: a whole tree, or a ranking of the next guesses.

use numball_core::{Proof, Stats, Status, Summary, Tree};

use crate::driver::{Aim, Driver, Outcome, Played, SKETCH_SIZE, Task};
use crate::error::Error;
use crate::game::Id;
use crate::heuristic::{Heuristic, Rule, grow};
use crate::monitor::{Monitor, Progress, Watch};
use crate::question::{Question, Strategy};
use crate::search::{Memo, Setting};
use crate::solver::Solver;
use crate::split::Split;

/// A tree and what is claimed of it. The tree has passed [`Tree::replay`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// `None` when no tree keeps the cap, or none was found that does.
    pub tree: Option<Tree>,
    /// What the replay found.
    pub stats: Option<Stats>,
    /// The result as it is printed and saved.
    pub summary: Summary,
}

/// A guess in a ranking.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ranked {
    /// The guess and its parts.
    pub split: Split,
    /// From the exact search, the summary of the best tree that opens with this guess.
    pub summary: Option<Summary>,
}

impl Solver {
    /// Builds a whole tree. When it is stopped early, the status says so.
    ///
    /// # Errors
    /// When the question makes no sense for this position.
    pub fn solve(&self, question: &Question, monitor: &dyn Monitor) -> Result<Solution, Error> {
        match Rule::of(question.strategy) {
            Some(rule) => self.play_by(rule, question.strategy.name(), question, monitor),
            None => self.with_task(question, monitor, |task, watch| {
                Ok(self.solution(question, self.optimise(task, watch, question)?))
            }),
        }
    }

    /// Builds the tree of your own heuristic, which takes the place of the question's strategy.
    ///
    /// # Errors
    /// When the question makes no sense for this position.
    pub fn follow(
        &self,
        heuristic: &dyn Heuristic,
        question: &Question,
        monitor: &dyn Monitor,
    ) -> Result<Solution, Error> {
        self.play_by(Rule::Custom(heuristic), heuristic.name(), question, monitor)
    }

    /// The `top` best next guesses, the best first, with symmetric guesses as one. If the question
    /// has a first guess, just that one.
    ///
    /// It is empty when the game is over, or no guess keeps the cap. When it is stopped early it
    /// may be short, and the summaries' status says what is proved.
    ///
    /// # Errors
    /// When the question makes no sense for this position.
    pub fn rank(
        &self,
        question: &Question,
        top: usize,
        monitor: &dyn Monitor,
    ) -> Result<Vec<Ranked>, Error> {
        if self.is_won() || (self.candidates() == 1 && !self.game.must_hit()) {
            return Ok(Vec::new());
        }
        self.with_task(question, monitor, |task, watch| {
            let guesses = match (Rule::of(question.strategy), task.first) {
                (None, _) => return self.rank_exactly(task, watch, question, top),
                (Some(_), Some(first)) => vec![first],
                (Some(rule), None) => {
                    rule.rank(&self.game, self.game.root(), top, &watch.control).unwrap_or_default()
                }
            };
            Ok(guesses.into_iter().map(|guess| self.ranked(guess, None)).collect())
        })
    }

    fn ranked(&self, guess: Id, summary: Option<Summary>) -> Ranked {
        Ranked { split: Split::new(&self.game, guess), summary }
    }

    fn rank_exactly(
        &self,
        task: Task,
        watch: &Watch,
        question: &Question,
        top: usize,
    ) -> Result<Vec<Ranked>, Error> {
        let Solution { stats: Some(stats), summary, .. } =
            self.solution(question, self.optimise(task, watch, question)?)
        else {
            return Ok(Vec::new());
        };
        let Some(best) = stats.first_guess.and_then(|guess| self.game.id(&guess)) else {
            return Ok(Vec::new());
        };
        let aim = Aim::new(&self.game, question)?;
        let mut found = vec![(best, aim.prices(stats.worst()))];
        if summary.status == Status::Optimal && task.first.is_none() && self.candidates() > 1 {
            // If it is stopped, the ranking is as far as it got.
            let _ = task.runners_up(&aim, stats.worst(), top, &mut found);
        }
        let least_depth = summary.proof.as_ref().and_then(|proof| proof.worst_bound).unwrap_or(0);
        let mut ranking = vec![self.ranked(best, Some(summary))];
        for (guess, prices) in found.into_iter().skip(1) {
            let task = Task { first: Some(guess), ..task };
            let Ok(tree) = task.build(&prices) else { break };
            let played = Played::new(&self.game, tree)?;
            let question =
                Question { first: Some(*self.game.deck.code(guess)), ..question.clone() };
            let outcome = Outcome::proved(&aim, played, least_depth);
            ranking.push(self.ranked(guess, Some(self.solution(&question, outcome).summary)));
        }
        ranking.truncate(top);
        Ok(ranking)
    }

    /// Runs `job` on the solver's threads, with a fresh memo.
    pub(crate) fn with_task<T: Send>(
        &self,
        question: &Question,
        monitor: &dyn Monitor,
        job: impl FnOnce(Task, &Watch) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        let first = question.first.map(|guess| self.id(&guess)).transpose()?;
        // A quarter is left for two caches of sketches, and for what the allocator holds back.
        let memo = Memo::new(self.spare_memory / 4 * 3);
        let sketches = (self.spare_memory / 16 / SKETCH_SIZE).max(1 << 10) as usize;
        Watch::run(&self.pool, question.time_limit, monitor, |watch| {
            let (game, control, techniques) = (&self.game, &watch.control, self.techniques);
            let setting = Setting { game, memo: &memo, control, techniques };
            job(Task { setting, first, width: self.width(), sketches }, watch)
        })
    }

    pub(crate) fn optimise(
        &self,
        task: Task,
        watch: &Watch,
        question: &Question,
    ) -> Result<Outcome, Error> {
        let aim = Aim::new(&self.game, question)?;
        match self.finished_game(task)? {
            Some(played) => Ok(Outcome::proved(&aim, played, 0)),
            None => Driver::new(task, &aim, watch, question.time_limit)?.run(),
        }
    }

    /// The tree with no guess, if the game is over.
    pub(crate) fn finished_game(&self, task: Task) -> Result<Option<Played>, Error> {
        let is_over = self.is_won() || (self.candidates() == 1 && !self.game.must_hit());
        if is_over && task.first.is_some() {
            return Err(Error::Question(
                "the game is over, so there is no first guess to fix".into(),
            ));
        }
        let known = Tree::Known(*self.game.deck.code(self.game.secrets[0]));
        is_over.then(|| Played::new(&self.game, known)).transpose()
    }

    fn play_by(
        &self,
        rule: Rule,
        name: &str,
        question: &Question,
        monitor: &dyn Monitor,
    ) -> Result<Solution, Error> {
        let (played, is_complete) = self.with_task(question, monitor, |task, watch| {
            if let Some(played) = self.finished_game(task)? {
                return Ok((played, true));
            }
            let grown = grow(rule, &self.game, task.first, &watch.control)?;
            Ok((Played::new(&self.game, grown.tree)?, grown.is_complete))
        })?;
        let best = Some(played)
            .filter(|played| question.max_guesses.is_none_or(|cap| played.stats.worst() <= cap));
        let status = match (&best, is_complete) {
            (None, _) => Status::Unknown,
            (Some(_), true) => Status::Heuristic,
            (Some(_), false) => Status::Bounded,
        };
        Ok(self.summarise(question, name, status, best))
    }

    pub(crate) fn solution(&self, question: &Question, outcome: Outcome) -> Solution {
        let mut solution =
            self.summarise(question, Strategy::Optimal.name(), outcome.status, outcome.best);
        let Progress { value, bound, worst_bound, .. } = outcome.progress;
        let mut proof = Proof::new(question.objective);
        (proof.value, proof.bound, proof.worst_bound) = (value, bound, worst_bound);
        if question.objective == numball_core::Objective::Race {
            proof.rival.clone_from(&question.rival);
        }
        solution.summary.proof = Some(proof);
        solution
    }

    fn summarise(
        &self,
        question: &Question,
        name: &str,
        status: Status,
        best: Option<Played>,
    ) -> Solution {
        let rules = &self.game.rules;
        let mut summary = match &best {
            Some(best) => Summary::new(rules, &best.stats, name, status),
            None => Summary::without_tree(self.candidates() as u64, name, status),
        };
        summary.max_guesses = question.max_guesses;
        summary.fixed_first = question.first.map(|guess| rules.spell(&guess));
        let (tree, stats) = best.map(|best| (best.tree, best.stats)).unzip();
        Solution { tree, stats, summary }
    }
}
