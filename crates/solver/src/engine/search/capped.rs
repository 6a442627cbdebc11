//! The search when only the cap matters, as it does for the worst case, and any guess may be played.
//!
//! A guess then fails as soon as one part does, so the work goes in another order than for a total:
//! the part that is most likely to fail comes first, and the others wait.

use super::context::Search;
use super::parts::Parts;
use super::state::Node;
use super::threads::SHARED_FROM;
use crate::engine::bounds::Branching;
use crate::engine::control::Stopped;
use crate::engine::counters::Event;
use crate::engine::game::Position;
use crate::engine::partition::{Id, Mask};
use crate::engine::technique::Technique;

/// So many of the largest parts are looked up before any is searched.
const RECALLED: usize = 3;

/// With more parts than this, a pass for each takes too long.
const FEW_PARTS: usize = 16;

/// So many secrets of a hard part are split by every guess, before the whole part is.
const SAMPLED: usize = 12;

impl Search<'_> {
    /// A part that breaks the cap, and the step that shows it. The largest parts come first.
    pub(super) fn find_hard_part<'b>(
        &mut self,
        parts: &mut [Node<'b>],
        branching: Branching,
    ) -> Result<Option<(&'b [Id], Event)>, Stopped> {
        for part in parts.iter_mut().take(RECALLED) {
            self.recall(part);
            if part.bound.cost() > 0 {
                return Ok(Some((part.at.set, Event::ByMemo)));
            }
        }
        // Under rules with weak replies, a small part may be one that no guess splits well. One pass
        // shows that, and a large part that keeps the cap would take far longer.
        if self.uses(Technique::Glance) && !self.game.backend.is_fast() && parts.len() <= FEW_PARTS
        {
            for part in parts.iter_mut() {
                self.recall(part);
                self.one_ply_bound(part, branching, 1)?;
                if part.bound.cost() > 0 {
                    return Ok(Some((part.at.set, Event::ByOnePly)));
                }
            }
        }
        let hard_part = |search: &mut Self, part: &mut Node<'b>| {
            search.raise(part, branching, 1)?;
            Ok((part.bound.cost() > 0).then_some((part.at.set, Event::BySearch)))
        };
        for done in 0..parts.len() {
            // Once the largest parts keep the cap, the rest mostly do too.
            if done >= 2 && parts[done].at.set.len() >= SHARED_FROM && self.control.threads() > 1 {
                let search = |part| hard_part(&mut self.fork(), part).transpose();
                return self.control.find(&mut parts[done..], search).transpose();
            }
            if let Some(found) = hard_part(self, &mut parts[done])? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn uses_hard_parts(&self) -> bool {
        self.uses(Technique::HardParts) && self.game.allows_any_guess()
    }

    /// Whether the position's hard parts are worth shrinking and keeping. That is where one pass
    /// settles each part, and replies are so many that the counting bound says nothing.
    pub(super) fn keeps_hard_sets(&self, at: Position) -> bool {
        self.uses_hard_parts()
            && self.prices.are_all_free(at.depth)
            && !self.game.backend.is_fast()
            && self.prices.cap() == Some(at.depth + 2 + u32::from(self.game.must_hit))
    }

    /// The guesses that split each known hard set in the position.
    pub(super) fn guesses_that_split_hard_sets(&mut self, at: Position) -> Option<Mask> {
        let mut guesses = self.keeps_hard_sets(at).then(|| self.game.backend.all().clone())?;
        self.meter.add(at.set.len() + 1024);
        self.memo.hard_sets.each_within(at.set, |_, splitting| {
            guesses.combine(splitting, |guess, splits| guess & splits);
        });
        Some(guesses)
    }

    /// Those of the `open` guesses that split the part by which the last guess broke the cap, or hit
    /// one of it. `None` if there is no such part, or it is not worth a pass to find them.
    ///
    /// If any guess may be played, a set is never easier than a subset of it. So each other guess
    /// has a part that breaks the cap too.
    pub(super) fn guesses_that_split_hard_part(
        &mut self,
        parts: &Parts,
        open: impl FnOnce() -> Mask,
    ) -> Result<Option<Mask>, Stopped> {
        let Parts { at, ref hard, .. } = *parts;
        if hard.is_empty() || !self.uses_hard_parts() {
            return Ok(None);
        }
        if self.keeps_hard_sets(at) {
            return self.keep_hard_set(hard, at.depth + 1).map(|(_, splitting)| Some(splitting));
        }
        // The pass pays if it spares a few tries, so there must be several guesses to a block.
        let open = open();
        let is_worth_a_pass = open.count() * at.set.len() > 4 * (hard.len() + 8) * open.blocks();
        is_worth_a_pass.then(|| self.split_or_hit(hard, &open)).transpose()
    }

    /// Shrinks a hard part and keeps it. Returns that subset, and the guesses that split it.
    pub(super) fn keep_hard_set(
        &mut self,
        part: &[Id],
        depth: u32,
    ) -> Result<(Vec<Id>, Mask), Stopped> {
        let hard = self.shrink(part, depth)?;
        let splitting = self.split_or_hit(&hard, self.game.backend.all())?;
        self.meter.count(Event::HardSet, hard.len());
        self.memo.hard_sets.add(hard.clone(), splitting.clone());
        Ok((hard, splitting))
    }

    /// All but those of `guesses` that leave `set` whole and hit none of it.
    pub(super) fn split_or_hit(&mut self, set: &[Id], guesses: &Mask) -> Result<Mask, Stopped> {
        // A few secrets spread over the set are enough for most guesses to split it.
        let sample = Vec::from_iter(set.iter().copied().step_by(set.len().div_ceil(SAMPLED)));
        let mut whole = guesses.clone();
        for set in [&sample[..], set].into_iter().take(1 + usize::from(set.len() > SAMPLED)) {
            self.meter.add(set.len() * whole.blocks() + 16);
            let counts = self.game.backend.count_parts(set, &whole, false, self.control)?;
            whole.combine(&counts.parts.below(2), |whole, is_whole| whole & is_whole);
            whole.combine(&counts.hits, |whole, hit| whole & !hit);
        }
        whole.combine(self.game.backend.all(), |whole, guess| guess & !whole);
        Ok(whole)
    }

    /// A small subset of `hard` that still breaks the cap. The fewer secrets it has, the more guesses
    /// leave it whole.
    fn shrink(&mut self, hard: &[Id], depth: u32) -> Result<Vec<Id>, Stopped> {
        let (mut set, mut chunk) = (hard.to_vec(), hard.len());
        // Secrets that give the same reply to many guesses are the ones to keep, so the others are
        // dropped first.
        let mut splitter = self.game.backend.splitter(hard);
        let mut likeness = vec![0; hard.len()];
        for &guess in self.game.obvious_guesses(hard).iter().take(32) {
            splitter.split(guess);
            for part in splitter.parts() {
                part.iter().for_each(|own| {
                    likeness[hard.partition_point(|other| other < own)] += part.len()
                });
            }
        }
        let mut order = Vec::from_iter(0..hard.len());
        order.sort_by_cached_key(|&index| likeness[index]);
        let mut untried = &order[..];
        while !untried.is_empty() {
            chunk = chunk.min(set.len() / 2).clamp(1, untried.len());
            let is_kept = |own: &Id| untried[..chunk].iter().all(|&index| hard[index] != *own);
            let smaller: Vec<Id> = set.iter().copied().filter(is_kept).collect();
            if self.solve(Position { set: &smaller, depth, allowed: None }, 1)?.cost() > 0 {
                (set, untried) = (smaller, &untried[chunk..]);
            } else if chunk == 1 {
                untried = &untried[1..];
            } else {
                chunk /= 2;
            }
        }
        Ok(set)
    }
}
