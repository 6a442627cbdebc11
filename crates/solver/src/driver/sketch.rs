//! Good trees with no proof, which get better with effort.
//!
//! Small sets are solved exactly. At a larger one, some promising guesses run a tournament: each
//! round plays them all out with more effort than the last, and keeps the best third.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use numball_core::Tree;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Task;
use crate::control::Stopped;
use crate::game::{Branch, Id, Position};
use crate::search::{Cost, INFEASIBLE, Prices, Search, Setting};
use crate::symmetry::{Digest, Keys};

/// Smaller sets are sketched by one thread.
const SHARED_FROM: usize = 100;

/// The bytes for a sketch in the cache, roughly.
pub(crate) const SKETCH_SIZE: u64 = 512;

/// One guess in so many goes on to the next round.
const CULL: usize = 3;

/// By now a tournament takes in every guess of any game.
const MAX_EFFORT: u32 = 20;

/// A way to play a position, and its cost.
#[derive(Clone)]
struct Sketch {
    cost: Cost,
    /// The guess, and a sketch for each of its branches. `None` stands for the exact search's
    /// tree, or, at the cost [`INFEASIBLE`], for none found.
    plan: Option<Arc<(Id, Vec<Sketch>)>>,
}

/// The search for good trees under one set of prices.
pub(crate) struct Sketcher<'a> {
    task: Task<'a>,
    prices: Prices,
    /// The best sketch of each position, and the effort spent on it.
    cache: Mutex<FxHashMap<Digest, (u32, Sketch)>>,
    /// The effort that the root is to get next.
    effort: u32,
    best: Option<Sketch>,
}

impl<'a> Sketcher<'a> {
    pub fn new(task: Task<'a>, prices: Prices) -> Self {
        Self { task, prices, cache: Mutex::default(), effort: 0, best: None }
    }

    pub fn prices(&self) -> &Prices {
        &self.prices
    }

    /// Works for about `quota`, and returns a tree if it has one that costs less than `to_beat`.
    pub fn improve(&mut self, quota: u64, to_beat: Cost) -> Result<Option<Tree>, Stopped> {
        let Setting { game, control, .. } = self.task.setting;
        control.turn(quota, || {
            while !self.is_spent() {
                let sketch = match self.task.first {
                    Some(guess) => self.play(game.root(), guess, self.effort)?,
                    None => self.sketch(game.root(), self.effort)?,
                };
                let is_exact = sketch.plan.is_none() && sketch.cost < INFEASIBLE;
                let is_final = is_exact || sketch.cost == 0;
                self.effort = if is_final { u32::MAX } else { self.effort + 1 };
                self.keep(sketch);
            }
            Ok(())
        })?;
        // An unfinished round may have left better sketches of the first guess's branches.
        if let Some(guess) = self.best.as_ref().and_then(|best| Some(best.plan.as_ref()?.0)) {
            self.keep(self.play(game.root(), guess, 0)?);
        }
        let best = self.best.as_ref().filter(|best| best.cost < to_beat);
        best.map(|best| self.draw(game.root(), best)).transpose()
    }

    /// A tree for any position with little effort, and its cost. The prices must have no cap.
    pub fn quick(&self, at: Position) -> Result<(Tree, Cost), Stopped> {
        let sketch = self.sketch(at, 1)?;
        Ok((self.draw(at, &sketch)?, sketch.cost))
    }

    /// Whether more effort can change nothing.
    pub fn is_spent(&self) -> bool {
        self.effort > MAX_EFFORT
    }

    fn keep(&mut self, sketch: Sketch) {
        if self.best.as_ref().is_none_or(|best| sketch.cost < best.cost) {
            self.best = Some(sketch);
        }
    }

    fn search(&self) -> Search<'_> {
        Search::new(self.task.setting, &self.prices)
    }

    fn cache(&self) -> MutexGuard<'_, FxHashMap<Digest, (u32, Sketch)>> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn sketch(&self, at: Position, effort: u32) -> Result<Sketch, Stopped> {
        let exact_up_to = self.task.width.min(20) * (1 + effort as usize) / 2;
        if at.set.len() <= exact_up_to.max(2) || self.prices.are_free(at.depth, at.set.len()) {
            return Ok(Sketch { cost: self.search().solve(at, INFEASIBLE)?.cost(), plan: None });
        }
        let key = Keys::plain(self.task.setting.game, at) + self.prices.tag(at.depth);
        let known = self.cache().get(&key).cloned();
        if let Some((_, sketch)) =
            known.as_ref().filter(|(spent, old)| *spent >= effort || old.cost == 0)
        {
            return Ok(sketch.clone());
        }
        let best = self.tournament(at, effort, known.map(|(_, sketch)| sketch))?;
        let mut cache = self.cache();
        if cache.len() >= self.task.sketches {
            cache.retain(|_, (spent, _)| *spent > 1);
            if cache.len() >= self.task.sketches / 2 {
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
        known: Option<Sketch>,
    ) -> Result<Sketch, Stopped> {
        let mut best = known.unwrap_or(Sketch { cost: INFEASIBLE, plan: None });
        let options = self.search().options(at, best.cost)?;
        let mut field: Vec<Id> = options.into_iter().flatten().take(CULL.pow(effort)).collect();
        for round in 0..=effort {
            let played = each(at, &field, |&guess| Ok((self.play(at, guess, round)?, guess)));
            let mut played: Vec<(Sketch, Id)> = played?;
            played.sort_by_key(|(sketch, _)| sketch.cost);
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

    fn play(&self, at: Position, guess: Id, effort: u32) -> Result<Sketch, Stopped> {
        let game = self.task.setting.game;
        let branches = game.branches(at, guess);
        let parts = each(at, &branches, |branch| self.sketch(branch.position(), effort))?;
        let own = self.prices.charge(at.depth, game.weight_of(at.set));
        let cost = parts.iter().map(|part| part.cost).fold(own, Cost::saturating_add);
        Ok(Sketch { cost, plan: Some(Arc::new((guess, parts))) })
    }

    fn draw(&self, at: Position, sketch: &Sketch) -> Result<Tree, Stopped> {
        let Some((guess, parts)) = sketch.plan.as_deref() else { return self.search().build(at) };
        let game = self.task.setting.game;
        let branches = game.branches(at, *guess);
        let pairs: Vec<(&Branch, &Sketch)> = branches.iter().zip(parts).collect();
        let subtrees = each(at, &pairs, |(branch, part)| self.draw(branch.position(), part))?;
        Ok(game.join(*guess, &branches, subtrees))
    }
}

/// Maps the items of a position, on several threads if it is large.
fn each<T: Sync, U: Send>(
    at: Position,
    items: &[T],
    function: impl Fn(&T) -> Result<U, Stopped> + Send + Sync,
) -> Result<Vec<U>, Stopped> {
    if at.set.len() < SHARED_FROM {
        items.iter().map(function).collect()
    } else {
        items.par_iter().with_max_len(1).map(function).collect()
    }
}
