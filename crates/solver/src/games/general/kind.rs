//! What the general search needs to know of a kind of game.

use std::borrow::Cow;

use numball_core::Reply;

use super::advice::Set;
use super::span::Span;
use super::tools::Tools;
use crate::engine::partition::Mask;
use crate::engine::{Cost, Digest, Id, Stopped, Weights};
use crate::error::Error;
use crate::question::Strategy;

/// A kind of game: its positions, and what a guess makes of one.
///
/// Its bounds count guesses. The search turns them into costs.
pub(super) trait Kind: Sync {
    /// A position.
    type State: Clone + Send + Sync;

    /// The secret, if the game is over since that is known. After the last hit there is no state.
    fn known(&self, at: &Self::State) -> Option<Id>;

    /// It falls with each reply that tells something, and a larger position tends to be harder.
    fn size(&self, at: &Self::State) -> u64;

    /// The weight of the secrets, which each pay for a guess that is played here.
    fn weight(&self, at: &Self::State) -> u64;

    /// The candidates, if there is just one secret and it must be hit.
    fn to_hit<'a>(&self, at: &'a Self::State) -> &'a [Id];

    /// The candidates of the open boards.
    fn sets<'a>(&self, at: &'a Self::State) -> Vec<Set<'a>>;

    /// It is the same for two positions just if they play alike.
    fn digest(&self, at: &Self::State) -> Digest;

    /// The position as the engine's symmetries take it.
    fn view<'a>(&self, at: &'a Self::State) -> View<'a>;

    /// What is clear at a glance of the longest game of the best tree.
    fn longest(&self, at: &Self::State) -> Span;

    /// The same for the least total, from below.
    fn total(&self, at: &Self::State) -> Cost {
        self.weight(at)
    }

    /// What the ordinary search can tell of the longest game, as far as whether `most` guesses do.
    fn look_up_longest(
        &self,
        at: &Self::State,
        most: u32,
        tools: &mut Tools,
    ) -> Result<Span, Stopped>;

    /// What it can tell of the least total, when so many guesses are `left`.
    fn look_up_total(
        &self,
        _at: &Self::State,
        _left: Option<u32>,
        _tools: &mut Tools,
    ) -> Result<Span, Stopped> {
        Ok(Span::UNKNOWN)
    }

    /// The guesses to try, when a game may take `most` more.
    fn shortlist(
        &self,
        at: &Self::State,
        most: u32,
        tools: &mut Tools,
    ) -> Result<Shortlist, Stopped>;

    /// The positions that `guess` may lead to. One that is no harder than another may be left out,
    /// if only the longest game matters.
    fn outcomes(&self, at: &Self::State, guess: Id) -> Vec<Outcome<Self::State>>;

    /// Every position that `guess` may lead to, each with the replies that lead there.
    fn branches(&self, at: &Self::State, guess: Id) -> Result<Branches<Self::State>, Error>;

    /// The guess of a heuristic.
    fn choose(&self, strategy: Strategy, at: &Self::State) -> Result<Id, Error>;

    /// A guess that makes progress, and that is quick to find.
    fn hasty_guess(&self, at: &Self::State) -> Result<Id, Error>;
}

pub(super) type Branches<State> = Vec<(Vec<Reply>, State)>;

/// A position after a guess.
pub(super) struct Outcome<State> {
    pub state: State,
    /// How often its total counts in that of the position before.
    pub times: u64,
}

impl<State> Outcome<State> {
    pub fn once(state: State) -> Self {
        Self { state, times: 1 }
    }
}

/// Secrets with marks. Two positions play alike if a symmetry turns one view into the other.
pub(super) struct View<'a> {
    pub set: Cow<'a, [Id]>,
    pub marks: Weights,
    /// In hard mode, the guesses that are left. No symmetry is then used.
    pub allowed: Option<&'a Mask>,
}

/// Which guesses are worth trying.
pub(super) enum Shortlist {
    /// Any of them, here and in the positions that follow.
    Any,
    /// The best one is among these.
    Only(Vec<Id>),
    /// If any finishes in the guesses that are left, one of these does. The likeliest come first.
    Fitting(Vec<Id>),
}
