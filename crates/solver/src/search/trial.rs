//! One guess against a limit. The bounds of all its parts rise together, by the cheapest means
//! first, so that most guesses fail before any large part is solved.

use super::counting::{Branching, Load};
use super::prices::Cost;
use super::{Bound, Node, Search, Technique, tune};
use crate::control::Stopped;
use crate::game::{Id, Position};
use crate::kernel::{Mask, Splitter};

/// The sum of the parts' bounds, as it nears the limit.
struct Sum {
    cost: Cost,
    limit: Cost,
}

impl Sum {
    fn slack(&self) -> Cost {
        self.limit - self.cost
    }

    /// Lets `step` raise a part's bound, and says whether the sum is still below the limit.
    #[inline]
    fn raise<'a>(
        &mut self,
        part: &mut Node<'a>,
        step: impl FnOnce(&mut Node<'a>) -> Result<(), Stopped>,
    ) -> Result<bool, Stopped> {
        let before = part.bound.cost();
        step(part)?;
        self.cost = (self.cost - before).saturating_add(part.bound.cost());
        Ok(self.cost < self.limit)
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
        self.meter.add(at.set.len() / 2);
        let (game, depth) = (self.game, at.depth + 1);
        let mut sum = Sum { cost: self.prices.charge(at.depth, game.weight_of(at.set)), limit };
        let sizes = splitter.split(guess);
        if !game.is_weighted() {
            let count =
                |&size: &u32| self.count(&Load::unweighted(size as usize), depth, branching);
            if sizes.iter().map(|size| count(size).cost()).fold(sum.cost, Cost::saturating_add)
                >= limit
            {
                return Ok(None);
            }
        }
        let masks: Vec<Mask>;
        let mut parts = Vec::with_capacity(sizes.len());
        for set in splitter.parts() {
            let part = self.node(Position { set, depth, allowed: None }, branching);
            sum.cost = sum.cost.saturating_add(part.bound.cost());
            if !part.bound.is_exact() {
                parts.push(part);
            }
        }
        if sum.cost >= limit {
            return Ok(None);
        }
        parts.sort_unstable_by_key(|part| part.at.set.len());
        masks = parts.iter().map_while(|part| game.allowed_after(at, guess, part.at.set)).collect();
        parts.iter_mut().zip(&masks).for_each(|(part, mask)| part.at.allowed = Some(mask));

        let holds = self.look_up_all(&mut parts, &mut sum, branching)?
            && self.glance_at_all(&mut parts, &mut sum, branching)?
            && self.share_out(&mut parts, &mut sum)?;
        Ok(holds.then_some(sum.cost))
    }

    fn look_up_all(
        &mut self,
        parts: &mut [Node],
        sum: &mut Sum,
        branching: Branching,
    ) -> Result<bool, Stopped> {
        for part in parts.iter_mut().rev() {
            let look_up = |part: &mut Node| {
                self.look_up(part, branching);
                Ok(())
            };
            if !sum.raise(part, look_up)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn glance_at_all(
        &mut self,
        parts: &mut [Node],
        sum: &mut Sum,
        branching: Branching,
    ) -> Result<bool, Stopped> {
        if !self.uses(Technique::Glance) {
            return Ok(true);
        }
        for part in
            parts.iter_mut().rev().filter(|part| !part.is_surveyed && !part.bound.is_exact())
        {
            let limit = part.bound.cost() + sum.slack();
            let is_tiny = part.at.set.len() * 4 <= tune(9, 2) * branching.width();
            let glance = |part: &mut Node| {
                if is_tiny { self.raise(part, limit) } else { self.glance(part, limit) }
            };
            if !sum.raise(part, glance)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Proving a bound gets steeply harder as it nears the true cost. So each part, from the
    /// smallest, is asked only for its share of the slack, and leaves what it cannot give to the
    /// larger ones. Each round refutes the guess or makes a part exact.
    fn share_out(&mut self, parts: &mut [Node], sum: &mut Sum) -> Result<bool, Stopped> {
        let stake = |part: &Node| (part.at.set.len() as f64).powf(tune(10, 4) as f64 / 4.0);
        loop {
            let open = parts.iter().filter(|part| !part.bound.is_exact());
            let mut stakes: f64 = open.map(stake).sum();
            if stakes == 0.0 {
                return Ok(true);
            }
            for part in parts.iter_mut().filter(|part| !part.bound.is_exact()) {
                let share = match self.uses(Technique::Shares) {
                    true => ((sum.slack() as f64 * stake(part) / stakes * tune(11, 8) as f64 / 8.0)
                        .ceil() as u64)
                        .clamp(1, sum.slack()),
                    false => sum.slack(),
                };
                stakes -= stake(part);
                let limit = part.bound.cost() + share;
                if !sum.raise(part, |part| self.raise(part, limit))? {
                    return Ok(false);
                }
            }
        }
    }
}
