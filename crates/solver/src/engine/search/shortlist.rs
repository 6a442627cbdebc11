//! The search of a small position whose limit is tight, so that few guesses are worth a try.
//!
//! It needs no pass. The bags rule out many guesses, the part-size bound most of the others, and the
//! two-ply bound nearly all that are left, each a vector at a time.

use super::context::Search;
use super::state::Node;
use crate::engine::bounds::{Branching, Frame, PartSizeBound, two_ply};
use crate::engine::control::Stopped;
use crate::engine::counters::Event;
use crate::engine::game::Position;
use crate::engine::memo::Bound;
use crate::engine::partition::{Id, Subsets};
use crate::engine::prices::Cost;
use crate::engine::technique::Technique;
use crate::engine::threads::deeper;

/// For a smaller set, a pass is quicker. Set by benchmark.
const SHORTLISTED_FROM: usize = 32;

impl Search<'_> {
    /// The least cost, or `limit` as a bound. `None` if this way does not suit the position.
    pub(super) fn search_shortlist(
        &mut self,
        node: &mut Node,
        limit: Cost,
    ) -> Result<Option<Bound>, Stopped> {
        let (at, size, known) = (node.at, node.at.set.len(), node.bound.cost());
        let applies = size >= SHORTLISTED_FROM
            && self.uses(Technique::Sieve)
            && self.has_two_ply(at)
            && !self.leaves_room(at, known, limit);
        let Some(mut bags) = applies.then(|| self.bags(at)).flatten() else { return Ok(None) };
        let branching = match node.branching {
            Some(branching) => branching,
            None => {
                let candidate = self.candidate_parts(node, size);
                Branching { candidate, any: self.most_parts(at, candidate, candidate + 1)? }
            }
        };
        let frame = self.frame(at, branching);
        let orbits = self.uses(Technique::Orbits).then(|| self.game.orbits(at)).flatten();
        let mut guesses =
            PartSizeBound::below_by_bags(frame, &mut bags, size, limit, orbits.as_ref())?;
        self.count_bags(Event::BagsForShortlist, at, &bags);
        if let Some(mut orbits) = orbits {
            guesses.retain(|&guess| orbits.is_new(guess));
        }
        let mut open = self.below_by_two_ply(frame, at, &guesses, limit)?;
        open.sort_unstable();

        self.meter.count(Event::Searched, size);
        let (mut best, mut parts) = (limit, self.parts(at, branching));
        for (bound, guess) in open {
            if bound.max(known) < best {
                best = deeper(|| self.try_guess(&mut parts, guess, best))?.unwrap_or(best);
            }
        }
        Ok(Some(if best < limit { Bound::Exact(best) } else { Bound::AtLeast(limit) }))
    }

    /// With the two-ply bound, so small a rise takes hardly longer to prove than any rise at all. So
    /// it is better to ask it of a few parts than less of many. Set by benchmark.
    pub(super) fn least_share(&self, at: Position) -> Cost {
        let guesses = 2 + at.set.len().min(Subsets::MAX_SECRETS) as u64 / 40;
        if two_ply::applies(self.game, self.prices, at.depth) {
            self.prices.charge(at.depth, guesses)
        } else {
            0
        }
    }

    pub(super) fn has_two_ply(&self, at: Position) -> bool {
        self.uses_candidate_ply()
            && self.game.backend.has_subsets(at.set)
            && two_ply::applies(self.game, self.prices, at.depth)
    }

    /// Those of `guesses` whose two-ply bound is below `limit`, each after that bound.
    pub(super) fn below_by_two_ply(
        &mut self,
        frame: Frame,
        at: Position,
        guesses: &[Id],
        limit: Cost,
    ) -> Result<Vec<(Cost, Id)>, Stopped> {
        let size = at.set.len();
        self.meter.add(size * (2 + size / 16) * guesses.len().div_ceil(512) + 64);
        let bounds = two_ply::bounds(frame, at.set, guesses, self.control)?;
        let open = bounds.zip(guesses.iter().copied()).filter(|&(bound, _)| bound < limit);
        let open = Vec::from_iter(open);
        self.meter.count_many(Event::ByTwoPly, size, (guesses.len() - open.len()) as u64);
        Ok(open)
    }
}
