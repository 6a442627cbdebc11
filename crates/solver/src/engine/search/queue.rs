//! The guesses of one position that may still beat a limit, the most promising first.
//!
//! The order depends on the position alone, so "the first guess that attains the cost" is the same
//! guess in every run.

use super::context::Search;
use crate::engine::bounds::{Branching, GuessBounds};
use crate::engine::control::{Meter, Stopped};
use crate::engine::counters::Event;
use crate::engine::game::Position;
use crate::engine::partition::{Id, Mask, Numbers, Penalty};
use crate::engine::prices::Cost;
use crate::engine::symmetry::Orbits;
use crate::engine::technique::Technique;

// Thresholds that only move the running time, set by benchmark.

/// A smaller set ends before its symmetries pay.
const ORBITS_FROM: usize = 8;

/// From this many times the most parts that a guess makes, a set's guesses are sorted by entropy.
const SORTED_FROM: usize = 2;

/// Fewer guesses are tried sooner than they are sorted.
const WORTH_SORTING: usize = 24;

/// After so many guesses, the others of a set of at least this size meet the two-ply bound.
const THINNED_AFTER: usize = 5;
const THINNED_FROM: usize = 16;

/// In percent of one guess for every candidate: so far above the one-ply bound, a limit is mostly
/// beaten.
const WINNING_MARGIN: u64 = 12;

pub(crate) struct Queue<'a> {
    /// Its open guesses are those that have not been handed out.
    bounds: GuessBounds<'a>,
    /// The cost to beat.
    limit: Cost,
    /// For large sets, an estimate of each guess's cost.
    estimates: Option<Numbers>,
    /// Guesses that look equally good, and the next of them to look at.
    tier: Option<(Mask, Id)>,
    handed_out: Vec<Id>,
    orbits: Option<Orbits<'a>>,
    seeks_orbits: bool,
    /// Whether it began with every guess that its bounds leave, and so with whole orbits.
    is_whole: bool,
    /// The guesses that were passed over for a symmetric one, and for leaving a hard part whole.
    symmetric: u64,
    not_splitting: u64,
    /// How many guesses were handed out, and how much of them was left undone at a stop.
    pub(super) given: usize,
    pub(super) unfinished: f64,
}

impl Search<'_> {
    /// The guesses that `bounds` left open under `limit`, in the best order that is known.
    pub(super) fn queue<'b>(
        &mut self,
        bounds: GuessBounds<'b>,
        limit: Cost,
    ) -> Result<Queue<'b>, Stopped> {
        let mut queue = self.unsorted_queue(bounds, limit);
        self.sort(&mut queue)?;
        Ok(queue)
    }

    /// The same, in the order of their numbers of parts.
    pub(super) fn unsorted_queue<'b>(&self, mut bounds: GuessBounds<'b>, limit: Cost) -> Queue<'b> {
        let seeks_orbits = bounds.orbits.is_none()
            && self.uses(Technique::Orbits)
            && bounds.at.set.len() >= ORBITS_FROM;
        let orbits = bounds.orbits.take().flatten().filter(Orbits::has_more_than_swaps);
        Queue {
            bounds,
            limit,
            estimates: None,
            tier: None,
            handed_out: Vec::new(),
            orbits,
            seeks_orbits,
            is_whole: true,
            symmetric: 0,
            not_splitting: 0,
            given: 0,
            unfinished: 0.0,
        }
    }

    /// Whether some guess is likely to beat the limit. If none does, their order makes no difference.
    pub(super) fn expects_a_winner(&self, queue: &Queue) -> bool {
        self.leaves_room(queue.bounds.at, queue.bounds.floor, queue.limit)
    }

    /// Whether `limit` lies so far above the one-ply bound `floor` that it is mostly beaten.
    pub(super) fn leaves_room(&self, at: Position, floor: Cost, limit: Cost) -> bool {
        // Near the cap, the order decides how soon a tree is found.
        let price = self
            .prices
            .price(at.depth)
            .filter(|_| self.prices.cap().is_none_or(|cap| at.depth + 4 < cap));
        let margin = price.unwrap_or(0).saturating_mul(self.game.weights.sum(at.set));
        (limit - floor).saturating_mul(100) > margin.saturating_mul(WINNING_MARGIN)
    }

    /// Applies the two-ply bound, once the first guesses have set the limit. False while that is
    /// still to come.
    pub(super) fn thin_out(&mut self, queue: &mut Queue) -> Result<bool, Stopped> {
        let GuessBounds { at, frame, floor, ref open, .. } = queue.bounds;
        let applies = at.set.len() >= THINNED_FROM && self.has_two_ply(at);
        if applies && queue.given == THINNED_AFTER && queue.limit > floor {
            let guesses = Vec::from_iter(open.iter());
            let kept = self.below_by_two_ply(frame, at, &guesses, queue.limit)?;
            queue.bounds.open = self.game.backend.mask(kept.into_iter().map(|(_, guess)| guess));
        }
        Ok(!applies || queue.given >= THINNED_AFTER)
    }

    /// Orders the guesses of a large set by entropy.
    pub(super) fn sort(&mut self, queue: &mut Queue) -> Result<(), Stopped> {
        let (backend, GuessBounds { at, open, floor, .. }) = (&self.game.backend, &queue.bounds);
        if queue.estimates.is_none()
            && queue.limit > *floor
            && at.set.len() > SORTED_FROM * queue.branching().width()
            && open.count() > WORTH_SORTING
        {
            let penalty = Penalty { miss: 1, ..Penalty::entropy_chords(at.set.len()) };
            let mut estimates = backend.numbers(penalty.greatest(at.set.len()));
            backend.charge(at.set, open, &penalty, &mut estimates, self.control)?;
            self.count_pass(Event::OrderPass, *at, open);
            (queue.estimates, queue.tier) = (Some(estimates), None);
        }
        Ok(())
    }
}

impl<'a> Queue<'a> {
    pub fn at(&self) -> Position<'a> {
        self.bounds.at
    }

    pub fn branching(&self) -> Branching {
        self.bounds.frame.branching
    }

    pub fn limit(&self) -> Cost {
        self.limit
    }

    /// Makes the queue end once its limit has come down to `known`, which no guess beats.
    pub fn stop_at(&mut self, known: Cost) {
        self.bounds.floor = self.bounds.floor.max(known);
    }

    /// From now on only guesses that may cost less than `limit` are handed out.
    pub fn lower_limit(&mut self, limit: Cost) {
        if limit < self.limit {
            self.limit = limit;
            if limit > self.bounds.floor {
                self.bounds.tighten(limit);
            }
        }
    }

    /// The guesses that have not been handed out or ruled out.
    pub(super) fn open(&self) -> &Mask {
        &self.bounds.open
    }

    /// Rules out all other guesses, as they leave a hard part whole.
    pub(super) fn keep_splitting(&mut self, guesses: &Mask) {
        let before = self.bounds.open.count();
        self.bounds.open.combine(guesses, |open, kept| open & kept);
        self.not_splitting += (before - self.bounds.open.count()) as u64;
    }

    /// Drops all other guesses.
    pub(super) fn restrict(&mut self, guesses: &[Id]) {
        let kept = self.bounds.frame.game.backend.mask(guesses.iter().copied());
        self.bounds.open.combine(&kept, |open, kept| open & kept);
        self.is_whole = false;
    }

    /// Counts the guesses that were passed over.
    pub(super) fn count_skipped(&self, meter: &mut Meter) {
        meter.count_many(Event::Symmetric, self.at().set.len(), self.symmetric);
        meter.count_many(Event::KeepsHardPart, self.at().set.len(), self.not_splitting);
    }

    /// The open guesses that look best.
    fn best_tier(&self) -> Option<Mask> {
        let GuessBounds { open, counts, .. } = &self.bounds;
        let mut tier = Some(open.clone()).filter(|open| !open.is_empty())?;
        if let Some(estimates) = &self.estimates {
            estimates.keep_least(&mut tier);
            return Some(tier);
        }
        let most = counts.parts.keep_greatest(&mut tier);
        let mut hits = open.clone();
        hits.combine(&counts.hits, |open, hit| open & hit);
        // A hit saves as many guesses as two more parts.
        let takes_hits = !hits.is_empty() && counts.parts.keep_greatest(&mut hits) + 2 >= most;
        Some(if takes_hits { hits } else { tier })
    }

    fn next_open(&mut self) -> Option<Id> {
        loop {
            if let Some((tier, from)) = &mut self.tier
                && let Some(guess) = tier.next_from(*from)
            {
                *from = guess + 1;
                if self.bounds.open.contains(guess) {
                    self.bounds.open.remove(guess);
                    return Some(guess);
                }
            } else {
                self.tier = Some((self.best_tier()?, 0));
            }
        }
    }

    /// Looks for symmetries once a few guesses have failed, as most small positions end before.
    fn seek_orbits(&mut self) {
        let at = self.at();
        let patience = if at.set.len() > 5 * ORBITS_FROM { 1 } else { 4 };
        if self.handed_out.len() < patience {
            return;
        }
        self.seeks_orbits = false;
        let (open, game) = (&mut self.bounds.open, self.bounds.frame.game);
        let before = open.count();
        let Some(mut orbits) = game.orbits(at) else { return };
        // The lowest guess of an orbit is still open, or else was handed out.
        if self.is_whole {
            orbits.drop_swapped(open);
            self.symmetric += (before - open.count()) as u64;
            if !orbits.has_more_than_swaps() {
                return;
            }
        }
        self.handed_out.iter().for_each(|&guess| _ = orbits.is_new(guess));
        self.orbits = Some(orbits);
    }
}

impl Iterator for Queue<'_> {
    type Item = Id;

    fn next(&mut self) -> Option<Id> {
        while self.limit > self.bounds.floor {
            if self.seeks_orbits {
                self.seek_orbits();
            }
            let guess = self.next_open()?;
            if self.seeks_orbits {
                self.handed_out.push(guess);
            }
            if self.orbits.as_mut().is_none_or(|orbits| orbits.is_new(guess)) {
                self.given += 1;
                return Some(guess);
            }
            self.symmetric += 1;
        }
        None
    }
}
