//! The tree of a strategy that the caller writes, and that sees the whole position.

use numball_core::{Clue, Code, Tree};

use crate::anytime::Played;
use crate::engine::Id;
use crate::error::{Error, QuestionError};
use crate::heuristic::{Greedy, Haste, grow};
use crate::host::{Deadline, Supervisor};
use crate::monitor::Monitor;
use crate::question::Question;
use crate::solution::Solution;
use crate::solver::Solver;

impl Solver {
    /// Builds the tree of your own strategy, which takes the place of the question's.
    ///
    /// `choose` gets each position with two candidates or more, and returns the guess to play
    /// there. A position is a `Solver`, so it can list its [candidates](Self::candidate_codes),
    /// [split](Self::split) them by any guess, and even [search](Self::rank). Its depth is the
    /// number of its [clues](Self::clues). `choose` runs on the caller's thread. A strategy that
    /// needs only the sizes of the parts is faster as a [`Heuristic`](crate::Heuristic).
    ///
    /// ```
    /// use numball_core::Rules;
    /// use numball_solver::{Error, Question, Solver};
    ///
    /// let rules = Rules::from_fn(1..=100, 1..=100, |secret, guess| secret > guess)?;
    /// let solver = Solver::new(&rules, &[], &Default::default())?;
    /// let middle = |position: &Solver| {
    ///     let candidates = position.candidate_codes();
    ///     Ok::<_, Error>(candidates[candidates.len() / 2])
    /// };
    /// let halving = solver.play_with("halving", middle, &Question::default(), &())?;
    /// let best = solver.solve(&Question::default(), &())?;
    /// assert_eq!((halving.summary.total, best.summary.total), (Some(580), Some(580)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first error of `choose`. Also when it picks an illegal guess, or never ends a game.
    pub fn play_with<E: From<Error>>(
        &self,
        name: &str,
        choose: impl FnMut(&Solver) -> Result<Code, E>,
        question: &Question,
        monitor: &dyn Monitor,
    ) -> Result<Solution, E> {
        let deadline = Deadline::after(question.time_limit);
        let mut player = Player { choose, monitor, deadline, was_stopped: false };
        let opening = self.instance.legal_opening(&question.opening())?;
        let tree = match self.instance.is_over() {
            true if opening.is_empty() => Tree::Known(self.candidate_codes()[0]),
            true => Err(Error::from(QuestionError::FirstGuessAfterEnd))?,
            false => player.tree(self, &opening, 0)?,
        };
        let played = Played::new(&self.instance, tree)?;
        Ok(Solution::unproved(&self.instance, question, name, played, !player.was_stopped))
    }
}

struct Player<'a, F> {
    choose: F,
    monitor: &'a dyn Monitor,
    deadline: Deadline,
    was_stopped: bool,
}

impl<E: From<Error>, F: FnMut(&Solver) -> Result<Code, E>> Player<'_, F> {
    fn tree(&mut self, position: &Solver, opening: &[Id], depth: usize) -> Result<Tree, E> {
        let instance = &position.instance;
        if let Some(&guess) = opening.get(depth).filter(|_| !instance.is_over()) {
            return self.play(position, guess, opening, depth);
        }
        if let [secret] = *instance.game.secrets() {
            return Ok(instance.leaf(secret));
        }
        self.was_stopped |= self.monitor.should_stop() || self.deadline.has_passed();
        if self.was_stopped {
            let finish =
                || grow(Greedy::First, instance, &[], Haste::Always, &Supervisor::default());
            return Ok(position.shared.pool.install(finish)?.tree);
        }
        let guess = (self.choose)(position)?;
        self.play(position, instance.legal_guess(&guess)?, opening, depth)
    }

    fn play(
        &mut self,
        position: &Solver,
        guess: Id,
        opening: &[Id],
        depth: usize,
    ) -> Result<Tree, E> {
        let (instance, game) = (&position.instance, &position.instance.game);
        let (code, branches) = (*instance.code(guess), game.branches(game.root(), guess));
        if depth >= Tree::MAX_DEPTH {
            let tells_nothing = branches.iter().any(|branch| branch.set == game.secrets());
            let guess = instance.rules.spell(&code);
            return Err(
                if tells_nothing { Error::NoProgress { guess } } else { Error::TooDeep }.into()
            );
        }
        let mut subtrees = Vec::new();
        for branch in &branches {
            let clue = Clue { guess: code, reply: instance.reply(branch.set[0], guess) };
            let instance = instance.at(clue, branch.clone());
            subtrees.push(self.tree(
                &Solver { instance, shared: position.shared.clone() },
                opening,
                depth + 1,
            )?);
        }
        Ok(instance.join(guess, &branches, subtrees))
    }
}
