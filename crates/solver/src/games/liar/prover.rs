//! Decides whether a position can be finished in so many guesses. `docs/lies.md` says why each cut
//! is sound.

use std::cmp::Reverse;

use super::state::State;
use super::volume::Volumes;
use crate::engine::partition::Mask;
use crate::engine::symmetry::{Keys, Orbits};
use crate::engine::{
    Bound, Context, Digest, INFEASIBLE, Id, Meter, Position, Prices, Search, Stopped, Technique,
    deeper,
};

/// With so many guesses left, a position is worth sharing among the threads.
const SHARED_FROM: u32 = 4;

/// From so many pairs of a guess and a candidate on, orbits save more time than they take.
const ORBITS_FROM: usize = 5000;

/// Keeps these keys apart from those of the honest search, in the same memo.
const KEY_LABEL: u32 = u32::MAX;

/// One thread's search.
pub(super) struct Prover<'a> {
    context: Context<'a>,
    /// Free, up to a cap that no question exceeds.
    prices: &'a Prices,
    honest: Search<'a>,
    keys: Keys,
    meter: Meter<'a>,
}

impl<'a> Prover<'a> {
    pub fn new(context: Context<'a>, prices: &'a Prices) -> Self {
        let (honest, meter) = (Search::new(context, prices), Meter::new(context.control));
        Self { context, prices, honest, keys: Keys::default(), meter }
    }

    /// Whether some tree that begins with `opening` leaves one candidate within `guesses`.
    pub fn fits(&mut self, at: &State, opening: &[Id], guesses: u32) -> Result<bool, Stopped> {
        self.context.control.check(at.set.len())?;
        match (self.known(at, guesses)?, opening) {
            (Some(answer), []) => Ok(answer),
            (None, []) => Ok(self.winning_guess(at, guesses)?.is_some()),
            (Some(false), _) => Ok(false),
            _ if at.set.len() == 1 => Ok(true),
            (_, [guess, rest @ ..]) => {
                let branches = at.branches(self.context.game, *guess);
                all(&branches, |branch| self.fits(branch, rest, guesses - 1))
            }
        }
    }

    /// A first guess of a tree that fits, if there is one. There are two candidates or more.
    pub fn winning_guess(&mut self, at: &State, guesses: u32) -> Result<Option<Id>, Stopped> {
        let before = self.meter.work();
        let options = self.promising(at, guesses)?;
        let found = deeper(|| self.first_to_win(at, &options, guesses))?;
        let bound = if found.is_some() { Bound::Exact(0) } else { Bound::AtLeast(INFEASIBLE) };
        if let Some(key) = self.key(at, guesses).filter(|_| at.most_lies().0 > 0) {
            self.context.memo.learn(key, bound, self.meter.work() - before);
        }
        Ok(found)
    }

    fn uses(&self, technique: Technique) -> bool {
        self.context.techniques.uses(technique)
    }

    /// The answer, if it takes no search among positions with lies.
    fn known(&mut self, at: &State, guesses: u32) -> Result<Option<bool>, Stopped> {
        if at.pair_bound() > guesses {
            return Ok(Some(false));
        } else if at.set.len() <= 2 || at.enough() <= guesses.into() {
            return Ok(Some(true));
        }
        let (most, next) = at.most_lies();
        if most == 0 {
            return self.fits_honestly(&at.set, guesses).map(Some);
        }
        if let Some(bound) = self.key(at, guesses).and_then(|key| self.context.memo.recall(key)) {
            return Ok(Some(bound.is_exact()));
        }
        // The setter can be honest until just two of a layer are left, with all their lies.
        let layers = (0..=next).rev();
        let may_fit = all(layers, |lies| self.fits_honestly(&at.layer(lies), guesses - 2 * lies))?;
        Ok((!may_fit).then_some(false))
    }

    /// Whether the secret can be told among `set` within `guesses`, if every reply is true.
    fn fits_honestly(&mut self, set: &[Id], guesses: u32) -> Result<bool, Stopped> {
        let depth = self.prices.cap().expect("the prices have a cap") - guesses;
        Ok(self.honest.solve(Position { set, depth, allowed: None }, 1)?.cost() == 0)
    }

    fn key(&mut self, at: &State, guesses: u32) -> Option<Digest> {
        if !self.uses(Technique::Memo) {
            return None;
        }
        let group = self.context.game.group.as_deref().filter(|_| self.uses(Technique::Renaming));
        let key = match group {
            Some(group) => self.keys.of(group, &at.weights(), &at.set),
            None => Digest::of_set(&at.weights(), &at.set),
        };
        self.meter.add(at.set.len() + 32);
        Some(key + Digest::of_words(KEY_LABEL, [guesses.into()]))
    }

    /// The guesses that counting does not rule out, one of each orbit, the most even split first.
    fn promising(&mut self, at: &State, guesses: u32) -> Result<Vec<Id>, Stopped> {
        let Context { game, control, .. } = self.context;
        let (backend, most_lies) = (&game.backend, at.most_lies().0);
        if at.pair_bound() > guesses {
            return Ok(Vec::new());
        }
        // With two candidates, or with no lie left, no guess beats one that separates them.
        let would_win = at.set.len() == 2 || most_lies == 0 && backend.may_separate(at.set.len());
        if would_win
            && let Some(guess) = backend.first_to_separate(&at.set, backend.playable(&at.set))
        {
            return Ok(vec![guess]);
        }
        let counts = backend.count_parts(&at.set, backend.all(), would_win, control)?;
        if let Some(guess) = counts.found {
            return Ok(vec![guess]);
        }
        let branching = counts.most(backend.all()).max(counts.most(&counts.hits) + 1) as u64;
        let options = self.within_layers(at, guesses, branching)?;
        self.meter.add_position();
        self.meter.add(at.set.len() * (backend.blocks() + options.count() / 16) + 64);

        let pays = self.uses(Technique::Orbits) && options.count() * at.set.len() >= ORBITS_FROM;
        let group = game.group.as_deref().filter(|_| pays);
        let mut orbits = group.and_then(|group| Orbits::new(group, &at.weights(), &at.set));
        let volumes = Volumes::new(branching, guesses - 1, most_lies);
        let (common, counts) = (volumes.after_a_lie(at), self.uses(Technique::Counting));
        let mut gains = vec![0; at.set[at.set.len() - 1] as usize + 1];
        at.members().for_each(|(secret, lies)| gains[secret as usize] = volumes.gain(lies));
        let gain =
            |part: &[Id]| part.iter().map(|&own| gains[own as usize]).fold(0, u64::saturating_add);

        let (mut splitter, mut ranks) = (backend.splitter(&at.set), Vec::new());
        for guess in options.iter().filter(|&own| orbits.as_mut().is_none_or(|o| o.is_new(own))) {
            control.check(at.set.len())?;
            let parts = splitter.split(guess).len();
            let hit = splitter.is_hit().then(|| gain(&[guess]));
            if hit.is_none() && parts == 1 {
                continue;
            }
            let (mut largest, mut squares) = (0, 0u128);
            for gain in splitter.parts().map(gain).chain(hit) {
                (largest, squares) =
                    (gain.max(largest), squares.saturating_add(u128::from(gain).pow(2)));
            }
            if !counts || common.saturating_add(largest) <= volumes.room {
                ranks.push((squares, guess));
            }
        }
        ranks.sort_unstable();
        Ok(ranks.into_iter().map(|(_, guess)| guess).collect())
    }

    /// The guesses that leave no more of each layer than its honest game has leaves for.
    fn within_layers(&self, at: &State, guesses: u32, branching: u64) -> Result<Mask, Stopped> {
        let Context { game, control, .. } = self.context;
        let mut options = game.backend.all().clone();
        for lies in (0..=at.most_lies().1).rev().filter(|_| self.uses(Technique::Counting)) {
            let (layer, room) = (at.layer(lies), branching.saturating_pow(guesses - 1 - 2 * lies));
            if room < layer.len() as u64 && !options.is_empty() {
                let largest = game.backend.largest(&layer, &options, control)?;
                options.combine(&largest.below(room + 1), |option, below| option & below);
            }
        }
        Ok(options)
    }

    /// The first guess mostly wins if any does. So it is tried alone, and then one on each thread.
    fn first_to_win(
        &mut self,
        at: &State,
        options: &[Id],
        guesses: u32,
    ) -> Result<Option<Id>, Stopped> {
        let alone = if self.is_shared(guesses) { options.len().min(1) } else { options.len() };
        for &guess in &options[..alone] {
            if self.wins(at, guess, guesses)? {
                return Ok(Some(guess));
            }
        }
        let Self { context, prices, .. } = *self;
        let winner = |&guess: &Id| {
            let wins = Self::new(context, prices).wins(at, guess, guesses);
            wins.map(|wins| wins.then_some(guess)).transpose()
        };
        context.control.find(&options[alone..], winner).transpose()
    }

    /// Whether every reply to `guess` leads to a position that fits. The largest are tried first,
    /// as they are the likeliest to fail.
    fn wins(&mut self, at: &State, guess: Id, guesses: u32) -> Result<bool, Stopped> {
        let Self { context, prices, .. } = *self;
        context.control.check(at.set.len())?;
        let (mut branches, left) = (at.branches(context.game, guess), guesses - 1);
        self.meter.add(at.set.len() * branches.len() / 8 + 8);
        let volumes = Volumes::new(branches.len() as u64, left, at.most_lies().0);
        branches.sort_by_cached_key(|branch| Reverse(volumes.of(branch)));
        let mut open = Vec::new();
        for branch in &branches {
            match self.known(branch, left)? {
                Some(false) => return Ok(false),
                Some(true) => {}
                None => open.push(branch),
            }
        }
        let (alone, shared) =
            open.split_at(open.len().min(if self.is_shared(left) { 2 } else { usize::MAX }));
        if !all(alone, |branch| Ok(self.winning_guess(branch, left)?.is_some()))? {
            return Ok(false);
        }
        let failure = |branch: &&State| {
            Some(Self::new(context, prices).fits(branch, &[], left)).filter(|own| *own != Ok(true))
        };
        context.control.find(shared, failure).unwrap_or(Ok(true))
    }

    fn is_shared(&self, guesses: u32) -> bool {
        guesses >= SHARED_FROM && self.context.control.threads() > 1
    }
}

fn all<T>(
    items: impl IntoIterator<Item = T>,
    test: impl FnMut(T) -> Result<bool, Stopped>,
) -> Result<bool, Stopped> {
    items.into_iter().map(test).find(|outcome| *outcome != Ok(true)).unwrap_or(Ok(true))
}
