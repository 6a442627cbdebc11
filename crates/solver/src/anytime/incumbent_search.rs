//! The incumbent search: good trees with no proof, which get better with effort.
//!
//! Small sets are solved exactly. At a larger one, some promising guesses run a tournament: each
//! round plays them all out with more effort than the last, and keeps the best third.

use std::sync::{Arc, Mutex};

use numball_core::Tree;
use rustc_hash::FxHashMap;

use super::root::Root;
use crate::engine::{
    Branch, Context, Cost, Digest, INFEASIBLE, Id, Moves, Position, Prices, Search, Stopped, lock,
};
use crate::error::Error;

/// Smaller sets are drafted by one thread.
const SHARED_FROM: usize = 100;

/// The bytes for a draft in the cache, roughly.
pub(crate) const DRAFT_SIZE: u64 = 512;

/// One guess in so many goes on to the next round.
const CULL: usize = 3;

/// By now a tournament takes in every guess of any game.
const MAX_EFFORT: u32 = 20;

/// A way to play a position, and its cost.
#[derive(Clone)]
struct Draft {
    cost: Cost,
    /// The guess, and a draft for each of its branches. `None` stands for the exact search's
    /// tree, or, at the cost [`INFEASIBLE`], for none found.
    plan: Option<Arc<(Id, Vec<Draft>)>>,
}

/// The search for good trees under one set of prices.
pub(crate) struct IncumbentSearch<'a> {
    root: Root<'a>,
    prices: Prices,
    /// The best draft of each position, and the effort spent on it.
    cache: Mutex<FxHashMap<Digest, (u32, Draft)>>,
    /// The effort that the root is to get next.
    effort: u32,
    best: Option<Draft>,
    /// Whether one thread does all the work.
    is_alone: bool,
}

impl<'a> IncumbentSearch<'a> {
    pub fn new(root: Root<'a>, prices: Prices) -> Self {
        Self { root, prices, cache: Mutex::default(), effort: 0, best: None, is_alone: false }
    }

    pub fn prices(&self) -> &Prices {
        &self.prices
    }

    /// Works for about `quota`, and returns a tree if it has one that costs less than `to_beat`.
    pub fn improve(&mut self, quota: u64, to_beat: Cost) -> Result<Option<Tree>, Error> {
        let Context { game, control, .. } = self.root.context;
        control.turn(quota, || {
            while !self.is_spent() {
                let draft = self.draft(game.root(), self.effort)?;
                let is_exact = draft.plan.is_none() && draft.cost < INFEASIBLE;
                let is_final = is_exact || draft.cost == 0;
                self.effort = if is_final { u32::MAX } else { self.effort + 1 };
                self.keep(draft);
            }
            Ok(())
        })?;
        // An unfinished round may have left better drafts of the first guess's branches.
        if let Some(guess) = self.best.as_ref().and_then(|best| Some(best.plan.as_ref()?.0)) {
            self.keep(self.play(game.root(), guess, 0)?);
        }
        let best = self.best.as_ref().filter(|best| best.cost < to_beat);
        let Some(best) = best else { return Ok(None) };
        self.root.instance.tree(game.root(), &self.draw(game.root(), best)?, control).map(Some)
    }

    /// A tree for any position, and its cost. The prices must have no cap. It is made on one thread,
    /// and so is the same in every run.
    pub fn draft_alone(
        root: Root<'a>,
        prices: Prices,
        at: Position,
        effort: u32,
    ) -> Result<(Moves, Cost), Stopped> {
        let search = Self { is_alone: true, ..Self::new(root, prices) };
        let draft = search.draft(at, effort.min(MAX_EFFORT))?;
        Ok((search.draw(at, &draft)?, draft.cost))
    }

    /// Whether more effort can change nothing.
    pub fn is_spent(&self) -> bool {
        self.effort > MAX_EFFORT
    }

    fn keep(&mut self, draft: Draft) {
        if self.best.as_ref().is_none_or(|best| draft.cost < best.cost) {
            self.best = Some(draft);
        }
    }

    fn search(&self) -> Search<'_> {
        Search::new(self.root.context, &self.prices)
    }

    fn draft(&self, at: Position, effort: u32) -> Result<Draft, Stopped> {
        if let Some(guess) = self.root.context.game.due(at, self.root.opening) {
            return self.play(at, guess, effort);
        }
        let exact_up_to = self.root.width.min(20) * (1 + effort as usize) / 2;
        if at.set.len() <= exact_up_to.max(2) || self.prices.are_free(at.depth, at.set.len()) {
            return Ok(Draft { cost: self.search().solve(at, INFEASIBLE)?.cost(), plan: None });
        }
        let key = self.root.context.game.plain_key(at) + self.prices.tag(at.depth);
        let known = lock(&self.cache).get(&key).cloned();
        if let Some((_, draft)) =
            known.as_ref().filter(|(spent, old)| *spent >= effort || old.cost == 0)
        {
            return Ok(draft.clone());
        }
        let best = self.tournament(at, effort, known.map(|(_, draft)| draft))?;
        let mut cache = lock(&self.cache);
        if cache.len() >= self.root.drafts {
            cache.retain(|_, (spent, _)| *spent > 1);
            if cache.len() >= self.root.drafts / 2 {
                cache.clear();
            }
        }
        cache.insert(key, (effort, best.clone()));
        Ok(best)
    }

    fn tournament(
        &self,
        at: Position,
        effort: u32,
        known: Option<Draft>,
    ) -> Result<Draft, Stopped> {
        let mut best = known.unwrap_or(Draft { cost: INFEASIBLE, plan: None });
        let guesses = self.search().guesses(at, best.cost)?;
        let mut field: Vec<Id> = guesses.into_iter().flatten().take(CULL.pow(effort)).collect();
        for round in 0..=effort {
            let played = self.each(at, &field, |&guess| Ok((self.play(at, guess, round)?, guess)));
            let mut played: Vec<(Draft, Id)> = played?;
            played.sort_by_cached_key(|(draft, _)| draft.cost);
            field =
                played.iter().take(played.len().div_ceil(CULL)).map(|(_, guess)| *guess).collect();
            if let Some((winner, _)) =
                played.into_iter().next().filter(|(new, _)| new.cost < best.cost)
            {
                best = winner;
            }
        }
        Ok(best)
    }

    fn play(&self, at: Position, guess: Id, effort: u32) -> Result<Draft, Stopped> {
        let game = self.root.context.game;
        let branches = game.branches(at, guess);
        let parts = self.each(at, &branches, |branch| self.draft(branch.position(), effort))?;
        let own = self.prices.charge(at.depth, game.weights.sum(at.set));
        let cost = parts.iter().map(|part| part.cost).fold(own, Cost::saturating_add);
        Ok(Draft { cost, plan: Some(Arc::new((guess, parts))) })
    }

    fn draw(&self, at: Position, draft: &Draft) -> Result<Moves, Stopped> {
        let Some((guess, parts)) = draft.plan.as_deref() else { return self.search().build(at) };
        let game = self.root.context.game;
        let branches = game.branches(at, *guess);
        let pairs: Vec<(&Branch, &Draft)> = branches.iter().zip(parts).collect();
        let subtrees =
            self.each(at, &pairs, |(branch, part)| self.draw(branch.position(), part))?;
        Ok(Moves::join(Some(*guess), &subtrees))
    }

    /// Maps the items of a position, on several threads if it is large.
    fn each<T: Sync, U: Send>(
        &self,
        at: Position,
        items: &[T],
        function: impl Fn(&T) -> Result<U, Stopped> + Send + Sync,
    ) -> Result<Vec<U>, Stopped> {
        self.root.context.control.map_if(
            !self.is_alone && at.set.len() >= SHARED_FROM,
            items,
            function,
        )
    }
}
