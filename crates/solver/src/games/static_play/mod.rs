//! Static play: all guesses are chosen before any reply is seen.
//!
//! The `driver` gives turns to a `local` search, which finds good sets, and to the `proof`, which
//! goes through all sets that could be better. `separating` and `most_classes` are the proof's steps
//! for the two questions, and `twins` is its use of symmetry.

mod classes;
mod driver;
mod local;
mod most_classes;
mod node;
mod proof;
mod scout;
mod separating;
mod set;
mod twins;

use std::time::Duration;

use numball_core::{Code, Guesses};

use self::classes::Found;
use self::driver::Driver;
use self::local::greedy;
use self::scout::Scout;
use self::set::GoesOn;
pub use self::set::{StaticBound, StaticSet};
use crate::anytime::Root;
use crate::error::{Error, QuestionError};
use crate::monitor::Monitor;
use crate::question::Question;
use crate::solver::Solver;

/// A set of so many guesses is about as much work as a tree.
const USUAL_SIZE: usize = 64;

impl Solver {
    /// The fewest guesses, all chosen in advance, whose replies tell all candidates apart. A last
    /// guess to hit the secret is not counted. When it is stopped, it gives the best set so far.
    ///
    /// ```
    /// use numball_core::{RuleSpec, Rules, Status};
    /// use numball_solver::Solver;
    ///
    /// let mut spec = RuleSpec::default();
    /// spec.alphabet = Some("1-6".into());
    /// let solver = Solver::new(&Rules::new(spec)?, &[], &Default::default())?;
    /// let set = solver.static_fewest(None, &())?;
    /// assert_eq!((set.guesses.len(), set.classes, set.status()), (4, 120, Status::Optimal));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When the guess rule lets replies forbid guesses, or a large game is stopped before it has a
    /// set.
    pub fn static_fewest(
        &self,
        time_limit: Option<Duration>,
        monitor: &dyn Monitor,
    ) -> Result<StaticSet, Error> {
        self.drive(usize::MAX, time_limit, monitor, |driver| {
            let (found, least) = driver.fewest();
            (found, StaticBound::Guesses(least))
        })
    }

    /// The `size` guesses that make the most classes, or all guesses if the game has fewer. When it
    /// is stopped, it gives the best set so far.
    ///
    /// # Errors
    /// When the guess rule lets replies forbid guesses, or a large game is stopped before it has a
    /// set.
    pub fn static_of_size(
        &self,
        size: usize,
        time_limit: Option<Duration>,
        monitor: &dyn Monitor,
    ) -> Result<StaticSet, Error> {
        let backend = &self.instance.game.backend;
        let size = size.min(backend.guesses());
        self.drive(size, time_limit, monitor, |driver| {
            let (mut found, most) = driver.most_classes(size);
            // A smaller set has already separated all candidates, and any guesses will fill it up.
            let taken = backend.mask(found.guesses.iter().copied());
            let others = backend.all().iter().filter(|&guess| !taken.contains(guess));
            found.guesses.extend(others.take(size - taken.count()));
            (found, StaticBound::Classes(most))
        })
    }

    /// The classes that these guesses make.
    ///
    /// # Errors
    /// When one is no guess of the game, or the guess rule lets replies forbid guesses.
    pub fn static_score(&self, guesses: &[Code]) -> Result<StaticSet, Error> {
        self.check_static()?;
        let ids = guesses.iter().map(|guess| self.instance.legal_guess(guess));
        let ids = ids.collect::<Result<Vec<_>, _>>()?;
        self.shared.pool.install(|| StaticSet::score(&self.instance, &ids, &|_| Ok(())))
    }

    fn check_static(&self) -> Result<(), Error> {
        match self.rules().guess_rule() {
            Guesses::Any => Ok(()),
            _ => Err(QuestionError::StaticNeedsAnyGuess.into()),
        }
    }

    fn drive(
        &self,
        size: usize,
        time_limit: Option<Duration>,
        monitor: &dyn Monitor,
        search: impl FnOnce(Driver) -> (Found, StaticBound) + Send,
    ) -> Result<StaticSet, Error> {
        self.check_static()?;
        self.with_root(&Question { time_limit, ..Question::default() }, monitor, |root| {
            let Root { context, supervisor, .. } = root;
            let work = |guesses: usize| self.candidates().saturating_mul(guesses / USUAL_SIZE + 1);
            let goes_on = |guesses| supervisor.check_grace(work(guesses));
            let first = greedy(size, &mut Scout::new(context.game, context.control), &goes_on)?;
            let (found, bound) =
                search(Driver::new(context, supervisor, self.shared.spare_memory, first));
            self.replayed(found, bound, &goes_on)
        })
    }

    /// Scores a search's set again, without the back end.
    fn replayed(
        &self,
        mut found: Found,
        bound: StaticBound,
        goes_on: GoesOn,
    ) -> Result<StaticSet, Error> {
        found.guesses.sort_unstable();
        let set = StaticSet::score(&self.instance, &found.guesses, goes_on)?;
        if set.classes != found.classes {
            let (claimed, made) = (found.classes, set.classes);
            return Err(Error::Unsound(format!("its guesses make {made} classes, not {claimed}")));
        }
        Ok(StaticSet { bound: Some(bound), ..set })
    }
}
