//! Confirms a symmetry on the whole game. A false one would give a false proof, so nothing here is
//! sampled.
//!
//! A symmetry must turn guesses into guesses, and splits into splits. The built-in rules are known
//! to keep the splits, and the tests show it. A formula or a table is checked cell by cell.

use std::sync::Arc;

use numball_core::{Clue, Guesses, Rules, Scope};

use super::images::Index;
use super::known::{is_shuffle_blind, shuffles_of};
use super::proposals::{Change, shuffles};
use crate::engine::partition::{Backend, Processor, Words};
use crate::engine::symmetry::Group;
use crate::engine::{Control, Id};

/// The group for the engine, which has numbered `words`, of which `secrets` are the candidates.
pub(crate) fn group(
    (rules, clues): (&Rules, &[Clue]),
    words: Arc<Words>,
    (backend, secrets): (&Backend, &[Id]),
    (processor, control): (Processor, &Control),
) -> Option<Group> {
    if !is_shuffle_blind(rules) {
        let index = Index::new(words.iter());
        let shuffles = shuffles(words.length(), words.symbols(), |change| {
            !control.should_stop()
                && index
                    .moves(change)
                    .is_some_and(|image| backend.is_kept_by(&image, secrets, control))
        });
        return Group::new(Arc::clone(&words), shuffles, false, processor);
    }
    let is_narrowed = rules.guess_rule() == Guesses::Hard && !clues.is_empty();
    let shuffles = shuffles_of(rules).filter(|_| !is_narrowed)?;
    Group::new(
        words,
        shuffles,
        rules.spec().repeats.is_some_and(|scope| scope != Scope::None),
        processor,
    )
}

/// The part of `group` that comes of the changes which `keeps` confirms. That is given the
/// group's words.
pub(crate) fn narrowed(group: &Group, keeps: impl Fn(Change, &Index) -> bool) -> Option<Group> {
    let (words, own) = (group.words(), group.shuffles());
    let index = Index::new(words.iter());
    let are_alike =
        |classes: &[u8], a: u8, b: u8| classes[usize::from(a)] == classes[usize::from(b)];
    let shuffles = shuffles(words.length(), words.symbols(), |change| {
        let is_in_group = match change {
            Change::Symbols(a, b) => are_alike(&own.symbols, a, b),
            Change::Places(a, b) => are_alike(&own.places, a, b),
            Change::SymbolsIn { place, a, b } => {
                own.within_places.as_ref().is_some_and(|classes| are_alike(&classes[place], a, b))
            }
            Change::Reversal(_) => own.reversal,
        };
        is_in_group && keeps(change, &index) && index.moves(change).is_some()
    });
    group.with(shuffles)
}
