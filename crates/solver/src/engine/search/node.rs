//! One node's path through the search, from top to bottom.
//!
//! A node is a position with a lower bound on its cost. Each step below raises the bound, and the
//! cheap steps come first. The path ends as soon as the bound is exact or reaches the caller's
//! limit, since the caller then knows enough.

use super::context::Search;
use super::one_ply::OnePly;
use super::parts::Parts;
use super::queue::Queue;
use super::state::{Node, Sum};
use super::threads::SHARED_FROM;
use crate::engine::bounds::{Branching, Load, shortcuts};
use crate::engine::control::Stopped;
use crate::engine::counters::Event;
use crate::engine::game::Position;
use crate::engine::memo::Bound;
use crate::engine::partition::{Id, Mask};
use crate::engine::prices::{Cost, INFEASIBLE};
use crate::engine::technique::Technique;
use crate::engine::threads::deeper;

/// A smaller set is solved again sooner than it is looked up.
const REMEMBERED_FROM: usize = 5;

impl Search<'_> {
    /// The least cost of a position, if that is below `limit`. Otherwise a lower bound that reaches
    /// `limit`, or still the exact cost.
    pub fn solve(&mut self, at: Position, limit: Cost) -> Result<Bound, Stopped> {
        let branching = Branching::of_game(self.game);
        let mut node = self.counting_bound(at, branching);
        self.shortcut(&mut node, branching);
        self.raise(&mut node, branching, limit)?;
        Ok(node.bound)
    }

    /// The steps from 3 on, for a node on its own.
    pub(super) fn raise(
        &mut self,
        node: &mut Node,
        branching: Branching,
        limit: Cost,
    ) -> Result<(), Stopped> {
        self.candidate_ply_bound(node, branching, limit)?;
        if !node.bound.settles(limit) && self.prices.are_all_free(node.at.depth) {
            // Under a cap alone most large sets fail at once, and the bags show that soonest.
            self.recall(node);
            if !node.bound.settles(limit) && !node.has_one_ply {
                self.bag_bound(node, branching, limit)?;
            }
        }
        self.search(node, limit)
    }

    /// Step 1: a bound from the number of candidates, and their weights.
    #[inline]
    pub(super) fn counting_bound<'b>(&self, at: Position<'b>, branching: Branching) -> Node<'b> {
        let counted = || Load::of(self.game, at.set).bound(self.frame(at, branching));
        let bound = if at.set.len() <= 2 {
            Bound::Exact(counted())
        } else if self.prices.are_free(at.depth, at.set.len()) {
            Bound::Exact(0)
        } else {
            Bound::AtLeast(if self.uses(Technique::Counting) { counted() } else { 0 })
        };
        Node::new(at, bound)
    }

    /// Step 2: in a small set, look for a candidate that separates the others.
    #[inline]
    pub(super) fn shortcut(&self, node: &mut Node, branching: Branching) {
        let is_on = self.uses(Technique::Shortcuts) && self.uses(Technique::Counting);
        if is_on && !node.bound.settles(INFEASIBLE) {
            let frame = self.frame(node.at, branching);
            node.bound = shortcuts::bound(frame, node.at.set, node.bound.cost());
        }
    }

    /// Step 3: in a small set, look one guess ahead. That is quicker there than the memo.
    fn candidate_ply_bound(
        &mut self,
        node: &mut Node,
        branching: Branching,
        limit: Cost,
    ) -> Result<(), Stopped> {
        if !node.bound.settles(limit) && self.is_small(node.at, branching) {
            self.candidate_ply(node, branching, limit)?;
        }
        Ok(())
    }

    /// Step 4: what the memo knows of this position, or of a symmetric one.
    pub(super) fn recall(&mut self, node: &mut Node) {
        let size = node.at.set.len();
        if node.bound.is_exact()
            || node.key.is_some()
            || !self.uses(Technique::Memo)
            || size < REMEMBERED_FROM
        {
            return;
        }
        let key = match self.uses(Technique::Renaming) {
            true => self.game.shared_key(&mut self.keys, node.at),
            false => self.game.plain_key(node.at),
        };
        let key = key + self.prices.tag(node.at.depth);
        node.key = Some(key);
        self.meter.add(size + 32);
        self.meter.count(Event::LookUp, size);
        if let Some(bound) = self.memo.recall(key) {
            self.meter.count(Event::Hit, size);
            node.bound = node.bound.and(bound);
            node.has_one_ply = true;
        }
    }

    /// Step 5: in any other set, look one guess ahead, and stop there.
    pub(super) fn one_ply_bound(
        &mut self,
        node: &mut Node,
        branching: Branching,
        limit: Cost,
    ) -> Result<(), Stopped> {
        if node.has_one_ply || self.bag_bound(node, branching, limit)? {
            return Ok(());
        }
        let (start, known) = (self.meter.work(), node.bound.cost());
        let bound = match self.one_ply(node.at, Some(known), limit, None)? {
            OnePly::Separated(_) => Bound::Exact(known),
            OnePly::Hopeless(floor) => Bound::AtLeast(floor),
            OnePly::Open(bounds) => Bound::AtLeast(bounds.floor),
        };
        self.remember(node, bound, start);
        Ok(())
    }

    /// The same by the guesses' bags, with no whole pass. Says whether they could do it.
    fn bag_bound(
        &mut self,
        node: &mut Node,
        branching: Branching,
        limit: Cost,
    ) -> Result<bool, Stopped> {
        let start = self.meter.work();
        let floor = self.one_ply_by_bags(node, branching, limit)?;
        Ok(floor.map(|floor| self.remember(node, Bound::AtLeast(floor), start)).is_some())
    }

    /// Step 6: try guesses until the bound is exact or reaches `limit`.
    fn search(&mut self, node: &mut Node, limit: Cost) -> Result<(), Stopped> {
        if !node.bound.settles(limit) {
            self.recall(node);
        }
        if node.bound.settles(limit) {
            return Ok(());
        }
        let (start, known) = (self.meter.work(), node.bound.cost());
        if let Some(bound) = self.search_shortlist(node, limit)? {
            self.remember(node, bound, start);
            return Ok(());
        }
        let among = self.guesses_that_split_hard_sets(node.at);
        let bound = match self.one_ply(node.at, Some(known), limit, among)? {
            OnePly::Separated(_) => Bound::Exact(known),
            OnePly::Hopeless(floor) => Bound::AtLeast(floor),
            OnePly::Open(bounds) => match self.branch(self.unsorted_queue(bounds, limit), known)? {
                best if best < limit => Bound::Exact(best),
                _ => Bound::AtLeast(limit),
            },
        };
        self.remember(node, bound, start);
        Ok(())
    }

    /// The least cost of any guess in the queue, or the queue's limit if that is less. No guess
    /// costs less than `known`.
    pub(super) fn branch(&mut self, mut queue: Queue, known: Cost) -> Result<Cost, Stopped> {
        deeper(|| self.try_all(&mut queue, known)).inspect_err(|_| self.stopped_in_queue(queue))
    }

    fn try_all(&mut self, queue: &mut Queue, known: Cost) -> Result<Cost, Stopped> {
        let (at, mut parts) = (queue.at(), self.parts(queue.at(), queue.branching()));
        let is_shared = at.set.len() >= SHARED_FROM && self.control.threads() > 1;
        self.meter.count(Event::Searched, at.set.len());
        queue.stop_at(known);
        if self.expects_a_winner(queue) {
            self.sort(queue)?;
        }
        while let Some(guess) = queue.next() {
            let tried = self.try_guess(&mut parts, guess, queue.limit());
            if let Some(cost) = tried.inspect_err(|_| self.stopped_in_guess(queue))? {
                queue.lower_limit(cost);
                self.sort(queue)?;
            } else if let Some(splitting) =
                self.guesses_that_split_hard_part(&parts, || queue.open().clone())?
            {
                queue.keep_splitting(&splitting);
            }
            let is_thin = self.thin_out(queue)?;
            // The first guess mostly sets the limit for the rest, so it is tried alone.
            if is_shared && is_thin {
                self.branch_on_all_threads(queue)?;
            }
        }
        queue.count_skipped(&mut self.meter);
        Ok(queue.limit())
    }

    /// The least cost after `guess`, if that is below `limit`.
    ///
    /// The guess fails as soon as the bounds of its parts sum to the limit. So all parts take each
    /// step together, and most guesses fail before any large part is searched.
    pub(super) fn try_guess(
        &mut self,
        parts: &mut Parts,
        guess: Id,
        limit: Cost,
    ) -> Result<Option<Cost>, Stopped> {
        let (size, mut sum) = (parts.at.set.len(), Sum::new(parts.price, limit));
        self.control.check(size)?;
        self.meter.add(size / 2 + 24);
        self.meter.count(Event::Tried, size);
        let refutation = self.refute(parts, guess, &mut sum)?;
        refutation.into_iter().for_each(|step| self.meter.count(step, size));
        Ok(refutation.is_none().then_some(sum.cost))
    }

    /// The step at which the parts' bounds reach the limit. If there is none, `sum` is exact.
    fn refute(
        &mut self,
        parts: &mut Parts,
        guess: Id,
        sum: &mut Sum,
    ) -> Result<Option<Event>, Stopped> {
        let Parts { at, branching, ref mut way, ref mut hard, .. } = *parts;
        hard.clear();
        let mut parts = match self.open_parts(at, branching, way, guess, sum) {
            Ok(open) => open,
            Err(step) => return Ok(Some(step)),
        };

        let mut allowed = Vec::new();
        self.narrow_guesses(at, guess, &mut parts, &mut allowed);
        self.raise_parts(&mut parts, branching, sum, hard)
    }

    /// So far only candidates were played in the parts, so it is now that narrowed guesses begin to
    /// matter. The masks are kept in `room`.
    pub(super) fn narrow_guesses<'b>(
        &self,
        at: Position,
        guess: Id,
        parts: &mut [Node<'b>],
        room: &'b mut Vec<Mask>,
    ) {
        room.extend(parts.iter().map_while(|part| self.game.allowed_after(at, guess, part.at.set)));
        parts.iter_mut().zip(&*room).for_each(|(part, mask)| part.at.allowed = Some(mask));
    }

    /// The steps from 3 on, for all open parts of a guess together. If only the cap matters, the
    /// part that breaks it goes to `hard`.
    #[inline]
    pub(super) fn raise_parts(
        &mut self,
        parts: &mut [Node],
        branching: Branching,
        sum: &mut Sum,
        hard: &mut Vec<Id>,
    ) -> Result<Option<Event>, Stopped> {
        // Where guesses are restricted, a small part is as likely to break the cap as a large one.
        let is_free = parts.first().is_some_and(|part| self.prices.are_all_free(part.at.depth));
        if is_free && self.game.allows_any_guess() {
            let found = self.find_hard_part(parts, branching)?;
            return Ok(found.map(|(part, step)| {
                hard.extend(part);
                step
            }));
        }
        let looks_ahead = self.uses(Technique::Glance);
        if looks_ahead
            && !sum.raise_all(&mut *parts, |part, limit| {
                self.candidate_ply_bound(part, branching, limit)
            })?
        {
            return Ok(Some(Event::BySmallOnePly));
        }
        let recall = |part: &mut Node, _| {
            if !part.has_one_ply {
                self.recall(part);
            }
            Ok(())
        };
        if !sum.raise_all(&mut *parts, recall)? {
            return Ok(Some(Event::ByMemo));
        }
        if looks_ahead
            && !sum.raise_all(self.in_glance_order(parts, branching), |part, limit| {
                self.one_ply_bound(part, branching, limit)
            })?
        {
            return Ok(Some(Event::ByOnePly));
        }
        Ok((!self.share_slack(parts, sum)?).then_some(Event::BySearch))
    }

    /// Searches the parts, and says whether their sum stays below the limit.
    ///
    /// The *slack* is the limit minus the sum. A bound gets steeply harder to prove as it nears the
    /// true cost. So each part, from the smallest, is asked only for its share of the slack, and
    /// leaves what it cannot give to the larger ones. Each round refutes the guess or makes a part
    /// exact.
    fn share_slack(&mut self, parts: &mut [Node], sum: &mut Sum) -> Result<bool, Stopped> {
        loop {
            let open = parts.iter().filter(|part| !part.bound.is_exact());
            let mut secrets: usize = open.map(|part| part.at.set.len()).sum();
            if secrets == 0 {
                return Ok(true);
            }
            let mut size = 0;
            let holds = sum.raise_all(parts.iter_mut().rev(), |part, mut limit| {
                let own = part.bound.cost();
                size = part.at.set.len();
                if self.uses(Technique::Shares) {
                    let slack = u128::from(limit - own);
                    let share = (slack * size as u128).div_ceil(secrets as u128) as Cost;
                    limit = limit.min(own + share.max(self.least_share(part.at)));
                }
                secrets -= size;
                self.search(part, limit)
            });
            if !holds.inspect_err(|_| self.stopped_in_part(parts, size))? {
                return Ok(false);
            }
        }
    }

    /// Last step: keep a bound whose proof began when the meter stood at `start`.
    fn remember(&mut self, node: &mut Node, mut bound: Bound, start: u64) {
        if bound.cost() > self.prices.ceiling(node.at.depth, self.game.weights.sum(node.at.set)) {
            bound = Bound::AtLeast(INFEASIBLE);
        }
        node.bound = node.bound.and(bound);
        node.has_one_ply = true;
        if let Some(key) = node.key {
            self.memo.learn(key, node.bound, self.meter.work() - start);
        }
    }
}

/// Ways in for callers that want only part of the path.
impl Search<'_> {
    /// The counting bound, which takes no time.
    pub fn counted(&self, at: Position) -> Cost {
        self.counting_bound(at, Branching::of_game(self.game)).bound.cost()
    }

    /// The one-ply bound, which is the same in every run.
    pub fn floor(&mut self, at: Position) -> Result<Cost, Stopped> {
        let branching = Branching::of_game(self.game);
        let mut node = self.counting_bound(at, branching);
        if !node.bound.settles(INFEASIBLE) {
            self.one_ply_bound(&mut node, branching, INFEASIBLE)?;
        }
        Ok(node.bound.cost())
    }
}
