//! A setter who may give some false replies. `docs/lies.md` says why each cut is sound.

mod solve;
mod state;
mod volume;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use numball_core::Reply;

pub(super) use self::state::State;
use self::volume::Volumes;
use super::advice::Set;
use super::basis::Basis;
use super::kind::{Branches, Kind, Outcome, Shortlist, View};
use super::span::Span;
use super::tools::Tools;
use crate::analysis::trusted_weights;
use crate::engine::partition::Mask;
use crate::engine::{Branch, Context, Cost, Digest, Id, Stopped, Technique};
use crate::error::Error;
use crate::heuristic::Greedy;
use crate::question::Strategy;

/// From so many pairs of a guess and a candidate on, orbits save more time than they take.
const ORBITS_FROM: usize = 5000;

pub(super) struct Liar<'a> {
    basis: Basis<'a>,
    /// For each guess, the replies that it can get in the whole game.
    possible: Vec<OnceLock<Vec<Reply>>>,
}

impl<'a> Liar<'a> {
    pub fn new(basis: Basis<'a>) -> Self {
        Self { basis, possible: vec![OnceLock::new(); basis.game().backend.guesses()] }
    }

    fn possible_replies(&self, guess: Id) -> Result<&[Reply], Error> {
        let (Basis { instance, context, .. }, known) = (self.basis, &self.possible[guess as usize]);
        if let Some(replies) = known.get() {
            return Ok(replies);
        }
        let stop = || context.control.must_give_up(0);
        let found = instance.rules.possible_replies(instance.code(guess), &stop)?;
        Ok(known.get_or_init(|| found))
    }

    /// The guesses that counting does not rule out, one of each orbit, the most even split first.
    fn promising(&self, at: &State, guesses: u32, tools: &mut Tools) -> Result<Vec<Id>, Stopped> {
        let Context { game, control, .. } = tools.context;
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
        let options = Self::within_layers(at, guesses, branching, tools)?;
        tools.meter.add_position();
        tools.meter.add(at.set.len() * (backend.blocks() + options.count() / 16) + 64);

        let pays = options.count() * at.set.len() >= ORBITS_FROM;
        let mut orbits = pays.then(|| tools.orbits(&self.view(at))).flatten();
        let volumes = Volumes::new(branching, guesses - 1, most_lies);
        let (common, counts) = (volumes.after_a_lie(at), tools.uses(Technique::Counting));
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
    fn within_layers(
        at: &State,
        guesses: u32,
        branching: u64,
        tools: &Tools,
    ) -> Result<Mask, Stopped> {
        let Context { game, control, .. } = tools.context;
        let mut options = game.backend.all().clone();
        for lies in (0..=at.most_lies().1).rev().filter(|_| tools.uses(Technique::Counting)) {
            let (layer, room) = (at.layer(lies), branching.saturating_pow(guesses - 1 - 2 * lies));
            if room < layer.len() as u64 && !options.is_empty() {
                let largest = game.backend.largest(&layer, &options, control)?;
                options.combine(&largest.below(room + 1), |option, below| option & below);
            }
        }
        Ok(options)
    }
}

impl Kind for Liar<'_> {
    type State = State;

    fn known(&self, at: &State) -> Option<Id> {
        (at.set.len() == 1).then(|| at.set[0])
    }

    /// Each lie that a candidate has left makes it take many times as many leaves.
    fn size(&self, at: &State) -> u64 {
        at.lies.iter().map(|&lies| (1 << (5 * lies.min(4))) + u64::from(lies)).sum()
    }

    fn weight(&self, at: &State) -> u64 {
        self.basis.game().weights.sum(&at.set)
    }

    fn to_hit<'a>(&self, _: &'a State) -> &'a [Id] {
        &[]
    }

    fn sets<'a>(&self, at: &'a State) -> Vec<Set<'a>> {
        vec![Set { candidates: &at.set, boards: 1 }]
    }

    fn digest(&self, at: &State) -> Digest {
        Digest::of_words(
            0,
            at.members().map(|(secret, lies)| u64::from(secret) << 32 | u64::from(lies)),
        )
    }

    fn view<'a>(&self, at: &'a State) -> View<'a> {
        View { set: at.set[..].into(), marks: at.weights(), allowed: None }
    }

    fn longest(&self, at: &State) -> Span {
        Span { low: at.pair_bound().into(), high: at.enough() }
    }

    /// The setter can be honest until just two of a layer are left, with all their lies.
    fn look_up_longest(&self, at: &State, most: u32, tools: &mut Tools) -> Result<Span, Stopped> {
        let (most_lies, next) = at.most_lies();
        for lies in (0..=next).rev() {
            if !tools.fits(&at.layer(lies), None, most.saturating_sub(2 * lies))? {
                return Ok(Span::at_least(Cost::from(most) + 1));
            }
        }
        Ok(if most_lies == 0 { Span::at_most(most.into()) } else { Span::UNKNOWN })
    }

    fn shortlist(&self, at: &State, most: u32, tools: &mut Tools) -> Result<Shortlist, Stopped> {
        self.promising(at, most, tools).map(Shortlist::Fitting)
    }

    fn outcomes(&self, at: &State, guess: Id) -> Vec<Outcome<State>> {
        at.branches(self.basis.game(), guess).into_iter().map(Outcome::once).collect()
    }

    fn branches(&self, at: &State, guess: Id) -> Result<Branches<State>, Error> {
        let mut parts = BTreeMap::<Reply, Vec<Id>>::new();
        for &secret in &at.set {
            parts.entry(self.basis.instance.reply(secret, guess)).or_default().push(secret);
        }
        let mut branches =
            Vec::from_iter(parts.iter().map(|(&reply, part)| (vec![reply], at.after(part))));
        // All replies that are true for no candidate lead to the same position.
        if at.most_lies().0 > 0 {
            let lies = self.possible_replies(guess)?.iter().filter(|own| !parts.contains_key(own));
            let lies = Vec::from_iter(lies.copied());
            branches.extend((!lies.is_empty()).then(|| (lies, at.after(&[]))));
        }
        Ok(branches)
    }

    /// It plays as `next --lies` does.
    fn choose(&self, strategy: Strategy, at: &State) -> Result<Id, Error> {
        let greedy = Greedy::of(strategy).expect("the strategy is a heuristic");
        let start = Branch { set: at.set.clone(), depth: 0, allowed: None };
        let mut game = self.basis.game().starting_at(start);
        // Equal trust changes no choice, and the heuristics are far quicker with no weights.
        let most = at.most_lies().0;
        if at.lies.iter().any(|&lies| lies < most) {
            let wrong = Vec::from_iter(at.lies.iter().map(|&lies| (most - lies) as usize));
            game.weights = trusted_weights(&game, &wrong);
        }
        Ok(greedy.choose(&game, game.root(), self.basis.context.control)?)
    }

    fn hasty_guess(&self, at: &State) -> Result<Id, Error> {
        let (game, trusted) = (self.basis.game(), at.layer(at.most_lies().0));
        let set = if game.backend.playable(&trusted).is_empty() { &at.set } else { &trusted };
        let guesses = game.obvious_guesses(set);
        Ok(guesses[guesses.len() / 2])
    }
}
