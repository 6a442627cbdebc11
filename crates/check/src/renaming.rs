//! From a renaming of places and symbols to one of the kernel's numbers.
//!
//! Most renamings are products of a few swaps that hold for the whole game, and the kernel confirms
//! each of those once. A mistake in such a product would do no harm: it would be another true renaming.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap as HashMap;
use serde::Deserialize;

use crate::Error;
use crate::kernel::{Allowed, Automorphism, Game, Id, Renaming, sorted};
use crate::limits::{Budget, go_on, require};
use crate::names::Names;
use crate::threads::Threads;

const MAX_PLACES: usize = 16;

/// A renaming as a file has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Written {
    /// Where the symbol of each place moves to.
    places: Vec<usize>,
    /// Pairs of an old and a new symbol: one text for all places, or one for each old place.
    symbols: Vec<String>,
}

/// What a renaming moves: a place, or a symbol in one place or in all.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Item {
    Place(usize),
    Symbol(Option<usize>, char),
}

impl Item {
    fn can_swap(self, other: Self) -> bool {
        match (self, other) {
            (Self::Place(one), Self::Place(other)) => one != other,
            (Self::Symbol(here, one), Self::Symbol(there, other)) => here == there && one != other,
            _ => false,
        }
    }
}

/// The image of each item that moves.
type Moves = BTreeMap<Item, Item>;

impl Written {
    fn moves(&self, game: &Game) -> Result<Moves, Error> {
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
fn images(names: &Arc<Names>, length: usize, moves: Moves) -> impl Fn(Id) -> Option<Id> + use<> {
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

/// The swaps that hold for the whole game. They sort the items into classes, each with a leader.
pub(crate) struct Swaps<'a> {
    game: &'a Game,
    names: &'a Arc<Names>,
    threads: Threads<'a>,
    /// The length of the codes, if all have one.
    length: Option<usize>,
    leaders: Vec<Item>,
    /// For each item that was met, its leader; and their swap, unless it is the leader.
    classes: HashMap<Item, (Item, Option<Automorphism>)>,
}

impl<'a> Swaps<'a> {
    pub fn new(game: &'a Game, names: &'a Arc<Names>, threads: Threads<'a>) -> Self {
        let length = names.words[0].len();
        let length = names.words.iter().all(|word| word.len() == length).then_some(length);
        Self { game, names, threads, length, leaders: Vec::new(), classes: HashMap::default() }
    }

    pub fn renaming(&mut self, written: &Written, budget: &mut Budget) -> Result<Renaming, Error> {
        let (moves, length) = (written.moves(self.game)?, written.places.len());
        budget.take(128 * (1 + moves.len() as u128), "the evidence")?;
        if self.length == Some(length) {
            let new = moves.keys().copied().filter(|item| !self.classes.contains_key(item));
            self.classify(new.collect(), length, budget)?;
            if moves.iter().all(|(old, new)| self.classes[old].0 == self.classes[new].0) {
                return Ok(Renaming::Product(self.product(moves).into()));
            }
        }
        Ok(Renaming::Other(Box::new(images(self.names, length, moves))))
    }

    /// Puts each item in the class of the first leader that it can be swapped with, or in a new one.
    fn classify(
        &mut self,
        mut items: Vec<Item>,
        length: usize,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let (game, names) = (self.game, self.names);
        // Each may be confirmed at the same time as the others.
        budget.take(
            items.len() as u128 * 64 * (names.words.len() as u128 + game.replies as u128),
            "the game's symmetries",
        )?;
        for index in 0.. {
            let Some(&last) = items.last() else { break };
            if index == self.leaders.len() {
                self.leaders.push(last);
                self.classes.insert(last, (last, None));
            }
            let leader = self.leaders[index];
            let alike = Vec::from_iter(items.iter().copied().filter(|own| own.can_swap(leader)));
            let swaps = self.threads.map(alike.len(), &|tasks, watch| {
                tasks.each(|task| {
                    let swap = [(leader, alike[task]), (alike[task], leader)].into();
                    go_on(watch).map(|()| Automorphism::confirm(game, &images(names, length, swap)))
                });
            })?;
            let confirmed = alike.into_iter().zip(swaps).filter(|(_, swap)| swap.is_some());
            self.classes.extend(confirmed.map(|(item, swap)| (item, (leader, swap))));
            items.retain(|item| !self.classes.contains_key(item));
        }
        Ok(())
    }

    /// Swaps with leaders that add up to these moves, each of which stays within its class.
    fn product(&self, mut moves: Moves) -> Vec<Automorphism> {
        let mut items = Vec::new();
        // The symbols come first, in their old places. A cycle swaps its first item with each other.
        while let Some((first, mut next)) = moves.pop_last() {
            while let Some(after) = moves.remove(&next) {
                let is_leader = self.classes[&next].1.is_none();
                let (one, other) = if is_leader { (next, first) } else { (first, next) };
                for item in [one, other, one] {
                    // Two of the same in a row undo each other.
                    if items.pop_if(|last| *last == item).is_none() {
                        items.push(item);
                    }
                }
                next = after;
            }
        }
        items.iter().filter_map(|item| self.classes[item].1.clone()).collect()
    }
}
