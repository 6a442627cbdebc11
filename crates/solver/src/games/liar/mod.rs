//! Whole trees against a setter who may give some false replies.
//!
//! A position is a `state`: the candidates, each with the lies that are left if it is the secret.
//! The `prover` decides whether one fits in so many guesses, the `driver` asks it for ever tighter
//! depths, and `grow` writes out the tree.

mod driver;
mod grow;
mod prover;
mod state;
mod volume;

use std::sync::Mutex;

use numball_core::{Clue, Guesses, LiesLeft, Objective, Rules, Tree};

use self::driver::Driver;
use self::grow::Grower;
use self::state::State;
use crate::anytime::{Played, Root};
use crate::engine::{Context, Memo, lock};
use crate::error::{Error, QuestionError};
use crate::heuristic::Greedy;
use crate::host::scan;
use crate::monitor::{Monitor, Progress, Timed};
use crate::question::{Question, Resources, Strategy};
use crate::solution::Solution;
use crate::solver::Solver;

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
    /// Those of [`prepare`](Self::prepare) and `solve`; when the exact search is asked for another
    /// objective than `depth`, or the guess rule is not `any`; and when the tree outgrows the memory.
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
        show: Option<&(dyn Fn(Solution) + Sync)>,
        monitor: &dyn Monitor,
    ) -> Result<Solution, Error> {
        if question.strategy == Strategy::Optimal && question.objective != Objective::Depth {
            return Err(QuestionError::LiesNeedDepth.into());
        } else if lies > 0 && rules.guess_rule() != Guesses::Any {
            return Err(QuestionError::LiesNeedAnyGuess.into());
        }
        let rules = rules.clone().identifying();
        let true_clues = if lies == 0 { clues } else { &[] };
        let solver = Self::prepare(&rules, true_clues, resources, monitor)?;
        let marked = |mut solution: Solution| {
            solution.summary.lies = Some(lies);
            solution
        };
        let show = show.map(|show| move |solution| show(marked(solution)));
        let show = show.as_ref().map(|show| show as _);
        Ok(marked(match lies {
            0 => solver.solve_showing(question, show, monitor)?,
            _ => solver.face_liar(clues, lies, question, show, monitor)?,
        }))
    }

    /// This solver is for the start of the game.
    fn face_liar(
        mut self,
        clues: &[Clue],
        lies: usize,
        question: &Question,
        show: Option<&(dyn Fn(Solution) + Sync)>,
        monitor: &dyn Monitor,
    ) -> Result<Solution, Error> {
        let start = self.state(clues, lies, monitor)?;
        if start.set.len() == 1 && !question.opening.is_empty() {
            return Err(QuestionError::FirstGuessAfterEnd.into());
        }
        self.instance.game.start.set.clone_from(&start.set);
        let instance = &self.instance;
        // The best tree and the next one are held at once.
        let (spare, rules) = (self.shared.spare_memory, &instance.rules);
        let (memo, for_a_tree) = (&Memo::new(spare / 4), spare / 8 * 3);
        // The search leaves its interim solution here, for the caller's thread.
        let latest = Mutex::new(None);
        let keep = |outcome| *lock(&latest) = Some(Solution::proved(instance, question, outcome));
        let pass_on = |_: &Progress| {
            let solution = lock(&latest).take();
            show.zip(solution).into_iter().for_each(|(show, solution)| show(solution));
        };
        let showing = &Timed::new(monitor, None).on_progress(&pass_on);
        self.with_root(&question.opening, showing, |root| {
            // A tree that is grown is worth its replay, so that does not give up.
            let stop = || root.context.control.must_give_up(0);
            let replay =
                &|tree: Tree| Ok(Played { stats: tree.replay(rules, clues, lies, &stop)?, tree });
            let root = Root { context: Context { memo, ..root.context }, ..root };
            let grower = Grower::new(root, for_a_tree);
            let driver = Driver { root, start, grower, replay, on_round: show.map(|_| &keep as _) };
            let Some(greedy) = Greedy::of(question.strategy) else {
                let outcome = driver.optimise(Greedy::ExpectedSize, question)?;
                return Ok(Solution::proved(instance, question, outcome));
            };
            let name = question.strategy.name();
            let (played, is_whole) = driver.play_by(greedy).map_err(|error| error.under(name))?;
            Ok(Solution::unproved(instance, question, name, played, is_whole))
        })
    }

    fn state(&self, clues: &[Clue], lies: usize, monitor: &dyn Monitor) -> Result<State, Error> {
        let rules = self.rules();
        let left = scan(monitor, rules, rules.secret_count(), |stop| {
            LiesLeft::new(rules, clues, lies, stop)
        })?;
        // With so many lies, any tree for two candidates is too deep.
        let most = Tree::MAX_DEPTH;
        let number =
            |(secret, lies): &(_, usize)| Some((self.instance.id(secret)?, most.min(*lies) as u32));
        let (set, lies): (Vec<_>, _) = left.candidates().iter().filter_map(number).unzip();
        if set.is_empty() { Err(Error::NoCandidates) } else { Ok(State { set, lies }) }
    }
}
