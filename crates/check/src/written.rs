//! A renaming of places and symbols as a file has it, and what it makes of each code.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap as HashMap;
use serde::Deserialize;

use crate::Error;
use crate::kernel::{Allowed, Game, Id, sorted};
use crate::limits::require;
use crate::names::Names;

const MAX_PLACES: usize = 16;

/// A renaming as a file has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Written {
    /// Where the symbol of each place moves to.
    pub places: Vec<usize>,
    /// Pairs of an old and a new symbol: one text for all places, or one for each old place.
    symbols: Vec<String>,
}

/// What a renaming moves: a place, or a symbol in one place or in all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Item {
    Place(usize),
    Symbol(Option<usize>, char),
}

impl Item {
    pub fn can_swap(self, other: Self) -> bool {
        match (self, other) {
            (Self::Place(one), Self::Place(other)) => one != other,
            (Self::Symbol(here, one), Self::Symbol(there, other)) => here == there && one != other,
            _ => false,
        }
    }
}

/// The image of each item that moves.
pub(crate) type Moves = BTreeMap<Item, Item>;

impl Written {
    pub fn moves(&self, game: &Game) -> Result<Moves, Error> {
        let (length, texts) = (self.places.len(), self.symbols.len());
        // Hard mode compares symbols across places, so they must be renamed alike.
        let is_hard = matches!(game.allowed, Allowed::Heeding(_));
        let mut is_valid = (texts == 1 || (texts == length && !is_hard))
            && length <= MAX_PLACES
            && sorted(self.places.iter().copied()).into_iter().eq(0..length);
        let mut moves = Moves::new();
        for (place, text) in self.symbols.iter().enumerate() {
            let pairs = Vec::from_iter(text.chars().take(511));
            let side = |skip| sorted(pairs.iter().skip(skip).step_by(2).map(|&own| own as usize));
            is_valid &=
                pairs.len() <= 510 && side(0) == side(1) && side(0).is_sorted_by(|a, b| a < b);
            require!(is_valid, "a renaming is no permutation of places and symbols");
            let item = |symbol| Item::Symbol((texts > 1).then_some(place), symbol);
            moves.extend(pairs.chunks(2).map(|pair| (item(pair[0]), item(pair[1]))));
        }
        require!(is_valid, "a renaming is no permutation of places and symbols");
        moves.extend((0..).map(Item::Place).zip(self.places.iter().copied().map(Item::Place)));
        moves.retain(|old, new| old != new);
        Ok(moves)
    }
}

/// What these moves make of each code that has this length.
pub(crate) fn images(
    names: &Arc<Names>,
    length: usize,
    moves: Moves,
) -> impl Fn(Id) -> Option<Id> + use<> {
    let (names, moves) = (Arc::clone(names), HashMap::from_iter(moves));
    move |code| {
        let (old, mut new) = (&names.words[code], [' '; MAX_PLACES]);
        for (place, &symbol) in old.iter().enumerate().take(length) {
            let moved = |scope| moves.get(&Item::Symbol(scope, symbol));
            let to = if let Some(&Item::Place(to)) = moves.get(&Item::Place(place)) {
                to
            } else {
                place
            };
            new[to] = match moved(None).or_else(|| moved(Some(place))) {
                Some(&Item::Symbol(_, renamed)) => renamed,
                _ => symbol,
            };
        }
        names.ids.get(&new[..length]).copied().filter(|_| old.len() == length)
    }
}
