//! One guess against a limit. The bounds of all its parts rise together, by the cheapest means
//! first, so that most guesses fail before any large part is solved.

use std::cmp::Reverse;

use super::counting::Branching;
use super::prices::Cost;
use super::{Bound, Node, Search, Technique};
use crate::control::Stopped;
use crate::game::{Id, Position};
use crate::kernel::{Mask, Splitter};

/// The sum of the parts' bounds, as it nears the limit.
struct Sum {
    cost: Cost,
    limit: Cost,
}

impl Sum {
    /// Lets `step` raise the bound of each part that is not exact, and says whether the sum stays
    /// below the limit. The step is told the bound at which its part alone would reach it.
    #[inline]
    fn raise_all<'a: 'b, 'b>(
        &mut self,
        parts: impl IntoIterator<Item = &'b mut Node<'a>>,
        mut step: impl FnMut(&mut Node<'a>, Cost) -> Result<(), Stopped>,
    ) -> Result<bool, Stopped> {
        for part in parts.into_iter().filter(|part| !part.bound.is_exact()) {
            let others = self.cost - part.bound.cost();
            step(part, self.limit - others)?;
            self.cost = others.saturating_add(part.bound.cost());
            if self.cost >= self.limit {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Search<'_> {
    /// As [`solve`](Self::solve), when the first guess is given.
    pub fn solve_guess(&mut self, at: Position, guess: Id, limit: Cost) -> Result<Bound, Stopped> {
        let mut splitter = Splitter::new(&self.game.deck, at.set);
        let found =
            self.try_guess(at, &mut splitter, guess, Branching::of_rules(self.game), limit)?;
        Ok(found.map_or(Bound::AtLeast(limit), Bound::Exact))
    }

    /// The least cost after `guess`, if it is below `limit`.
    pub(super) fn try_guess(
        &mut self,
        at: Position,
        splitter: &mut Splitter,
        guess: Id,
        branching: Branching,
        limit: Cost,
    ) -> Result<Option<Cost>, Stopped> {
        self.control.check()?;
        self.meter.add(at.set.len());
        let (game, depth) = (self.game, at.depth + 1);
        let mut sum = Sum { cost: self.prices.charge(at.depth, game.weight_of(at.set)), limit };
        let mut parts = Vec::with_capacity(splitter.split(guess).len());
        for set in splitter.parts() {
            let part = self.node(Position { set, depth, allowed: None }, branching);
            sum.cost = sum.cost.saturating_add(part.bound.cost());
            if !part.bound.is_exact() {
                parts.push(part);
            }
        }
        let shortcut = |part: &mut Node, _| {
            self.shortcut(part, branching);
            Ok(())
        };
        if sum.cost >= limit || !sum.raise_all(&mut parts, shortcut)? {
            return Ok(None);
        }

        // The shortcuts play only candidates, so it is now that hard mode's guesses matter.
        parts.retain(|part| !part.bound.is_exact());
        parts.sort_unstable_by_key(|part| Reverse(part.at.set.len()));
        let allowed = parts.iter().map_while(|part| game.allowed_after(at, guess, part.at.set));
        let allowed: Vec<Mask> = allowed.collect();
        parts.iter_mut().zip(&allowed).for_each(|(part, mask)| part.at.allowed = Some(mask));

        let look_up = |part: &mut Node, _| {
            self.look_up(part);
            Ok(())
        };
        let holds = sum.raise_all(&mut parts, look_up)?
            && sum.raise_all(&mut parts, |part, limit| {
                let is_due = self.uses(Technique::Glance) && !part.is_surveyed;
                if is_due { self.glance(part, limit) } else { Ok(()) }
            })?
            && self.share_out(&mut parts, &mut sum)?;
        Ok(holds.then_some(sum.cost))
    }

    /// Proving a bound gets steeply harder as it nears the true cost. So each part, from the
    /// smallest, is asked only for its share of the slack, and leaves what it cannot give to the
    /// larger ones. Each round refutes the guess or makes a part exact.
    fn share_out(&mut self, parts: &mut [Node], sum: &mut Sum) -> Result<bool, Stopped> {
        loop {
            let open = parts.iter().filter(|part| !part.bound.is_exact());
            let mut secrets: usize = open.map(|part| part.at.set.len()).sum();
            if secrets == 0 {
                return Ok(true);
            }
            let holds = sum.raise_all(parts.iter_mut().rev(), |part, mut limit| {
                let (own, size) = (part.bound.cost(), part.at.set.len());
                if self.uses(Technique::Shares) {
                    let slack = u128::from(limit - own);
                    limit = own + (slack * size as u128).div_ceil(secrets as u128) as Cost;
                }
                secrets -= size;
                self.raise(part, limit)
            })?;
            if !holds {
                return Ok(false);
            }
        }
    }
}
