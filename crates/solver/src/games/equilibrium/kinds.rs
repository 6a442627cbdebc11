//! The kinds of secret: which symbols and places may be shuffled, and the orbits that this makes.

use std::cell::LazyCell;

use numball_core::equilibrium::Symmetries;
use numball_core::{Code, Rules, Scope, Tree};
use rustc_hash::FxHashMap;

use crate::anytime::game_lengths;
use crate::engine::{Control, Stopped};
use crate::error::Error;
use crate::instance::{Change, Index, Instance, classes};

pub(super) struct Kinds {
    pub symmetries: Symmetries,
    /// The secrets of each kind. Kinds and secrets are in the order of codes.
    pub members: Vec<Vec<Code>>,
}

impl Kinds {
    /// Each swap is tried on the codes themselves, so lists and house rules need no special case. If
    /// a formula gives the replies, it is also tried on the table that `instance` has made of them.
    pub fn of(instance: &Instance, control: &Control) -> Result<Self, Stopped> {
        let rules = &*instance.rules;
        if rules.table().is_some() {
            // Names have no symbols or places to swap.
            let members = rules.secrets().map(|secret| vec![secret]).collect();
            return Ok(Self { symmetries: Symmetries::default(), members });
        }
        let secrets = Vec::from_iter(rules.secrets());
        let sets = LazyCell::new(|| [secrets.clone(), rules.guesses().collect()]);
        let indexes =
            LazyCell::new(|| sets.each_ref().map(|set| Index::new(set.iter().map(Code::symbols))));
        let numbered = LazyCell::new(|| Index::new(instance.codes().iter().map(Code::symbols)));
        let game = &instance.game;
        let keeps_splits = |change| {
            numbered
                .images(change)
                .is_some_and(|own| game.backend.is_kept_by(&own, game.root().set, control))
        };
        let is_symmetry = |change: Change| {
            !control.should_stop()
                && (has_every_code(rules)
                    || indexes.iter().all(|index| index.images(change).is_some()))
                && (rules.built_in_feedback().is_some() || keeps_splits(change))
        };
        let symbols =
            classes(rules.alphabet().symbols().len(), |a, b| is_symmetry(Change::Symbols(a, b)));
        let places = classes(rules.length(), |a, b| is_symmetry(Change::Places(a, b)));

        let (mut members, mut numbers) = (Vec::<Vec<Code>>::new(), FxHashMap::default());
        for secret in &secrets {
            control.check(1)?;
            let shape = shape(secret, &symbols, &places);
            let number = *numbers.entry(shape).or_insert(members.len());
            members.resize_with(members.len().max(number + 1), Vec::new);
            members[number].push(*secret);
        }
        Ok(Self {
            symmetries: Symmetries { symbols: groups(&symbols), places: groups(&places) },
            members,
        })
    }

    pub fn sizes(&self) -> Vec<u64> {
        self.members.iter().map(|secrets| secrets.len() as u64).collect()
    }

    /// For each kind, the guesses that `tree` takes, summed over its secrets.
    pub fn totals(&self, rules: &Rules, tree: &Tree, control: &Control) -> Result<Vec<u64>, Error> {
        let mut lengths =
            game_lengths(tree, rules, &[], &self.members.concat(), control)?.into_iter();
        let total =
            |secrets: &Vec<Code>| lengths.by_ref().take(secrets.len()).sum::<usize>() as u64;
        Ok(self.members.iter().map(total).collect())
    }
}

/// Whether the secrets, and the guesses, are all codes or all those with no repeats. Every shuffle
/// keeps such a set, which spares a large game the trial.
fn has_every_code(rules: &Rules) -> bool {
    let (symbols, length) = (rules.alphabet().symbols().len() as u128, rules.length() as u128);
    let distinct = (0..length).map(|place| symbols.saturating_sub(place)).product();
    let is_whole = |count| count == symbols.pow(length as u32) || count == distinct;
    !rules.is_listed()
        && rules.spec().condition.is_none()
        && rules.spec().leading_zero.is_none_or(|scope| scope == Scope::All)
        && is_whole(rules.secret_count())
        && is_whole(rules.guess_count())
}

/// The members of each class that has several.
fn groups(classes: &[u8]) -> Vec<Vec<u8>> {
    let mut groups = vec![Vec::new(); classes.len()];
    for (&class, member) in classes.iter().zip(0..=u8::MAX) {
        groups[usize::from(class)].push(member);
    }
    groups.retain(|group| group.len() > 1);
    groups
}

/// All that no shuffle changes: for each symbol of the code, its class and how often it stands in
/// each class of places, at four bits a count.
fn shape(code: &Code, symbol_classes: &[u8], place_classes: &[u8]) -> Vec<(u8, u64)> {
    let counts = |symbol: u8| -> u64 {
        let places = code.symbols().iter().zip(place_classes).filter(|(own, _)| **own == symbol);
        places.map(|(_, class)| 1 << (4 * class)).sum()
    };
    let describe = |&symbol: &u8| (symbol_classes[usize::from(symbol)], counts(symbol));
    let mut shape: Vec<_> = code.symbols().iter().map(describe).collect();
    shape.sort_unstable();
    shape
}
