//! From a renaming of places and symbols to one of the kernel's numbers.
//!
//! Most renamings are products of a few swaps that hold for the whole game, and the kernel confirms
//! each of those once. A mistake in such a product would do no harm: it would be another true renaming.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap as HashMap;

use crate::Error;
use crate::kernel::{Automorphism, Game, Renaming};
use crate::limits::{Budget, go_on};
use crate::names::Names;
use crate::threads::Threads;
use crate::written::{Item, Moves, Written, images};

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

    /// It takes many at once, so that the threads can share the swaps that are new.
    pub fn renamings<'w>(
        &mut self,
        written: impl Iterator<Item = &'w Written>,
        budget: &mut Budget,
    ) -> Result<Vec<Renaming>, Error> {
        let (mut all, mut new) = (Vec::new(), BTreeSet::new());
        for own in written {
            let (moves, length) = (own.moves(self.game)?, own.places.len());
            budget.take(128 * (1 + moves.len() as u128), "the evidence")?;
            if self.length == Some(length) {
                new.extend(moves.keys().filter(|item| !self.classes.contains_key(item)));
            }
            all.push((moves, length));
        }
        if let Some(length) = self.length {
            self.classify(Vec::from_iter(new), length, budget)?;
        }
        Ok(all.into_iter().map(|(moves, length)| self.renaming(moves, length)).collect())
    }

    fn renaming(&self, moves: Moves, length: usize) -> Renaming {
        let keeps_class = |(old, new)| self.classes[old].0 == self.classes[new].0;
        if self.length == Some(length) && moves.iter().all(keeps_class) {
            return Renaming::Product(self.product(moves).into());
        }
        Renaming::Other(Box::new(images(self.names, length, moves)))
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
