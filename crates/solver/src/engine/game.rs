//! A game in numbers, and the positions that arise in it.

use std::borrow::Cow;
use std::sync::Arc;

use super::digest::Digest;
use super::partition::{Backend, Id, Mask};
use super::symmetry::{Group, Keys, Orbits, Renaming};
use super::weights::Weights;

/// All that the search knows of a game. A clone shares the large parts.
#[derive(Clone)]
pub(crate) struct NumberedGame {
    pub backend: Arc<Backend>,
    /// Symmetries that keep the guesses and the splits. They need not keep the secrets.
    pub group: Option<Arc<Group>>,
    pub weights: Weights,
    /// Whether the last candidate still has to be guessed. If so, every secret is a guess.
    pub must_hit: bool,
    pub guess_rule: GuessRule,
    /// The position to solve. Some guess tells any two of its candidates apart.
    pub start: Branch,
}

/// Which guesses may be played. They never grow as a game goes on, and they include every
/// candidate that is a guess at all.
#[derive(Clone)]
pub(crate) enum GuessRule {
    Any,
    Candidates,
    /// Each reply rules some guesses out, as in Wordle's hard mode.
    Narrowing(Arc<dyn Narrowing>),
}

pub(crate) trait Narrowing: Send + Sync {
    /// Those of `guesses` that are left once `guess` has had the reply that `secret` gives.
    fn after(&self, guess: Id, secret: Id, guesses: &Mask) -> Mask;
}

/// A point in a game.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a> {
    /// The candidates: the secrets that are still possible, in rising order. There is at least one.
    pub set: &'a [Id],
    /// The guesses played since the start.
    pub depth: u32,
    /// The guesses that are left, if replies have narrowed them.
    pub allowed: Option<&'a Mask>,
}

/// A [`Position`] that owns its data.
#[derive(Clone)]
pub(crate) struct Branch {
    pub set: Vec<Id>,
    pub depth: u32,
    pub allowed: Option<Mask>,
}

impl Position<'_> {
    pub fn to_branch(self) -> Branch {
        Branch { set: self.set.to_vec(), depth: self.depth, allowed: self.allowed.cloned() }
    }
}

impl Branch {
    pub fn position(&self) -> Position<'_> {
        Position { set: &self.set, depth: self.depth, allowed: self.allowed.as_ref() }
    }
}

impl NumberedGame {
    pub fn root(&self) -> Position<'_> {
        self.start.position()
    }

    /// The same game with another position to solve.
    pub fn starting_at(&self, position: Branch) -> Self {
        Self {
            backend: Arc::clone(&self.backend),
            group: self.group.clone(),
            weights: self.weights.clone(),
            must_hit: self.must_hit,
            guess_rule: self.guess_rule.clone(),
            start: Branch { depth: 0, ..position },
        }
    }

    /// The candidates at the start.
    pub fn secrets(&self) -> &[Id] {
        &self.start.set
    }

    /// Whether every guess may be played in every position. A set is then never easier than a subset
    /// of it.
    #[inline]
    pub fn allows_any_guess(&self) -> bool {
        matches!(self.guess_rule, GuessRule::Any)
    }

    /// Whether these candidates take no further guess.
    pub fn is_over(&self, set: &[Id]) -> bool {
        set.len() == 1 && !self.must_hit
    }

    /// The guess that an opening calls for here, if the game goes on.
    pub fn due(&self, at: Position, opening: &[Id]) -> Option<Id> {
        opening.get(at.depth as usize).copied().filter(|_| !self.is_over(at.set))
    }

    /// The guesses that may be played.
    pub fn guesses<'a>(&'a self, at: Position<'a>) -> Cow<'a, Mask> {
        match self.guess_rule {
            GuessRule::Candidates => Cow::Owned(self.backend.mask(at.set.iter().copied())),
            GuessRule::Any | GuessRule::Narrowing(_) => {
                Cow::Borrowed(at.allowed.unwrap_or(self.backend.all()))
            }
        }
    }

    /// What a player with no plan picks from: the candidates. If none of them is a guess, it is the
    /// guesses that tell something.
    pub fn obvious_guesses<'a>(&self, set: &'a [Id]) -> Cow<'a, [Id]> {
        match self.backend.playable(set) {
            [] => {
                let mut splitter = self.backend.splitter(set);
                self.backend.all().iter().filter(|&own| splitter.split(own).len() > 1).collect()
            }
            candidates => Cow::Borrowed(candidates),
        }
    }

    /// If replies narrow the guesses, those that are left when `guess` has led to `part`.
    pub fn allowed_after(&self, at: Position, guess: Id, part: &[Id]) -> Option<Mask> {
        match &self.guess_rule {
            GuessRule::Narrowing(rule) => Some(rule.after(guess, part[0], &self.guesses(at))),
            GuessRule::Any | GuessRule::Candidates => None,
        }
    }

    /// The positions that a guess can lead to, in the order of their lowest candidates.
    pub fn branches(&self, at: Position, guess: Id) -> Vec<Branch> {
        let mut branches = self.parts(at, guess);
        for branch in branches.iter_mut().filter(|branch| branch.set.len() > 1) {
            branch.allowed = self.allowed_after(at, guess, &branch.set);
        }
        branches
    }

    /// The same without narrowing the guesses, for a caller that needs only the candidates.
    pub fn parts(&self, at: Position, guess: Id) -> Vec<Branch> {
        if at.set == [guess] {
            return Vec::new();
        }
        let mut splitter = self.backend.splitter(at.set);
        splitter.split(guess);
        let branch =
            |part: &[Id]| Branch { set: part.to_vec(), depth: at.depth + 1, allowed: None };
        splitter.parts().map(branch).collect()
    }

    /// The group, if it keeps the guesses that are allowed here.
    fn group_at(&self, at: Position) -> Option<&Group> {
        self.group.as_deref().filter(|_| at.allowed.is_none())
    }

    /// A key for just this position, leaving out its depth.
    pub fn plain_key(&self, at: Position) -> Digest {
        let allowed = at.allowed.map_or(&[][..], |allowed| allowed.words());
        Digest::of_set(&self.weights, at.set) + Digest::of_words(0, allowed.iter().copied())
    }

    /// A key that symmetric positions mostly share, leaving out the depth.
    pub fn shared_key(&self, keys: &mut Keys, at: Position) -> Digest {
        match self.group_at(at) {
            Some(group) => keys.of(group, &self.weights, at.set),
            None => self.plain_key(at),
        }
    }

    /// The [`shared_key`](Self::shared_key), and the renaming that makes all positions with that key
    /// the same.
    pub fn shared_form(&self, keys: &mut Keys, at: Position) -> (Digest, Option<Renaming>) {
        let key = self.shared_key(keys, at);
        (key, self.group_at(at).map(|group| keys.renaming(group, &self.weights, at.set, key)))
    }

    /// The symmetries of a position, or `None` if it has none.
    pub fn orbits(&self, at: Position) -> Option<Orbits<'_>> {
        Orbits::new(self.group_at(at)?, &self.weights, at.set)
    }

    /// Whether finding the symmetries of a set is likely to save more of a pass than it takes.
    pub fn orbits_pay(&self, set: &[Id]) -> bool {
        // Set by benchmark. With many symbols, even a small set leaves most of them alike.
        let has_many_symbols = self.group.as_ref().is_some_and(|group| group.symbols() >= 16);
        let blocks = self.backend.blocks();
        blocks >= 16 && set.len() * blocks >= if has_many_symbols { 500 } else { 6000 }
    }

    /// A filter that passes one guess of each orbit, and none from the orbits of `known`.
    pub fn unlike<'a>(&'a self, at: Position, known: &'a [Id]) -> impl FnMut(Id) -> bool + use<'a> {
        let mut orbits = self.orbits(at);
        let mut is_new =
            move |guess| orbits.as_mut().map_or(!known.contains(&guess), |own| own.is_new(guess));
        known.iter().for_each(|&guess| _ = is_new(guess));
        is_new
    }
}
