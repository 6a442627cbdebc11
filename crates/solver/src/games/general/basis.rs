//! What every kind of game is made of.

use super::choice::Choice;
use super::costs::Costs;
use super::counting::Counting;
use crate::engine::{Context, NumberedGame};
use crate::instance::Instance;

/// The game on one board with true replies, and what the rules add to that.
#[derive(Clone, Copy)]
pub(super) struct Basis<'a> {
    pub instance: &'a Instance,
    pub context: Context<'a>,
    pub costs: &'a Costs,
    pub choice: Option<&'a Choice>,
    pub counting: &'a Counting,
}

impl<'a> Basis<'a> {
    pub fn game(self) -> &'a NumberedGame {
        self.context.game
    }
}
