//! Trees that the plain scorer has replayed. The solver hands out no other.

use numball_core::{Clue, Code, Rules, Stats, Tree, WorkError};

use super::root::Root;
use crate::engine::{Control, Cost, INFEASIBLE, Prices};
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
    control: &Control,
) -> Result<Vec<usize>, WorkError> {
    let lengths = |share| tree.lengths(rules, clues, share, &|| control.must_give_up(0));
    Ok(control.map(secrets.chunks(SHARE), lengths)?.concat())
}

/// A tree that has passed the replay.
#[derive(Clone)]
pub(crate) struct Played {
    pub tree: Tree,
    pub stats: Stats,
}

impl Played {
    /// Replays the tree, on all threads if it is large. It does not give up.
    pub fn new(instance: &Instance, tree: Tree, control: &Control) -> Result<Self, Error> {
        Self::within_grace(instance, tree, control, 0)
    }

    /// The same, but it gives up as work of this `size` does.
    pub fn within_grace(
        instance: &Instance,
        tree: Tree,
        control: &Control,
        size: usize,
    ) -> Result<Self, Error> {
        let (rules, clues) = (&*instance.rules, &instance.clues);
        let lengths = |secrets: &[Code]| game_lengths(&tree, rules, clues, secrets, control);
        let stats = tree.replay_by(rules, clues, &|| control.must_give_up(size), lengths)?;
        if stats.worst() as usize > Tree::MAX_DEPTH {
            return Err(Error::TOO_DEEP);
        }
        Ok(Self { tree, stats })
    }

    /// A tree that the search has built for a proved cost, if the replay agrees.
    pub fn costing(root: Root, tree: Tree, prices: &Prices, proved: Cost) -> Result<Self, Error> {
        let played = Self::new(root.instance, tree, root.context.control)?;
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
