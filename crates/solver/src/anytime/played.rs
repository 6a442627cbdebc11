//! Trees that the plain scorer has replayed. The solver hands out no other.

use numball_core::{Clue, Code, NEVER, Rules, Stats, Tree, WorkError};
use rayon::prelude::*;

use crate::engine::{Cost, INFEASIBLE, Prices};
use crate::error::Error;
use crate::instance::Instance;

/// How many secrets one thread replays at a time.
const SHARE: usize = 4096;

/// As [`Tree::lengths`], on all threads if there are many secrets.
pub(crate) fn game_lengths(
    tree: &Tree,
    rules: &Rules,
    clues: &[Clue],
    secrets: &[Code],
) -> Result<Vec<usize>, WorkError> {
    let lengths = |share| tree.lengths(rules, clues, share, NEVER);
    if secrets.len() <= SHARE {
        return lengths(secrets);
    }
    let shares: Result<Vec<_>, _> = secrets.par_chunks(SHARE).map(lengths).collect();
    Ok(shares?.concat())
}

/// A tree that has passed the replay.
#[derive(Clone)]
pub(crate) struct Played {
    pub tree: Tree,
    pub stats: Stats,
}

impl Played {
    pub fn new(instance: &Instance, tree: Tree) -> Result<Self, Error> {
        Self::as_long_as(instance, tree, || Ok(()))
    }

    /// Replays the tree, on all threads if it is large, and asks now and then whether that `goes_on`.
    pub fn as_long_as(
        instance: &Instance,
        tree: Tree,
        goes_on: impl Fn() -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let (rules, clues) = (&*instance.rules, &instance.clues);
        let stats = tree.replay_by(rules, clues, NEVER, |secrets| {
            goes_on()?;
            Ok::<_, Error>(game_lengths(&tree, rules, clues, secrets)?)
        })?;
        if stats.worst() as usize > Tree::MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        Ok(Self { tree, stats })
    }

    /// A tree that the search has built for a proved cost, if the replay agrees.
    pub fn costing(
        instance: &Instance,
        tree: Tree,
        prices: &Prices,
        proved: Cost,
    ) -> Result<Self, Error> {
        let played = Self::new(instance, tree)?;
        match played.cost(prices) {
            replayed if replayed == proved => Ok(played),
            replayed => {
                Err(Error::Unsound(format!("it costs {replayed}, and the proof says {proved}")))
            }
        }
    }

    pub fn cost(&self, prices: &Prices) -> Cost {
        let stats = &self.stats;
        if prices.cap().is_some_and(|cap| stats.worst() > cap) {
            return INFEASIBLE;
        }
        (0..stats.worst())
            .map(|depth| prices.charge(depth, stats.weight - stats.within(depth)))
            .sum()
    }
}

/// Fails if a figure of a real tree is below its proved bound.
pub(crate) fn within_bound(what: &str, figure: u64, bound: u64) -> Result<(), Error> {
    if figure < bound {
        return Err(Error::Unsound(format!("its {what} is {figure}, below the bound {bound}")));
    }
    Ok(())
}
