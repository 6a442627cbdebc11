//! The exact search over the positions of any [`Kind`] of game.
//!
//! The value of a position is that of its best guess. The value of a guess is its cost and then,
//! by the [`Measure`], the greatest value of its outcomes or their sum. Each function here returns
//! a span that [settles](Span::settles) its window.

use std::cmp::Reverse;
use std::sync::Mutex;

use super::basis::Basis;
use super::costs::{Measure, times};
use super::kind::{Kind, Outcome};
use super::span::{Span, Window};
use super::tools::Tools;
use crate::engine::{Bound, Cost, Digest, INFEASIBLE, Id, Stopped, Technique, deeper, lock};

/// Up to so many guesses from the start, the threads share the work of a position.
const SHARED_UP_TO: u32 = 2;

/// Keeps these keys apart from those of the ordinary search, in the same memo.
const KEY_LABEL: u32 = u32::MAX;

/// A search tries all guesses once it would try more than so many.
const WIDEST: usize = 64;

/// What is sought.
pub(super) struct Task<'a, K> {
    pub kind: &'a K,
    pub basis: Basis<'a>,
    pub measure: Measure,
    /// The most guesses in a game.
    pub cap: Option<u32>,
    pub opening: &'a [Id],
    /// A *narrow* search tries only so many guesses at each position. The trees that it finds are
    /// real, but its lower bounds hold for no other search.
    pub width: Option<usize>,
}

impl<K> Clone for Task<'_, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Task<'_, K> {}

impl<K> Task<'_, K> {
    pub fn widened(self) -> Self {
        let all = self.basis.costs.rising.len().min(WIDEST);
        Self { width: self.width.map(|width| 2 * width).filter(|&width| width < all), ..self }
    }
}

/// How far a game has come.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub played: u32,
    /// The cheapest first. Each other guess tells nothing, or what one of these does for no more.
    pub guesses: &'a [Id],
    /// What the first of those costs.
    pub cheapest: Cost,
}

/// One thread's search.
pub(super) struct Search<'a, K> {
    pub task: Task<'a, K>,
    pub tools: Tools<'a>,
}

impl<'a, K: Kind> Search<'a, K> {
    pub fn new(task: Task<'a, K>) -> Self {
        Self { task, tools: Tools::new(task.basis) }
    }

    pub fn turn(&self, played: u32) -> Turn<'a> {
        let costs = self.task.basis.costs;
        Turn { played, guesses: &costs.rising, cheapest: costs.cheapest }
    }

    pub fn solve(&mut self, at: &K::State, turn: Turn, window: Window) -> Result<Span, Stopped> {
        let (known, key) = self.recall(at, self.floor(at, turn), turn, window)?;
        self.search(at, (known, key), turn, window)
    }

    /// The first guess of a tree whose value is at most `budget`, if there is one. It widens the
    /// search as far as it must.
    pub fn guess_within(
        &mut self,
        at: &K::State,
        played: u32,
        budget: Cost,
    ) -> Result<Option<Id>, Stopped> {
        let (_, guess) =
            self.expand(at, Span::UNKNOWN, self.turn(played), Window::within(budget))?;
        match (guess, self.task.width) {
            (None, Some(_)) => Self::new(self.task.widened()).guess_within(at, played, budget),
            _ => Ok(guess),
        }
    }

    /// The `top` best first guesses, of those that keep the cap.
    pub fn best_guesses(&mut self, at: &K::State, top: usize) -> Result<Vec<Id>, Stopped> {
        let (turn, mut best) = (self.turn(0), Vec::<(Cost, Id)>::new());
        for option in self.options(at, turn, INFEASIBLE)?.ranked {
            let limit = best.get(top - 1).map_or(INFEASIBLE, |&(value, _)| value);
            if option.bound < limit {
                let value = self.play(at, option.guess, turn, Window::below(limit))?.high;
                let place = best.partition_point(|&(other, _)| other <= value);
                best.splice(place..place, (value < limit).then_some((value, option.guess)));
            }
        }
        Ok(best.into_iter().take(top).map(|(_, guess)| guess).collect())
    }

    pub fn left(&self, played: u32) -> Option<u32> {
        self.task.cap.map(|cap| cap.saturating_sub(played))
    }

    /// The most guesses in a game from here, if the value is to be below `limit`.
    pub fn most_guesses(&self, turn: Turn, limit: Cost) -> u32 {
        let left = self.left(turn.played).unwrap_or(u32::MAX);
        let affordable = (limit - 1).checked_div(turn.cheapest).and_then(|own| own.try_into().ok());
        affordable.filter(|_| self.task.measure == Measure::Worst).map_or(left, |own| left.min(own))
    }

    /// What is clear at a glance.
    pub fn floor(&self, at: &K::State, turn: Turn) -> Span {
        let kind = self.task.kind;
        if kind.known(at).is_some() {
            return Span::exactly(0);
        }
        let longest = self.within_cap(kind.longest(at), turn.played);
        let guesses = match self.task.measure {
            Measure::Total if longest.low != INFEASIBLE => {
                Span { low: kind.total(at), high: times(kind.weight(at), longest.high) }
            }
            _ => longest,
        };
        self.price(at, guesses, turn)
    }

    fn within_cap(&self, longest: Span, played: u32) -> Span {
        let left = self.left(played).map_or(INFEASIBLE, Cost::from);
        let kept = |guesses| if guesses > left { INFEASIBLE } else { guesses };
        Span { low: kept(longest.low), high: kept(longest.high) }
    }

    /// The bounds of a kind know nothing of an opening, which may make a game dearer.
    fn price(&self, at: &K::State, guesses: Span, turn: Turn) -> Span {
        let Task { kind, basis, measure, opening, .. } = self.task;
        let span = basis.costs.price(
            guesses,
            (measure, turn.cheapest),
            kind.to_hit(at),
            &basis.game().weights,
        );
        if (turn.played as usize) < opening.len() { Span::at_least(span.low) } else { span }
    }

    /// Adds what the ordinary search and the memo know. It gives the position's key too, if it has
    /// come to look that up.
    fn recall(
        &mut self,
        at: &K::State,
        mut known: Span,
        turn: Turn,
        window: Window,
    ) -> Result<(Span, Option<Digest>), Stopped> {
        let (Task { kind, basis, measure, opening, .. }, left) =
            (self.task, self.left(turn.played));
        basis.context.control.check(1)?;
        // The ordinary search counts guesses. That says nothing of a cost if some guesses are free, and
        // too little for a narrow search if costs differ.
        let has_use = (turn.cheapest > 0 || left.is_some())
            && (self.task.width.is_none() || basis.costs.are_even());
        if has_use && !known.settles(window) && (measure == Measure::Worst || left.is_some()) {
            let most = self.most_guesses(turn, window.limit);
            let longest = kind.look_up_longest(at, most, &mut self.tools)?;
            let longest = self.within_cap(longest, turn.played);
            if measure == Measure::Worst || longest.low == INFEASIBLE {
                known = known.and(self.price(at, longest, turn));
            }
        }
        if has_use && !known.settles(window) && measure == Measure::Total {
            let total = kind.look_up_total(at, left, &mut self.tools)?;
            known = known.and(self.price(at, total, turn));
        }
        let is_due = (turn.played as usize) < opening.len();
        if known.settles(window) || is_due || !self.tools.uses(Technique::Memo) {
            return Ok((known, None));
        }
        let question = [measure as u64, left.map_or(u64::MAX, u64::from)];
        let key = self.tools.key(&kind.view(at)) + Digest::of_words(KEY_LABEL, question);
        let entry = |slot: Slot| basis.context.memo.recall(slot.of(key)).map_or(0, Bound::cost);
        let (low, high) = (entry(Slot::Low(None)), !entry(Slot::High));
        let narrow = self.task.width.map_or(0, |width| entry(Slot::Low(Some(width))));
        Ok((known.and(Span { low: low.max(narrow), high }), Some(key)))
    }

    /// Goes on from what [`recall`](Self::recall) has found, and remembers the result.
    fn search(
        &mut self,
        at: &K::State,
        (known, key): (Span, Option<Digest>),
        turn: Turn,
        window: Window,
    ) -> Result<Span, Stopped> {
        if known.settles(window) {
            return Ok(known);
        }
        let before = self.tools.meter.work();
        let window = key.map_or(window, |key| self.loosened(window, key));
        let (found, _) = deeper(|| self.expand(at, known, turn, window))?;
        let (memo, work) = (self.task.basis.context.memo, self.tools.meter.work() - before);
        if let Some(key) = key.filter(|_| found.low > known.low) {
            memo.learn(Slot::Low(self.task.width).of(key), Bound::AtLeast(found.low), work);
        }
        if let Some(key) = key.filter(|_| found.high < known.high) {
            memo.learn(Slot::High.of(key), Bound::AtLeast(!found.high), work);
        }
        Ok(found)
    }

    /// Where costs differ, a position is reached with many different budgets for its dearest game. So
    /// each further search of it answers a wider question, and a few answer them all.
    fn loosened(&self, window: Window, key: Digest) -> Window {
        let (memo, key) = (self.task.basis.context.memo, Slot::Searches(self.task.width).of(key));
        if self.task.measure == Measure::Total || self.task.basis.costs.are_even() {
            return window;
        }
        let searches = memo.recall(key).map_or(0, Bound::cost).min(32);
        memo.learn(key, Bound::AtLeast(searches + 1), 0);
        let slack = window.limit.saturating_mul((1 << searches) - 1) / 4;
        Window {
            enough: window.enough.saturating_sub(slack),
            limit: window.limit.saturating_add(slack),
        }
    }

    /// Tries the guesses. It also gives the best, if one is below the limit and better than `known`.
    fn expand(
        &mut self,
        at: &K::State,
        known: Span,
        turn: Turn,
        window: Window,
    ) -> Result<(Span, Option<Id>), Stopped> {
        let (enough, limit) = (window.enough.max(known.low), window.limit.min(known.high));
        let options = self.options(at, turn, limit)?;
        let guesses = options.useful.as_deref().unwrap_or(turn.guesses);
        let turn = Turn { guesses, cheapest: options.cheapest, ..turn };
        let ranked =
            &options.ranked[..options.ranked.len().min(self.task.width.unwrap_or(usize::MAX))];
        let best = Mutex::new((Span { low: options.others, high: known.high }, None));
        let is_enough = self.any(ranked, turn, |search, option| {
            let limit = limit.min(lock(&best).0.high);
            let own = match option.bound < limit && enough < limit {
                true => search.play(at, option.guess, turn, Window { enough, limit })?,
                false => Span::at_least(option.bound),
            };
            let (span, guess) = &mut *lock(&best);
            if own.high < span.high.min(limit) {
                *guess = Some(option.guess);
            }
            *span = Span { low: span.low.min(own.low), high: span.high.min(own.high) };
            Ok(span.high <= enough)
        })?;
        let (span, guess) = *lock(&best);
        Ok((known.and(if is_enough { Span::at_most(span.high) } else { span }), guess))
    }

    /// The value of one guess. Its outcomes are first looked up and then searched, the hardest first.
    fn play(
        &mut self,
        at: &K::State,
        guess: Id,
        turn: Turn,
        window: Window,
    ) -> Result<Span, Stopped> {
        let (kind, next) = (self.task.kind, Turn { played: turn.played + 1, ..turn });
        let mut outcomes = kind.outcomes(at, guess);
        self.tools
            .meter
            .add(outcomes.iter().map(|own| kind.size(&own.state).min(64) as usize).sum());
        outcomes.sort_by_cached_key(|own| Reverse(kind.size(&own.state)));
        let (mut value, mut open) = (self.at_a_glance(at, guess, &outcomes, next), Vec::new());
        for (index, Outcome { state, .. }) in outcomes.iter().enumerate() {
            let Some((known, window)) = value.need(index, window) else { continue };
            let (known, key) = self.recall(state, known, next, window)?;
            value.learn(index, known);
            open.push((index, key));
        }
        let value = Mutex::new(value);
        self.any(&open, turn, |search, &(index, key)| {
            let need = lock(&value).need(index, window);
            if let Some((known, window)) = need {
                let found = search.search(&outcomes[index].state, (known, key), next, window)?;
                lock(&value).learn(index, found);
            }
            Ok(lock(&value).low() >= window.limit)
        })?;
        Ok(lock(&value).span())
    }

    /// Whether `job` is true of any item. The first mostly decides, so it is tried alone, and then
    /// one on each thread.
    fn any<T: Sync>(
        &mut self,
        items: &[T],
        turn: Turn,
        job: impl Fn(&mut Self, &T) -> Result<bool, Stopped> + Sync,
    ) -> Result<bool, Stopped> {
        let (task, control) = (self.task, self.task.basis.context.control);
        let is_shared = turn.played <= SHARED_UP_TO && control.threads() > 1;
        let (alone, shared) =
            items.split_at(if is_shared { items.len().min(1) } else { items.len() });
        for item in alone {
            if job(self, item)? {
                return Ok(true);
            }
        }
        if shared.is_empty() {
            return Ok(false);
        }
        let decides = |item| Some(job(&mut Self::new(task), item)).filter(|own| *own != Ok(false));
        control.find(shared, decides).unwrap_or(Ok(false))
    }
}

/// What the memo holds of a position. Two of these are kept apart for each width of the search.
enum Slot {
    Low(Option<usize>),
    /// The memo only raises its entries, so it holds an upper bound with its bits flipped.
    High,
    /// How often it has been searched.
    Searches(Option<usize>),
}

impl Slot {
    fn of(self, key: Digest) -> Digest {
        let (kind, width) = match self {
            Self::Low(width) => (0, width),
            Self::High => (1, None),
            Self::Searches(width) => (2, width),
        };
        key + Digest::of_words(KEY_LABEL - 1, [kind, width.unwrap_or(0) as u64])
    }
}
