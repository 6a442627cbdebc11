//! A tree in its shortest form: just its guesses. The game supplies the rest.

use serde::{Deserialize, Serialize};

use super::game::NumberedGame;
use super::partition::Id;

/// The number of each guess, depth first, with branches in the order of their lowest candidates.
/// Stored files hold trees in this form.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Moves(pub Vec<Id>);

impl Moves {
    /// The moves for one candidate.
    pub fn leaf(game: &NumberedGame, secret: Id) -> Self {
        Self(if game.must_hit { vec![secret] } else { Vec::new() })
    }

    /// The moves that play `first`, if it is given, and then each of `rest`.
    pub fn join<'a>(first: Option<Id>, rest: impl IntoIterator<Item = &'a Self>) -> Self {
        let rest = rest.into_iter().flat_map(|moves| &moves.0).copied();
        Self(first.into_iter().chain(rest).collect())
    }
}
