//! The setter who has no secret, and picks each reply to make the game long.

use std::cmp::Reverse;

use numball_core::{Clue, Code, Objective, Reply};

use super::opponent::Opponent;
use crate::error::Error;
use crate::monitor::Monitor;
use crate::question::Question;

impl Opponent {
    /// The reply to `guess` after which the best play takes longest, if that is
    /// [quick](crate::Solver::is_quick) to find. Otherwise, and among equals, the reply that leaves
    /// the most candidates. Some secret always fits it, and it is a hit only if nothing else fits.
    /// In a game that is not plain, it goes only by the candidates and the lies that they have left.
    ///
    /// ```
    /// use numball_core::{Clue, Preset, Rules};
    /// use numball_solver::{Opponent, Resources};
    ///
    /// // Against the adversary, the best guesser needs the game's whole worst case.
    /// let mut opponent = Opponent::new(&Rules::from(Preset::Baseball), &Resources::default());
    /// let mut clues = Vec::new();
    /// while let Some((guess, _)) = opponent.best_guess(&clues, None, &())? {
    ///     let reply = opponent.hardest_reply(&clues, guess, &())?;
    ///     clues.push(Clue { guess, reply });
    /// }
    /// assert_eq!(clues.len(), 6);
    /// # Ok::<(), numball_solver::Error>(())
    /// ```
    ///
    /// # Errors
    /// When no secret fits `clues` or a formula fails, and those of
    /// [`Solver::solve`](crate::Solver::solve).
    pub fn hardest_reply(
        &mut self,
        clues: &[Clue],
        guess: Code,
        monitor: &dyn Monitor,
    ) -> Result<Reply, Error> {
        if self.is_general() {
            return self.hardest_general_reply(clues, &guess, monitor);
        }
        let mut parts = Vec::from_iter(self.replies(clues, &guess, monitor)?);
        if parts.is_empty() {
            return Err(Error::NoCandidates);
        }
        parts.retain(|&(reply, _)| reply != Reply::Hit);
        parts.sort_by_cached_key(|&(_, size)| Reverse(size));
        let (mut hardest, mut longest) = (parts.first().map_or(Reply::Hit, |part| part.0), 0);
        let question = Question { objective: Objective::Depth, ..Question::default() };
        for (rank, &(reply, size)) in parts.iter().enumerate() {
            // A part takes no more guesses than it has candidates, and the later parts are smaller.
            if size <= u64::from(longest) {
                break;
            }
            // If the largest part is quick to solve, so are the others.
            let solver = match self.look_ahead(clues, Clue { guess, reply }, monitor) {
                Err(error @ Error::Formula(_)) => return Err(error),
                // Without a search, the size of the part decides.
                outcome => outcome.ok(),
            };
            let Some(solver) = solver.filter(|solver| rank > 0 || solver.is_quick()) else {
                break;
            };
            let length = solver.solve(&question, monitor)?.summary.worst.unwrap_or(0);
            if monitor.must_end() {
                break;
            }
            if length > longest {
                (hardest, longest) = (reply, length);
            }
        }
        Ok(hardest)
    }
}
