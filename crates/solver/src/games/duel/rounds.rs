//! The two players take turns to answer each other's mix, until neither can do better.

use num_traits::{One, ToPrimitive, Zero};
use numball_core::duel::Duel;
use numball_core::equilibrium::Fraction;
use numball_core::{NEVER, Ties};
use rustc_hash::FxHashSet;

use super::pool::{Mix, Pool, pure};
use super::responder::{Effort, Responder};
use super::rival::Rival;
use super::{DuelSolution, PlainPlay};
use crate::anytime::{Aim, Played};
use crate::error::Error;
use crate::games::HEURISTICS;
use crate::question::Strategy;

/// The most turns of short searches before the first proof.
const BRIEF_TURNS: usize = 12;

/// Under a time limit, the least total first gets one of so many parts of the time.
const LEAST_TOTAL_PARTS: u32 = 4;

pub(super) struct Rounds<'a> {
    responder: Responder<'a>,
    pool: Pool,
    /// For each seat, its best mix so far, and the chance that this is proved to have.
    proved: [(Mix, Fraction); 2],
    /// The rivals whose best answer is in the pool, under these rules for ties.
    answered: FxHashSet<(Rival, Ties)>,
    /// The tree of the least total so far, and whether that is proved the least.
    least: (Played, bool),
}

impl<'a> Rounds<'a> {
    /// Finds first trees and first bounds, so that there is an answer whenever the run stops.
    pub fn start(responder: Responder<'a>, ties: Ties) -> Result<Self, Error> {
        let mut least = match responder.heuristic(HEURISTICS[0]) {
            Err(Error::TooDeep { .. }) => responder.heuristic(Strategy::Entropy)?,
            played => played?,
        };
        let mut pool = Pool::new(&least, ties);
        for &strategy in HEURISTICS[1..].iter().take_while(|_| !responder.monitor.must_end()) {
            let played = match responder.heuristic(strategy) {
                Err(Error::TooDeep { .. } | Error::Stopped) => continue,
                played => played?,
            };
            pool.add(&played);
            if played.stats.total < least.stats.total {
                least = played;
            }
        }
        // Where no guess is needed, every duel is a tie, and there is no race to search.
        let is_tie = least.stats.worst() == 0;
        let sure = |seat: usize| if is_tie { pool.values[seat].clone() } else { Fraction::zero() };
        let proved = [0, 1].map(|seat| (pure(0), sure(seat)));
        let mut rounds = Self {
            responder,
            pool,
            proved,
            answered: FxHashSet::default(),
            least: (least, is_tie),
        };
        for seat in [0, 1].into_iter().filter(|_| !is_tie) {
            rounds.answer(seat, rounds.pool.mixes[1 - seat].clone(), Effort::Count)?;
        }
        Ok(rounds)
    }

    pub fn run(mut self) -> Result<DuelSolution, Error> {
        if !self.responder.solver.is_quick() {
            self.search_briefly()?;
        }
        self.seek_least_total(LEAST_TOTAL_PARTS)?;
        while let Some(seat) = self.open_seat(0).or_else(|| self.open_seat(1)) {
            self.prove(seat)?;
            if let Some(other) = self.open_seat(1 - seat) {
                self.prove(other)?;
            }
        }
        let is_settled = [0, 1].into_iter().all(|seat| self.is_settled(seat));
        self.seek_least_total(1)?;
        let plain = pure(self.pool.add(&self.least.0));
        let against_best = [self.against_best(0, &plain)?, self.against_best(1, &plain)?];
        self.finish(against_best, is_settled)
    }

    /// Short searches, until neither player finds a better tree.
    fn search_briefly(&mut self) -> Result<(), Error> {
        let mut idle = 0;
        for seat in [0, 1].into_iter().cycle().take(BRIEF_TURNS) {
            let trees = self.pool.trees.len();
            if self.open_seat(seat).is_some() {
                self.answer(seat, self.pool.mixes[1 - seat].clone(), Effort::Brief)?;
            }
            idle = if self.pool.trees.len() == trees { idle + 1 } else { 0 };
            if idle == 2 {
                break;
            }
        }
        Ok(())
    }

    /// The exact search for `seat`. It leaves half of the time to the other, if that has work.
    fn prove(&mut self, seat: usize) -> Result<(), Error> {
        let parts = if self.is_settled(1 - seat) || self.pool.ties(0).is_split() { 1 } else { 2 };
        self.answer(seat, self.pool.mixes[1 - seat].clone(), Effort::Prove(parts))
    }

    fn seek_least_total(&mut self, parts: u32) -> Result<(), Error> {
        if !self.least.1 && !self.responder.monitor.must_end() {
            self.least = self.responder.least_total(&self.least.0, parts)?;
            self.pool.add(&self.least.0);
        }
        Ok(())
    }

    /// `seat`, if a search for it could still tell something, and there is time.
    fn open_seat(&self, seat: usize) -> Option<usize> {
        (!self.is_settled(seat) && !self.responder.monitor.must_end()).then_some(seat)
    }

    /// Whether `seat` has no better tree than the pool's, as far as the search can tell.
    fn is_settled(&self, seat: usize) -> bool {
        self.proved[1 - seat].1 == self.pool.values[1 - seat]
            || self.answered.contains(&self.race(seat, &self.pool.mixes[1 - seat]))
    }

    /// The race of the player in `seat` against `mix`.
    fn race(&self, seat: usize, mix: &Mix) -> (Rival, Ties) {
        let most = Aim::most_rival_games(&self.responder.solver.instance.game);
        (Rival::of(mix, &self.pool, most), self.pool.ties(seat))
    }

    /// Answers the other player's `mix` from `seat`. It keeps the tree if that is better than the
    /// pool's, and the mix if that is now proved to be the other player's best so far.
    fn answer(&mut self, seat: usize, mix: Mix, effort: Effort) -> Result<(), Error> {
        let (rival, ties) = self.race(seat, &mix);
        let (known, known_chance) = self.pool.best(seat, &mix);
        let Some(response) = self.responder.respond(&rival, ties, known, effort)? else {
            return Ok(());
        };
        let is_better = |own: &Played| self.pool.chance(seat, &own.stats, &mix) > known_chance;
        if let Some(played) = response.played.filter(is_better) {
            self.pool.add(&played);
        }
        if response.is_best {
            self.answered.insert((rival, ties));
        }
        let sure = Fraction::one() - response.bound;
        // When ties are split, the two seats are alike.
        for other in [0, 1].into_iter().filter(|&other| other != seat || ties.is_split()) {
            if sure > self.proved[other].1 {
                self.proved[other] = (mix.clone(), sure.clone());
            }
        }
        let near = |seat: usize| self.proved[seat].1.to_f64().unwrap_or_default();
        self.responder.monitor.game_value(near(0), 1.0 - near(1));
        Ok(())
    }

    /// The chance of `mix` in `seat` against its best answer, if that can be proved.
    fn against_best(&mut self, seat: usize, mix: &Mix) -> Result<Option<Fraction>, Error> {
        let race = self.race(1 - seat, mix);
        let is_tie = race.0.games.is_empty();
        if !is_tie && !self.answered.contains(&race) && !self.responder.monitor.must_end() {
            self.answer(1 - seat, mix.clone(), Effort::Prove(1))?;
        }
        let is_proved = is_tie || (race.0.is_exact && self.answered.contains(&race));
        Ok(is_proved.then(|| Fraction::one() - self.pool.best(1 - seat, mix).1))
    }

    fn finish(
        self,
        against_best: [Option<Fraction>; 2],
        is_settled: bool,
    ) -> Result<DuelSolution, Error> {
        let Self { responder, pool, proved, least: (Played { tree, stats }, is_least), .. } = self;
        let against_mix = [0, 1].map(|seat| pool.chance(seat, &stats, &proved[1 - seat].0));
        let [one, other] = proved.each_ref().map(|(mix, _)| pool.spell_out(mix));
        let (mixes, replayed) = ([one.0, other.0], [one.1, other.1]);
        let [(_, first), (_, second)] = proved;
        let rules = responder.solver.rules().clone();
        let duel = Duel {
            rules,
            ties: pool.ties(0),
            mixes,
            lower: first,
            upper: Fraction::one() - second,
        };
        Ok(DuelSolution {
            replay: duel.confirm(replayed, NEVER)?,
            least_total: PlainPlay { tree, stats, is_least, against_mix, against_best },
            is_rounded: is_settled && duel.value().is_none(),
            duel,
        })
    }
}
