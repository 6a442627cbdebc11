//! What every kind of game is made of.

use std::sync::Arc;

use numball_core::Scope;

use super::choice::Choice;
use super::costs::Costs;
use super::counting::Counting;
use crate::engine::symmetry::Group;
use crate::engine::{Context, Control, Id, NumberedGame};
use crate::instance::{Change, Index, Instance, narrowed};

/// The game on one board with true replies, and what the rules add to that.
#[derive(Clone, Copy)]
pub(super) struct Basis<'a> {
    pub instance: &'a Instance,
    pub context: Context<'a>,
    /// The symmetries that also keep the costs and the setter's choices.
    pub group: Option<&'a Group>,
    pub costs: &'a Costs,
    pub choice: Option<&'a Choice>,
    pub counting: &'a Counting,
}

impl<'a> Basis<'a> {
    pub fn game(self) -> &'a NumberedGame {
        self.context.game
    }
}

/// See [`Basis::group`]. After a stop it finds no more symmetries.
pub(super) fn group(instance: &Instance, costs: &Costs, control: &Control) -> Option<Arc<Group>> {
    let (rules, group) = (&instance.rules, instance.game.group.as_ref()?);
    if !rules.is_uncertain() && costs.are_even() {
        return Some(Arc::clone(group));
    }
    let keeps = |change, words: &Index| {
        let keeps_choices = match change {
            _ if !rules.is_uncertain() => true,
            // The tiles move with their places, unless a symbol repeats: its first copy gets the yellow.
            Change::Places(..) => rules.spec().repeats == Some(Scope::None),
            // A table's symmetries are known to keep its parts, but not how those overlap.
            _ => rules.table().is_none(),
        };
        let keeps_cost = |&guess: &Id| {
            words.image(change, guess).is_some_and(|own| costs.of(own) == costs.of(guess))
        };
        keeps_choices && !control.should_stop() && costs.rising.iter().all(keeps_cost)
    };
    narrowed(group, keeps).map(Arc::new)
}
