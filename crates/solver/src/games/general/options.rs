//! The guesses that the search tries at a position, and what is known of the value of one.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::costs::{Measure, times};
use super::kind::{Kind, Outcome, Shortlist};
use super::search::{Search, Task, Turn};
use super::span::{Span, Window};
use crate::engine::{Cost, Digest, INFEASIBLE, Id, Stopped};
use crate::question::Strategy;

/// From so many guesses on, orbits save more time than they take.
const ORBITS_FROM: usize = 12;

pub(super) struct Options {
    /// The most promising first.
    pub ranked: Vec<Trial>,
    /// No other guess has a lower value, unless one of those has too.
    pub others: Cost,
    /// What is left of the turn's guesses for the positions that follow, if any were dropped.
    pub useful: Option<Vec<Id>>,
    /// What the cheapest guess for those costs.
    pub cheapest: Cost,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Trial {
    /// Its value is no lower.
    pub bound: Cost,
    /// The squares of the sizes of its outcomes, summed.
    spread: u64,
    pub guess: Id,
}

impl<K: Kind> Search<'_, K> {
    /// The guesses to try for a value below `limit`.
    ///
    /// A guess is dropped if some reply to it tells nothing, or if a guess that costs no more has the
    /// same outcomes. Both stay true of it in every later position.
    pub fn options(&mut self, at: &K::State, turn: Turn, limit: Cost) -> Result<Options, Stopped> {
        let Task { kind, basis, opening, .. } = self.task;
        let as_given = |guesses: Vec<Id>, others| {
            let ranked = guesses.into_iter().map(|guess| Trial { bound: 0, spread: 0, guess });
            Ok(Options { ranked: ranked.collect(), others, useful: None, cheapest: turn.cheapest })
        };
        let most = self.most_guesses(turn, limit);
        let mut guesses = match opening.get(turn.played as usize) {
            _ if most == 0 => return as_given(Vec::new(), limit),
            Some(&due) => return as_given(vec![due], INFEASIBLE),
            None => match kind.shortlist(at, most, &mut self.tools)? {
                Shortlist::Fitting(guesses) => return as_given(guesses, limit),
                Shortlist::Any => Cow::Borrowed(turn.guesses),
                Shortlist::Only(mut guesses) => {
                    guesses.sort_by_key(|&guess| basis.costs.of(guess));
                    Cow::Owned(guesses)
                }
            },
        };
        let mut orbits =
            (guesses.len() >= ORBITS_FROM).then(|| self.tools.orbits(&kind.view(at))).flatten();
        // Several guesses often have the same outcomes, so a narrow search asks for more than it tries.
        let advised = self.task.width.map(|width| 2 * width).filter(|&top| top < guesses.len());
        if let Some(top) = advised {
            let mut orbits = orbits.take();
            let is_new = |own: &Id| orbits.as_mut().is_none_or(|orbits| orbits.is_new(*own));
            let distinct = Vec::from_iter(guesses.iter().copied().filter(is_new));
            self.tools.meter.add(distinct.len() * (kind.size(at) as usize + 8));
            guesses = basis.rank(Strategy::Entropy, &kind.sets(at), &distinct, top)?.into();
        }
        let is_inherited = matches!(guesses, Cow::Borrowed(_));
        let mut next = Turn { played: turn.played + 1, ..turn };
        let (mut ranked, mut useful, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        let size = kind.size(at);
        self.tools.meter.add_position();
        for &guess in guesses.iter() {
            if orbits.as_mut().is_none_or(|orbits| orbits.is_new(guess)) {
                basis.context.control.check(size as usize)?;
                let outcomes = kind.outcomes(at, guess);
                self.tools.meter.add(size as usize + 16 * outcomes.len());
                let sizes = outcomes.iter().map(|own| kind.size(&own.state));
                if sizes.clone().any(|own| own == size) || !seen.insert(self.digest(&outcomes)) {
                    continue;
                }
                if is_inherited && useful.is_empty() {
                    next.cheapest = basis.costs.of(guess);
                }
                let bound = self.at_a_glance(at, guess, &outcomes, next).low();
                ranked.push(Trial { bound, spread: sizes.map(|own| own * own).sum(), guess });
            }
            useful.push(guess);
        }
        if advised.is_none() {
            ranked.sort_unstable();
        }
        let useful = is_inherited.then_some(useful);
        Ok(Options { ranked, others: INFEASIBLE, useful, cheapest: next.cheapest })
    }

    fn digest(&self, outcomes: &[Outcome<K::State>]) -> Digest {
        let each = outcomes.iter().map(|Outcome { state, times }| {
            let Digest([first, second]) = self.task.kind.digest(state);
            Digest::of_words(0, [first.wrapping_add(*times), second])
        });
        each.fold(Digest::default(), |sum, own| sum + own)
    }

    /// The value of a guess, by the floors of its outcomes.
    pub fn at_a_glance(
        &self,
        at: &K::State,
        guess: Id,
        outcomes: &[Outcome<K::State>],
        next: Turn,
    ) -> Value {
        let Task { kind, basis, measure, .. } = self.task;
        let payers = if measure == Measure::Total { kind.weight(at) } else { 1 };
        let floor = |own: &Outcome<K::State>| (self.floor(&own.state, next), own.times);
        let outcomes = Vec::from_iter(outcomes.iter().map(floor));
        let rest = combined(measure, outcomes.iter().map(|&(span, times)| (span.low, times)));
        Value { measure, cost: payers * basis.costs.of(guess), outcomes, rest }
    }
}

fn combined(measure: Measure, values: impl Iterator<Item = (Cost, u64)>) -> Cost {
    values.fold(0, |all, (value, factor)| match measure {
        Measure::Worst => all.max(value),
        Measure::Total => all.saturating_add(times(factor, value)),
    })
}

/// What is known of the value of a guess, while the search works on its outcomes.
pub(super) struct Value {
    measure: Measure,
    /// What the guess itself adds.
    cost: Cost,
    /// Each with how often it counts.
    outcomes: Vec<(Span, u64)>,
    /// The least that they add.
    rest: Cost,
}

impl Value {
    pub fn low(&self) -> Cost {
        self.cost.saturating_add(self.rest)
    }

    pub fn span(&self) -> Span {
        let highs = self.outcomes.iter().map(|&(span, times)| (span.high, times));
        Span { low: self.low(), high: self.cost.saturating_add(combined(self.measure, highs)) }
    }

    /// What is known of one outcome, and what must be known for the guess to settle its `window`.
    /// `None` if that is known already.
    pub fn need(&self, index: usize, Window { enough, limit }: Window) -> Option<(Span, Window)> {
        let (room, (known, factor)) = (limit.saturating_sub(self.low()), self.outcomes[index]);
        let own = match self.measure {
            _ if room == 0 => return None,
            Measure::Total if factor == 0 => Window::within(INFEASIBLE - 1),
            Measure::Total if limit == INFEASIBLE => Window::below(INFEASIBLE),
            Measure::Total => Window::below(known.low + room.div_ceil(factor)),
            Measure::Worst => Window {
                enough: enough.saturating_sub(self.cost).max(self.rest),
                limit: if limit == INFEASIBLE { limit } else { limit - self.cost },
            },
        };
        (!known.settles(own)).then_some((known, own))
    }

    pub fn learn(&mut self, index: usize, found: Span) {
        let (known, factor) = self.outcomes[index];
        self.outcomes[index].0 = found;
        if self.measure == Measure::Total && self.rest != INFEASIBLE {
            self.rest -= times(factor, known.low);
        }
        self.rest = combined(self.measure, [(self.rest, 1), (found.low, factor)].into_iter());
    }
}
