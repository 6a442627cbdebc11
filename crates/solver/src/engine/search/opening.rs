//! An opening: guesses that are played whatever the replies are, until the game is over.
//!
//! It acts as one large guess. Its parts are the positions in which it ends.

use std::cmp::Reverse;

use super::context::Search;
use super::evidence::Need;
use super::state::Sum;
use crate::engine::bounds::Branching;
use crate::engine::control::Stopped;
use crate::engine::game::{Branch, Position};
use crate::engine::memo::Bound;
use crate::engine::partition::Id;
use crate::engine::prices::Cost;

/// What the search has shown of an opening.
struct Raised {
    bound: Bound,
    /// For each position in which it ends, its lowest candidate and a lower bound.
    ends: Vec<(Id, Cost)>,
}

impl Search<'_> {
    /// What the opening itself costs, and the positions in which it ends.
    pub fn ends_of(&self, at: Position, opening: &[Id]) -> (Cost, Vec<Branch>) {
        let (mut cost, mut ends) = (0, vec![at.to_branch()]);
        for &guess in opening {
            ends.retain(|end| !self.game.is_over(&end.set));
            let price =
                |end: &Branch| self.prices.charge(end.depth, self.game.weights.sum(&end.set));
            cost = ends.iter().map(price).fold(cost, Cost::saturating_add);
            ends = ends.iter().flat_map(|end| self.game.branches(end.position(), guess)).collect();
        }
        (cost, ends)
    }

    /// As [`solve`](Self::solve), when the game must begin with `opening`.
    pub fn solve_opening(
        &mut self,
        at: Position,
        opening: &[Id],
        limit: Cost,
    ) -> Result<Bound, Stopped> {
        match opening {
            [] => self.solve(at, limit),
            _ => Ok(self.raise_opening(at, opening, limit)?.bound),
        }
    }

    fn raise_opening(
        &mut self,
        at: Position,
        opening: &[Id],
        limit: Cost,
    ) -> Result<Raised, Stopped> {
        self.control.check(at.set.len())?;
        let ((cost, ends), branching) = (self.ends_of(at, opening), Branching::of_game(self.game));
        let (mut sum, mut parts) = (Sum::new(cost, limit), Vec::new());
        for end in &ends {
            let mut part = self.counting_bound(end.position(), branching);
            self.shortcut(&mut part, branching);
            sum.add(part.bound.cost());
            parts.push(part);
        }
        parts.sort_by_cached_key(|part| (part.bound.is_exact(), Reverse(part.at.set.len())));
        let open = parts.partition_point(|part| !part.bound.is_exact());
        let is_below = sum.cost < limit
            && self
                .raise_parts(&mut parts[..open], branching, &mut sum, &mut Vec::new())?
                .is_none();
        Ok(Raised {
            bound: if is_below { Bound::Exact(sum.cost) } else { Bound::AtLeast(limit) },
            ends: parts.iter().map(|part| (part.at.set[0], part.bound.cost())).collect(),
        })
    }

    /// A bound for each part of the opening's first guess, by which the position costs `limit` or
    /// more. `None` if it costs less.
    pub(super) fn needs_of_opening(
        &mut self,
        at: Position,
        opening: &[Id],
        limit: Cost,
    ) -> Result<Option<Vec<Need>>, Stopped> {
        let Raised { bound: Bound::AtLeast(_), ends } = self.raise_opening(at, opening, limit)?
        else {
            return Ok(None);
        };
        let need = |part: Branch| {
            let own = ends.iter().filter(|(secret, _)| part.set.binary_search(secret).is_ok());
            let rest = self.ends_of(part.position(), &opening[1..]).0;
            let bound = own.map(|&(_, bound)| bound).fold(rest, Cost::saturating_add).min(limit);
            let is_needed = bound > self.counted(part.position());
            is_needed.then_some(Need { guess: opening[0], part, is_subset: false, bound })
        };
        Ok(Some(self.game.branches(at, opening[0]).into_iter().filter_map(need).collect()))
    }
}
