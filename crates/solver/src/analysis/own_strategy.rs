//! The tree of a strategy that the caller writes, and that sees the whole position.

use numball_core::{Clue, Code, Tree};

use crate::anytime::Played;
use crate::engine::{Control, Id, deeper};
use crate::error::{Error, QuestionError};
use crate::heuristic::{Greedy, Haste, grow};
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
        mut choose: impl FnMut(&Solver) -> Result<Code, E>,
        question: &Question,
        monitor: &dyn Monitor,
    ) -> Result<Solution, E> {
        // The walk is compiled once, so it passes the caller's error by.
        let mut failure = None;
        let choose =
            &mut |position: &Solver| choose(position).map_err(|own| failure = Some(own)).ok();
        let solved =
            OwnStrategy { choose, monitor, was_stopped: false }.solve(self, name, question);
        failure.map_or_else(|| Ok(solved?), Err)
    }
}

struct OwnStrategy<'a> {
    /// Gives `None` if it fails.
    choose: &'a mut dyn FnMut(&Solver) -> Option<Code>,
    monitor: &'a dyn Monitor,
    was_stopped: bool,
}

impl OwnStrategy<'_> {
    fn solve(mut self, start: &Solver, name: &str, question: &Question) -> Result<Solution, Error> {
        let instance = &start.instance;
        let opening = instance.legal_opening(&question.opening)?;
        let tree = match instance.is_over() {
            true if opening.is_empty() => Tree::Known(start.candidate_codes()[0]),
            true => return Err(QuestionError::FirstGuessAfterEnd.into()),
            false => self.tree(start, &opening, 0).map_err(|error| error.under(name))?,
        };
        let played = start
            .shared
            .threads
            .run(self.monitor, |_, control| Played::new(instance, tree, control));
        let played = played.map_err(|error| error.under(name))?;
        Ok(Solution::unproved(instance, question, name, played, !self.was_stopped))
    }

    fn tree(&mut self, position: &Solver, opening: &[Id], depth: usize) -> Result<Tree, Error> {
        let instance = &position.instance;
        if let Some(&guess) = opening.get(depth).filter(|_| !instance.is_over()) {
            return self.play(position, guess, opening, depth);
        }
        if let [secret] = *instance.game.secrets() {
            return Ok(instance.leaf(secret));
        }
        self.was_stopped |= self.monitor.must_end();
        if self.was_stopped {
            return Ok(grow(Greedy::First, instance, &[], Haste::Always, &Control::default())?.tree);
        }
        let guess = (self.choose)(position).ok_or(Error::Stopped)?;
        self.play(position, instance.legal_guess(&guess)?, opening, depth)
    }

    fn play(
        &mut self,
        position: &Solver,
        guess: Id,
        opening: &[Id],
        depth: usize,
    ) -> Result<Tree, Error> {
        let (instance, game) = (&position.instance, &position.instance.game);
        let (code, branches) = (*instance.code(guess), game.branches(game.root(), guess));
        if depth >= Tree::MAX_DEPTH {
            let tells_nothing = branches.iter().any(|branch| branch.set == game.secrets());
            let guess = instance.rules.spell(&code);
            return Err(if tells_nothing { Error::NoProgress { guess } } else { Error::TOO_DEEP });
        }
        let mut subtrees = Vec::new();
        for branch in &branches {
            let clue = Clue { guess: code, reply: instance.reply(branch.set[0], guess) };
            let next = Solver {
                instance: instance.at(clue, branch.clone()),
                shared: position.shared.clone(),
            };
            subtrees.push(deeper(|| self.tree(&next, opening, depth + 1))?);
        }
        Ok(instance.join(guess, &branches, subtrees))
    }
}
