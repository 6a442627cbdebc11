//! The computer's side of a game that is played turn by turn.

use std::collections::BTreeMap;

use fastrand::Rng;
use numball_core::{Clue, Code, Reply, Rules, Stop};

use super::review::{Move, Review};
use crate::GeneralSolver;
use crate::error::Error;
use crate::host::{heeding, scan};
use crate::monitor::Monitor;
use crate::question::{Question, Resources, Strategy};
use crate::solver::Solver;

/// A formula with at most so many pairs of a secret and a guess is worked out for all of them, even
/// in the middle of a game, so that the table serves after an undo too. That takes seconds.
const MAX_PAIRS_AHEAD: u128 = 20_000_000;

/// Plays either side of a game, turn by turn: it guesses, draws a secret, or
/// [replies as an adversary](Self::hardest_reply).
///
/// Each call takes all the clues so far, so the caller is free to undo or change a turn. The work
/// of earlier turns is kept, and with it a formula's table of replies.
///
/// ```
/// use numball_core::{Clue, Preset, Rules};
/// use numball_solver::{Opponent, Resources};
///
/// let rules = Rules::from(Preset::Baseball);
/// let mut opponent = Opponent::new(&rules, &Resources::default());
/// let (secret, mut clues) = (opponent.draw_secrets(7, &())?[0], Vec::new());
/// while let Some((guess, _)) = opponent.best_guess(&clues, None, &())? {
///     clues.push(Clue { guess, reply: rules.score(&secret, &guess)? });
/// }
/// assert_eq!(clues.last().unwrap().guess, secret);
/// assert!(clues.len() <= 6);
/// # Ok::<(), numball_solver::Error>(())
/// ```
pub struct Opponent {
    pub(crate) rules: Rules,
    pub(crate) resources: Resources,
    /// How many replies of the game may be false.
    pub(crate) lies: usize,
    /// The position that was prepared. Later ones follow from it, and share its tables.
    origin: Option<Solver>,
    /// The position that was last asked for.
    latest: Option<Solver>,
    /// In place of those two, for a game that is not plain.
    pub(crate) general: Option<GeneralSolver>,
}

impl Opponent {
    /// Prepares nothing yet, so a game that is too large to search can still be begun.
    pub fn new(rules: &Rules, resources: &Resources) -> Self {
        Self {
            rules: rules.clone(),
            resources: resources.clone(),
            lies: 0,
            origin: None,
            latest: None,
            general: None,
        }
    }

    /// Draws a secret for each board, in proportion to its weight, or evenly if all weigh 0. A seed gives
    /// the same secrets on every machine. The time taken grows with the number of secrets.
    ///
    /// # Errors
    /// When the monitor stops the work in a large game.
    pub fn draw_secrets(&self, seed: u64, monitor: &dyn Monitor) -> Result<Vec<Code>, Error> {
        let (rules, mut random) = (&self.rules, Rng::with_seed(seed));
        self.scan(monitor, |stop| {
            let mut total = 0;
            for secret in heeding(stop, rules.secrets().take_while(|_| rules.is_weighted())) {
                total += rules.weight(&secret?);
            }
            let draw = |_| match total {
                0 => draw_evenly(rules, &mut random, stop),
                _ => secret_at(rules, random.u64(..total), &|secret| rules.weight(secret), stop),
            };
            (0..rules.boards()).map(draw).collect()
        })
    }

    /// Runs work that goes through all secrets.
    pub(crate) fn scan<T: Send>(
        &self,
        monitor: &dyn Monitor,
        job: impl FnOnce(Stop) -> T + Send,
    ) -> T {
        scan(monitor, &self.rules, self.rules.secret_count(), job)
    }

    /// The guess to play after `clues`, and the strategy that chose it: the one given, or else the
    /// [default](Solver::default_strategy). `None` when the game is over, or the monitor stopped
    /// the work before it had a guess.
    ///
    /// # Errors
    /// Those of [`Solver::new`] and [`Solver::rank`].
    pub fn best_guess(
        &mut self,
        clues: &[Clue],
        strategy: Option<Strategy>,
        monitor: &dyn Monitor,
    ) -> Result<Option<(Code, Strategy)>, Error> {
        if self.is_general() {
            return Ok(
                Error::unless_stopped(self.general_guess(clues, strategy, monitor))?.flatten()
            );
        }
        let Some(solver) = Error::unless_stopped(self.position(clues, monitor))? else {
            return Ok(None);
        };
        let strategy = strategy.unwrap_or_else(|| solver.default_strategy());
        let ranking = solver.rank(&Question { strategy, ..Question::default() }, 1, monitor)?;
        Ok(ranking.guesses.first().map(|best| (best.split.guess, strategy)))
    }

    /// Each reply that `guess` can get after `clues`, and how many candidates it leaves. Unlike
    /// [`Solver::split`], this ignores weights and needs no memory. With several boards, give the
    /// clues of [one](Rules::on_each_board).
    ///
    /// # Errors
    /// When the formula fails, or the monitor stops the work.
    pub fn replies(
        &self,
        clues: &[Clue],
        guess: &Code,
        monitor: &dyn Monitor,
    ) -> Result<BTreeMap<Reply, u64>, Error> {
        let mut parts = BTreeMap::new();
        if self.is_general() {
            for (reply, counts) in self.outcomes(clues, guess, monitor)? {
                parts.insert(reply, counts.iter().sum());
            }
            return Ok(parts);
        }
        self.scan(monitor, |stop| {
            for secret in heeding(stop, self.rules.each_candidate(clues, 0, stop)) {
                *parts.entry(self.rules.score(&secret??, guess)?).or_default() += 1;
            }
            Ok(parts)
        })
    }

    /// Judges the guesses of a game as [`Review::moves`] does, with the tables that are there.
    ///
    /// # Errors
    /// Those of [`Review::moves`].
    pub fn review(self, clues: &[Clue], monitor: &dyn Monitor) -> Result<Vec<Move>, Error> {
        drop(self.latest);
        let start = self.origin.filter(|origin| origin.clues().is_empty());
        let review = Review { resources: self.resources, ..Review::default() };
        review.moves_from(start, &self.rules, clues, monitor)
    }

    /// The position after `clues`, moved on from an earlier one if that lies on the way.
    fn position(&mut self, clues: &[Clue], monitor: &dyn Monitor) -> Result<Solver, Error> {
        let mut known = self.latest.iter().chain(&self.origin);
        let from = match known.find(|own| clues.starts_with(own.clues())) {
            Some(from) => from.clone(),
            None => self.prepare(clues, monitor)?,
        };
        let further = &clues[from.clues().len()..];
        let solver = further.iter().try_fold(from, |own, &clue| own.after(clue))?;
        Ok(self.latest.insert(solver).clone())
    }

    /// Prepares the position after `clues`, or one on the way to it.
    fn prepare(&mut self, clues: &[Clue], monitor: &dyn Monitor) -> Result<Solver, Error> {
        // The old tables are freed first, since the new ones may take all the memory.
        (self.origin, self.latest) = (None, None);
        let rules = &self.rules;
        let pairs = rules.secret_count().saturating_mul(rules.guess_count());
        let is_whole = rules.built_in_feedback().is_none() && pairs <= MAX_PAIRS_AHEAD;
        let prepare = |clues| Solver::prepare(rules, clues, &self.resources, monitor);
        let solver = match is_whole.then(|| prepare(&[])) {
            Some(Err(error)) if error.is_too_large() => prepare(clues),
            Some(whole) => whole,
            None => prepare(clues),
        }?;
        Ok(self.origin.insert(solver).clone())
    }

    /// The position one clue beyond `clues`, which the game may or may not come to.
    pub(super) fn look_ahead(
        &mut self,
        clues: &[Clue],
        next: Clue,
        monitor: &dyn Monitor,
    ) -> Result<Solver, Error> {
        match self.position(clues, monitor) {
            // One more clue may make the game small enough.
            Err(error) if error.is_too_large() => {
                self.position(&[clues, &[next]].concat(), monitor)
            }
            prepared => prepared?.after(next),
        }
    }
}

/// Any secret, each as likely as the others.
pub(super) fn draw_evenly(rules: &Rules, random: &mut Rng, stop: Stop) -> Result<Code, Error> {
    // Draws of `u64` are the same on every machine, and those of `usize` are not.
    let count = u64::try_from(rules.secret_count()).unwrap_or(u64::MAX);
    secret_at(rules, random.u64(..count), &|_| 1, stop)
}

/// The secret at this point, when all are laid end to end and each is as long as it weighs.
fn secret_at(
    rules: &Rules,
    mut point: u64,
    weight: &dyn Fn(&Code) -> u64,
    stop: Stop,
) -> Result<Code, Error> {
    for secret in heeding(stop, rules.secrets()) {
        let secret = secret?;
        let Some(rest) = point.checked_sub(weight(&secret)) else { return Ok(secret) };
        point = rest;
    }
    unreachable!("the point was drawn from the secrets")
}
