//! A whole tree for a question, from a heuristic or the exact search.

use numball_core::{Proof, Stats, Status, Summary, Tree};

use crate::driver::{Aim, Driver, Outcome, Played, SKETCH_SIZE, Task};
use crate::error::Error;
use crate::heuristic::{Heuristic, Rule, grow};
use crate::monitor::{Monitor, Progress, Watch};
use crate::question::{Question, Strategy};
use crate::search::{Memo, Setting};
use crate::solver::Solver;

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
        let is_over = self.is_over();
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
