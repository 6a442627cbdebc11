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
mod part_counter;
mod proof;
mod separating;
mod set;
mod twins;

use numball_core::{Code, Guesses};

use self::classes::Found;
use self::driver::Driver;
use self::local::greedy;
use self::part_counter::PartCounter;

pub use self::set::{StaticBound, StaticSet};
use crate::anytime::Root;
use crate::error::{Error, QuestionError};
use crate::monitor::Monitor;
use crate::solver::Solver;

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
    /// let set = solver.static_fewest( &())?;
    /// assert_eq!((set.guesses.len(), set.classes, set.status()), (4, 120, Status::Optimal));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When the guess rule lets replies forbid guesses, or a large game is stopped before it has a
    /// set.
    pub fn static_fewest(&self, monitor: &dyn Monitor) -> Result<StaticSet, Error> {
        self.drive(usize::MAX, monitor, &|driver| {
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
    pub fn static_of_size(&self, size: usize, monitor: &dyn Monitor) -> Result<StaticSet, Error> {
        let backend = &self.instance.game.backend;
        let size = size.min(backend.guesses());
        self.drive(size, monitor, &|driver| {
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
    /// When one is no guess of the game, or the guess rule lets replies forbid guesses; and when
    /// a large game is stopped.
    pub fn static_score(
        &self,
        guesses: &[Code],
        monitor: &dyn Monitor,
    ) -> Result<StaticSet, Error> {
        self.check_static()?;
        let ids = guesses.iter().map(|guess| self.instance.legal_guess(guess));
        let ids = ids.collect::<Result<Vec<_>, _>>()?;
        Ok(self
            .shared
            .threads
            .run(monitor, |_, control| StaticSet::score(&self.instance, &ids, control))?)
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
        monitor: &dyn Monitor,
        search: &(dyn Fn(Driver) -> (Found, StaticBound) + Sync),
    ) -> Result<StaticSet, Error> {
        self.check_static()?;
        self.with_root(&[], monitor, |Root { context, supervisor, .. }| {
            let first = greedy(size, &mut PartCounter::new(context.game, context.control))?;
            let (mut found, bound) =
                search(Driver::new(context, supervisor, self.shared.spare_memory, first));
            // The set is scored again, without the back end.
            found.guesses.sort_unstable();
            let set = StaticSet::score(&self.instance, &found.guesses, context.control)?;
            if set.classes != found.classes {
                let (claimed, made) = (found.classes, set.classes);
                return Err(Error::Unsound(format!(
                    "its guesses make {made} classes, not {claimed}"
                )));
            }
            Ok(StaticSet { bound: Some(bound), ..set })
        })
    }
}
