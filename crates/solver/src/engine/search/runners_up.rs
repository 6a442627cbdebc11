//! Not just the best guess of a position, but the best few.

use super::context::Search;
use super::one_ply::OnePly;
use super::queue::Queue;
use crate::engine::control::Stopped;
use crate::engine::game::Position;
use crate::engine::partition::Id;
use crate::engine::prices::{Cost, INFEASIBLE};

impl<'a> Search<'a> {
    /// Every guess that may cost less than `limit`, in order. `None` when there is none.
    pub fn guesses<'b>(
        &mut self,
        at: Position<'b>,
        limit: Cost,
    ) -> Result<Option<Queue<'b>>, Stopped>
    where
        'a: 'b,
    {
        let OnePly::Open(bounds) = self.one_ply(at, None, limit, None)? else { return Ok(None) };
        self.queue(bounds, limit).map(Some)
    }

    /// The guesses that may cost less than `limit`, the most promising first: one of each orbit,
    /// and none from the orbits of `known`.
    pub fn guesses_besides(
        &mut self,
        at: Position,
        known: &[Id],
        limit: Cost,
    ) -> Result<Vec<Id>, Stopped> {
        let mut is_new = self.game.unlike(at, known);
        Ok(self.guesses(at, limit)?.into_iter().flatten().filter(|&guess| is_new(guess)).collect())
    }

    /// As [`guesses_besides`](Self::guesses_besides), but far quicker in a symmetric position. It
    /// may pick other guesses of their orbits.
    pub fn distinct_guesses(
        &mut self,
        at: Position,
        known: &[Id],
        limit: Cost,
    ) -> Result<Vec<Id>, Stopped> {
        let queue = match self.one_ply(at, Some(0), limit, None)? {
            OnePly::Open(bounds) => self.queue(bounds, limit)?,
            OnePly::Hopeless(_) => return Ok(Vec::new()),
            OnePly::Separated(_) => return self.guesses_besides(at, known, limit),
        };
        let mut is_new = self.game.unlike(at, known);
        Ok(queue.filter(|&guess| is_new(guess)).collect())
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
        let Some(mut queue) = self.guesses(at, INFEASIBLE)? else { return Ok(best) };
        let mut is_new = self.game.unlike(at, known);
        let mut parts = self.parts(at, queue.branching());
        while let Some(guess) = queue.find(|&guess| is_new(guess)) {
            if let Some(cost) = self.try_guess(&mut parts, guess, queue.limit())? {
                best.insert(best.partition_point(|&(other, _)| other <= cost), (cost, guess));
                best.truncate(wanted);
                if let Some(&(last, _)) = best.get(wanted - 1) {
                    queue.lower_limit(last);
                }
            }
        }
        Ok(best)
    }
}
