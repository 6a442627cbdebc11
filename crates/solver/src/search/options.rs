//! The guesses of one position that may still beat a limit, the most promising first.
//!
//! The order depends on the position alone, so "the first guess that attains the value" is the
//! same guess in every run.

use super::counting::{Branching, Frame, Load};
use super::prices::{Cost, INFEASIBLE};
use super::sieve::Sieve;
use super::{Search, Technique};
use crate::control::Stopped;
use crate::game::{Id, Position};
use crate::heuristic::entropy_chords;
use crate::kernel::{Census, Mask, Numbers};
use crate::symmetry::Orbits;

// Thresholds that only move the running time, set by benchmark.

/// A smaller set ends before its symmetries pay.
const ORBITS_FROM: usize = 8;

/// In widths of the branching, the sizes from which a set's guesses are sorted, and sieved.
const SORTED_FROM: usize = 2;
const SIEVED_FROM: usize = 4;

/// Fewer guesses are tried sooner than they are sorted.
const WORTH_SORTING: usize = 24;

/// What one pass over all guesses shows.
#[expect(clippy::large_enum_variant, reason = "it is matched at once, on the hottest path")]
pub(super) enum Survey<'a> {
    /// This guess tells all candidates apart, and no guess costs less.
    Separated(Id),
    /// No guess costs less than this, which reaches the limit.
    Hopeless(Cost),
    /// There are guesses to try.
    Open(Options<'a>),
}

pub(crate) struct Options<'a> {
    frame: Frame<'a>,
    at: Position<'a>,
    load: Load,
    census: Census,
    sieve: Option<Sieve>,
    /// No guess costs less.
    pub floor: Cost,
    /// The guesses that have not been handed out. Some may be in `tier` already.
    open: Mask,
    /// For large sets, an estimate of each guess's cost.
    estimates: Option<Numbers>,
    /// Guesses that look equally good, and the next of them to look at.
    tier: Option<(Mask, Id)>,
    handed_out: Vec<Id>,
    orbits: Option<Orbits<'a>>,
    seeks_orbits: bool,
    is_bounded: bool,
}

impl<'a> Search<'a> {
    /// Bounds every guess at a position with at least two candidates, which costs at least `known`.
    pub(super) fn survey<'b>(
        &mut self,
        at: Position<'b>,
        known: Cost,
        limit: Cost,
    ) -> Result<Survey<'b>, Stopped>
    where
        'a: 'b,
    {
        let Self { game, prices, control, .. } = *self;
        let load = Load::of(game, at.set);
        let guesses = game.guesses(at);
        let mut census = if self.uses(Technique::Shortcuts) && self.separated(at) <= known {
            Census::until_separated(&game.deck, at.set.len())
        } else {
            Census::new(&game.deck, at.set.len())
        };
        self.count_pass(at);
        game.deck.count_parts(&mut census, at.set, &guesses, control)?;
        if let Some(guess) = census.found {
            return Ok(Survey::Separated(guess));
        }
        let most = |guesses: &Mask| census.parts.keep_greatest(&mut guesses.clone()) as usize;
        let branching = Branching { candidate: most(&census.hits), any: most(&guesses) };
        let frame = Frame { game, prices, depth: at.depth, branching };
        let is_bounded = self.uses(Technique::Counting);
        let floor = match is_bounded {
            true => load.after_guess(frame, true, branching.candidate).min(load.after_guess(
                frame,
                false,
                branching.any,
            )),
            false => prices.charge(at.depth, load.weight()),
        };
        if floor >= limit {
            return Ok(Survey::Hopeless(floor));
        }
        let mut options = Options {
            frame,
            at,
            load,
            census,
            sieve: None,
            floor,
            open: guesses.into_owned(),
            estimates: None,
            tier: None,
            handed_out: Vec::new(),
            orbits: None,
            seeks_orbits: self.uses(Technique::Orbits) && at.set.len() >= ORBITS_FROM,
            is_bounded,
        };
        options.tighten(limit);
        if is_bounded && self.uses(Technique::Sieve) && options.needs_sieve() {
            self.count_pass(at);
            let sieve = Sieve::new(frame, at.set, &mut options.open, control)?;
            let least = (!options.open.is_empty()).then(|| sieve.least(&options.open));
            // The guesses that the first bound dropped cost at least the limit.
            options.floor = floor.max(least.unwrap_or(INFEASIBLE).min(limit));
            options.open.combine(&sieve.below(limit), |open, below| open & below);
            options.sieve = Some(sieve);
        }
        Ok(if options.floor < limit {
            Survey::Open(options)
        } else {
            Survey::Hopeless(options.floor)
        })
    }

    /// Every guess that may cost less than `limit`, in order. `None` when there is none.
    pub fn options<'b>(
        &mut self,
        at: Position<'b>,
        limit: Cost,
    ) -> Result<Option<Options<'b>>, Stopped>
    where
        'a: 'b,
    {
        // With no pass cut short, the survey never ends at one guess.
        let whole = self.techniques.without(Technique::Shortcuts);
        let usual = std::mem::replace(&mut self.techniques, whole);
        let survey = self.survey(at, 0, limit);
        self.techniques = usual;
        let Survey::Open(mut options) = survey? else { return Ok(None) };
        self.sort(&mut options)?;
        Ok(Some(options))
    }

    /// Orders the guesses of a large set by entropy. A small set's stay in the order of their parts.
    pub(super) fn sort(&mut self, options: &mut Options) -> Result<(), Stopped> {
        let (deck, set) = (&self.game.deck, options.at.set);
        if options.estimates.is_none()
            && set.len() > SORTED_FROM * options.frame.branching.width()
            && options.open.count() > WORTH_SORTING
        {
            let mut penalty = entropy_chords(set.len());
            penalty.miss = 1;
            let mut estimates = deck.numbers(penalty.greatest(set.len()));
            self.count_pass(options.at);
            deck.charge(set, &options.open, &penalty, &mut estimates, self.control)?;
            options.estimates = Some(estimates);
        }
        Ok(())
    }

    fn count_pass(&mut self, at: Position) {
        self.meter.add(at.set.len() * self.game.deck.blocks() + 16);
        self.meter.add_position();
    }
}

impl Options<'_> {
    pub fn branching(&self) -> Branching {
        self.frame.branching
    }

    /// Whether the sizes of the parts say much more than their number.
    fn needs_sieve(&self) -> bool {
        let Frame { game, prices, depth, branching } = self.frame;
        let (secrets, width) = (self.at.set.len(), branching.width());
        let is_near_cap = prices.price(depth + 2 + u32::from(game.must_hit())).is_none();
        secrets > SIEVED_FROM * width || (secrets > width && (is_near_cap || game.is_weighted()))
    }

    /// Drops the guesses that cannot cost less than `limit`, and those that tell nothing.
    pub fn tighten(&mut self, limit: Cost) {
        let Branching { candidate, any } = self.frame.branching;
        let too_few = |is_hit: bool, most: usize| {
            let fewest = if is_hit { 1 } else { 2 };
            let is_hopeless = |&parts: &usize| {
                self.is_bounded && self.load.after_guess(self.frame, is_hit, parts) >= limit
            };
            let needed = (fewest..=most).rev().find(is_hopeless).map_or(fewest, |parts| parts + 1);
            self.census.parts.below(needed as u64)
        };
        let (mut hits, mut others) = (too_few(true, candidate), too_few(false, any));
        hits.combine(&self.census.hits, |few, hit| few & hit);
        others.combine(&self.census.hits, |few, hit| few & !hit);
        self.open.combine(&hits, |open, few| open & !few);
        self.open.combine(&others, |open, few| open & !few);
        if let Some(sieve) = &self.sieve {
            self.open.combine(&sieve.below(limit), |open, below| open & below);
        }
    }

    /// The open guesses that look best.
    fn best_tier(&self) -> Option<Mask> {
        let mut tier = Some(self.open.clone()).filter(|open| !open.is_empty())?;
        if let Some(estimates) = &self.estimates {
            estimates.keep_least(&mut tier);
            return Some(tier);
        }
        let most = self.census.parts.keep_greatest(&mut tier);
        let mut hits = self.open.clone();
        hits.combine(&self.census.hits, |open, hit| open & hit);
        // A hit saves as many guesses as two more parts.
        let takes_hits = !hits.is_empty() && self.census.parts.keep_greatest(&mut hits) + 2 >= most;
        Some(if takes_hits { hits } else { tier })
    }

    fn next_open(&mut self) -> Option<Id> {
        loop {
            if let Some((tier, from)) = &mut self.tier
                && let Some(guess) = tier.next_from(*from)
            {
                *from = guess + 1;
                if self.open.contains(guess) {
                    self.open.remove(guess);
                    return Some(guess);
                }
            } else {
                self.tier = Some((self.best_tier()?, 0));
            }
        }
    }

    /// Looks for symmetries once a few guesses have failed, as most small positions end before.
    fn seek_orbits(&mut self) {
        let patience = if self.at.set.len() > 5 * ORBITS_FROM { 1 } else { 4 };
        if self.handed_out.len() >= patience {
            self.seeks_orbits = false;
            self.orbits = Orbits::new(self.frame.game, self.at);
            if let Some(orbits) = &mut self.orbits {
                self.handed_out.iter().for_each(|&guess| _ = orbits.is_new(guess));
            }
        }
    }

    /// Drops all other guesses.
    pub(super) fn restrict(&mut self, guesses: &[Id]) {
        let kept = Mask::of(self.frame.game.deck.codes().len(), guesses.iter().copied());
        self.open.combine(&kept, |open, kept| open & kept);
    }
}

impl Iterator for Options<'_> {
    type Item = Id;

    fn next(&mut self) -> Option<Id> {
        loop {
            let guess = self.next_open()?;
            if self.seeks_orbits {
                self.seek_orbits();
                self.handed_out.push(guess);
            }
            if self.orbits.as_mut().is_none_or(|orbits| orbits.is_new(guess)) {
                return Some(guess);
            }
        }
    }
}
