//! Not just the best guess of a position, but the best few.

use super::Search;
use super::prices::{Cost, INFEASIBLE};
use crate::control::Stopped;
use crate::game::{Id, Position};
use crate::kernel::Splitter;
use crate::symmetry::unlike;

impl Search<'_> {
    /// The guesses that may cost less than `limit`, the most promising first: one of each orbit,
    /// and none from the orbits of `known`.
    pub fn guesses_besides(
        &mut self,
        at: Position,
        known: &[Id],
        limit: Cost,
    ) -> Result<Vec<Id>, Stopped> {
        let mut is_new = unlike(self.game, at, known);
        Ok(self.options(at, limit)?.into_iter().flatten().filter(|&guess| is_new(guess)).collect())
    }

    /// The `wanted` cheapest guesses with their costs, one of each orbit, and none from the orbits
    /// of `known`. Only guesses that keep the cap count.
    pub fn cheapest(
        &mut self,
        at: Position,
        known: &[Id],
        wanted: usize,
    ) -> Result<Vec<(Cost, Id)>, Stopped> {
        let mut best: Vec<(Cost, Id)> = Vec::new();
        let Some(mut options) = self.options(at, INFEASIBLE)? else { return Ok(best) };
        let (mut limit, branching) = (INFEASIBLE, options.branching());
        let mut is_new = unlike(self.game, at, known);
        let mut splitter = Splitter::new(&self.game.deck, at.set);
        while let Some(guess) = options.find(|&guess| is_new(guess)) {
            if let Some(cost) = self.try_guess(at, &mut splitter, guess, branching, limit)? {
                best.insert(best.partition_point(|&(other, _)| other <= cost), (cost, guess));
                best.truncate(wanted);
                if let Some(&(last, _)) = best.get(wanted - 1) {
                    limit = last;
                    options.tighten(limit);
                }
            }
        }
        Ok(best)
    }
}
