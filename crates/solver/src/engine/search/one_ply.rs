//! Three ways to look one guess ahead: a whole pass, which serves any game, and two that look at
//! far fewer guesses where they apply.

use std::borrow::Cow;

use super::context::Search;
use super::state::Node;
use crate::engine::bounds::{
    Branching, BySize, GuessBounds, Load, PartSizeBound, needs_sizes, shortcuts,
};
use crate::engine::control::Stopped;
use crate::engine::counters::Event;
use crate::engine::game::Position;
use crate::engine::memo::Bound;
use crate::engine::partition::{ByBags, Id, Mask};
use crate::engine::prices::{Cost, INFEASIBLE};
use crate::engine::technique::Technique;

/// With more blocks of bags than this, symmetry rules out guesses sooner than the bags' sizes do.
const MAX_BAG_BLOCKS: usize = 4;

/// What one pass over all guesses shows.
#[expect(clippy::large_enum_variant, reason = "it is matched at once, on the hottest path")]
pub(super) enum OnePly<'a> {
    /// This guess separates the candidates, and no guess costs less.
    Separated(Id),
    /// No guess costs less than this, which reaches the limit.
    Hopeless(Cost),
    /// There are guesses to try.
    Open(GuessBounds<'a>),
}

impl<'a> Search<'a> {
    /// Bounds every guess by its number of parts, and in a large set by their sizes too. There are
    /// at least two candidates.
    ///
    /// A caller who gives the bound `known` wants only the cost and one best guess. The pass may then
    /// leave out symmetric guesses, and ends at a separating guess that attains that bound. If
    /// `among` is given, all other guesses break the cap.
    pub(super) fn one_ply<'b>(
        &mut self,
        at: Position<'b>,
        known: Option<Cost>,
        limit: Cost,
        among: Option<Mask>,
    ) -> Result<OnePly<'b>, Stopped>
    where
        'a: 'b,
    {
        let Self { game, prices, control, .. } = *self;
        if among.as_ref().is_some_and(Mask::is_empty) {
            self.meter.count(Event::ByHardSets, at.set.len());
            return Ok(OnePly::Hopeless(INFEASIBLE));
        }
        // The branching of only some guesses would not hold for the parts.
        let most = game.backend.most_parts().min(at.set.len());
        let branching = among.is_some().then_some(Branching { candidate: most, any: most });
        let mut guesses = among.map_or_else(|| game.guesses(at), Cow::Owned);
        let seeks_orbits =
            known.is_some() && self.uses(Technique::Orbits) && game.orbits_pay(at.set);
        let orbits = seeks_orbits.then(|| game.orbits(at));
        orbits.iter().flatten().for_each(|orbits| orbits.drop_swapped(guesses.to_mut()));

        let until_separated = self.uses(Technique::Shortcuts)
            && known.is_some_and(|known| shortcuts::separated(game, prices, at) <= known);
        self.count_pass(Event::PartsPass, at, &guesses);
        let counts = game.backend.count_parts(at.set, &guesses, until_separated, control)?;
        if let Some(guess) = counts.found {
            return Ok(OnePly::Separated(guess));
        }
        let frame =
            self.frame(at, branching.unwrap_or_else(|| Branching::of_counts(&counts, &guesses)));
        let mut bounds = GuessBounds::by_parts(
            frame,
            at,
            guesses.into_owned(),
            counts,
            self.uses(Technique::Counting),
        );
        bounds.orbits = orbits;
        if bounds.floor < limit {
            bounds.tighten(limit);
            if self.uses(Technique::Sieve) && bounds.needs_sizes() && branching.is_none() {
                self.count_pass(Event::SizesPass, at, &bounds.open);
                bounds.add_sizes(limit, control)?;
            }
        }
        Ok(if bounds.floor < limit { OnePly::Open(bounds) } else { OnePly::Hopeless(bounds.floor) })
    }

    /// Whether [`candidate_ply`](Self::candidate_ply) applies, and says as much as a pass would.
    pub(super) fn is_small(&self, at: Position, branching: Branching) -> bool {
        self.uses_candidate_ply()
            && self.game.backend.has_subsets(at.set)
            && self.game.allows_any_guess()
            && !needs_sizes(self.frame(at, branching), at.set.len())
    }

    /// Counts the parts that the candidates make, and then those of just the other guesses that
    /// could do better.
    pub(super) fn candidate_ply(
        &mut self,
        node: &mut Node,
        branching: Branching,
        limit: Cost,
    ) -> Result<(), Stopped> {
        let (set, frame) = (node.at.set, self.frame(node.at, branching));
        let by_size = self.candidates_alone(node, branching);
        let parts = self.candidate_parts(node, by_size.enough);
        node.has_one_ply = true;
        let to_beat = (!node.bound.settles(limit)).then(|| by_size.parts_to_beat(frame, parts));
        let Some(to_beat) = to_beat.flatten() else { return Ok(()) };

        // No more is asked of the other guesses than it takes to reach the limit.
        let reaches = |most: &usize| by_size.with_all(frame, parts, *most).cost() >= limit;
        let at_least =
            (to_beat..set.len()).take_while(reaches).last().map_or(to_beat, |most| most + 1);
        let most = self.most_parts(node.at, parts, at_least)?;
        node.bound = node.bound.and(by_size.with_all(frame, parts, most.max(2)));
        let separated = shortcuts::separated(self.game, self.prices, node.at);
        if most == set.len() && separated == node.bound.cost() && separated < INFEASIBLE {
            node.bound = Bound::Exact(separated);
        }
        Ok(())
    }

    /// The least part-size bound of any guess, or `limit` if that is less. `None` unless the bags
    /// give that sooner than a pass.
    pub(super) fn one_ply_by_bags(
        &mut self,
        node: &mut Node,
        mut branching: Branching,
        limit: Cost,
    ) -> Result<Option<Cost>, Stopped> {
        let (at, size) = (node.at, node.at.set.len());
        let applies = self.uses(Technique::Sieve)
            && self.uses_candidate_ply()
            && self.game.backend.has_subsets(at.set)
            && needs_sizes(self.frame(at, branching), size);
        let bags = applies.then(|| self.bags(at)).flatten();
        let Some(mut bags) = bags.filter(|bags| bags.bag_blocks() <= MAX_BAG_BLOCKS) else {
            return Ok(None);
        };
        // The set's own branching is often much less than that of the position before it.
        branching.candidate =
            self.candidate_parts(node, branching.candidate).min(branching.candidate);
        if branching.candidate + 1 < branching.any {
            branching.any = self
                .most_parts(at, branching.candidate, branching.candidate + 2)?
                .min(branching.any);
        }
        node.branching = Some(branching);
        let frame = self.frame(at, branching);
        let floor = match Load::even(size).bound(frame) {
            counted if counted >= limit => counted,
            _ => PartSizeBound::least_by_bags(frame, &mut bags, size, limit)?,
        };
        self.count_bags(Event::BagsForSizes, at, &bags);
        Ok(Some(floor))
    }

    /// The first half of [`candidate_ply`](Self::candidate_ply), which tries no other guess.
    pub(super) fn candidates_alone(&mut self, node: &mut Node, branching: Branching) -> BySize {
        let frame = self.frame(node.at, branching);
        let by_size = BySize::new(frame, node.at.set.len());
        let parts = self.candidate_parts(node, by_size.enough);
        node.bound = node.bound.and(by_size.with_candidates(frame, parts));
        by_size
    }

    /// The most parts that a candidate makes. The count may stop at `enough`, which none exceeds.
    pub(super) fn candidate_parts(&mut self, node: &mut Node, enough: usize) -> usize {
        let set = node.at.set;
        *node.candidate_parts.get_or_insert_with(|| {
            self.meter.add(set.len() + 16);
            self.game.backend.subsets(set).expect("the set is small").most_parts(None, enough)
        })
    }

    /// A number of parts that no guess exceeds, where the best candidate makes `of_candidates`. It
    /// is what the best guess makes, if that is `at_least` or more.
    pub(super) fn most_parts(
        &mut self,
        at: Position,
        of_candidates: usize,
        at_least: usize,
    ) -> Result<usize, Stopped> {
        if let Some(mut bags) = self.bags(at).filter(|_| at_least > of_candidates) {
            let most = bags.most_parts(at_least)?;
            self.count_bags(Event::BagsForParts, at, &bags);
            if let Some(most) = most {
                return Ok(most);
            }
        }
        let backend = &self.game.backend;
        self.count_pass(Event::PartsPass, at, backend.all());
        let counts = backend.count_parts(at.set, backend.all(), true, self.control)?;
        Ok(counts.found.map_or_else(|| counts.most(backend.all()), |_| at.set.len()))
    }

    /// The guesses by their bags, if every guess may be played.
    pub(super) fn bags<'b>(&self, at: Position<'b>) -> Option<ByBags<'b>>
    where
        'a: 'b,
    {
        let applies = self.uses(Technique::Bags) && self.game.allows_any_guess();
        applies.then(|| self.game.backend.by_bags(at.set, self.control))?
    }

    pub(super) fn count_bags(&mut self, event: Event, at: Position, bags: &ByBags) {
        self.meter.count(event, at.set.len());
        self.meter.count_many(Event::BagsBlock, at.set.len(), bags.blocks as u64);
        self.meter.add(at.set.len() * (bags.bag_blocks() + bags.blocks) + 32);
        self.meter.add_position();
    }
}
