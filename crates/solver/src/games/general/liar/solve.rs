//! The short way to a tree against lies.

use numball_core::{Clue, Objective, Rules};

use crate::error::{Error, QuestionError};
use crate::games::general::{GeneralSolver, Show};
use crate::monitor::Monitor;
use crate::question::{Question, Resources, Strategy};
use crate::solution::Solution;
use crate::solver::Solver;

impl Solver {
    /// As [`solve`](Self::solve), when up to `lies` replies may be false, those of the clues
    /// included. The game ends when one candidate is left, whatever the goal of `rules`, so save
    /// the tree with [`Rules::identifying`]. It has passed [`Tree::replay_with_lies`](numball_core::Tree::replay_with_lies).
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
