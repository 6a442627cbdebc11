//! The best tree so far, and what has been proved against it.

use std::sync::Mutex;

use numball_core::{Status, Tree};
use serde::{Deserialize, Serialize};

use super::aim::Aim;
use super::played::{Played, within_bound};
use super::root::Root;
use crate::engine::{Cost, Counter, INFEASIBLE, Moves, Prices, lock};
use crate::error::Error;
use crate::monitor::Progress;

/// What the exact search ends with.
pub(crate) struct Outcome {
    pub status: Status,
    pub best: Option<Played>,
    pub progress: Progress,
    pub counters: Vec<Counter>,
}

impl Outcome {
    /// For a tree that is known to be the best, where none is shallower than `least_depth`.
    pub fn proved(aim: &Aim, played: Played, least_depth: u32) -> Self {
        let depth = played.stats.worst();
        let value = Some(aim.value(played.cost(&aim.prices(depth)), depth));
        let worst_bound = Some(if aim.is_depth_first() { depth } else { least_depth });
        let progress = Progress {
            value,
            worst: Some(depth),
            bound: value,
            worst_bound,
            ..Progress::default()
        };
        Self { status: Status::Optimal, best: Some(played), progress, counters: Vec::new() }
    }
}

/// An [`Incumbent`], as it is stored.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Notes {
    tree: Option<Moves>,
    least_depth: u32,
    /// Under the prices that the tree competes by.
    floor: Cost,
}

impl Notes {
    /// The tree, and none of the bounds.
    pub fn without_bounds(&self) -> Self {
        Self { tree: self.tree.clone(), ..Self::default() }
    }
}

/// The latest [`Notes`], where whoever writes checkpoints can read them.
pub(crate) type Notebook = Mutex<Notes>;

/// The best tree so far, with the bounds on any better one. Each change is shown to the monitor.
pub(crate) struct Incumbent<'a> {
    root: Root<'a>,
    aim: &'a Aim,
    notebook: Option<&'a Notebook>,
    best: Option<Played>,
    /// No tree is shallower.
    least_depth: u32,
    /// No tree costs less under these prices.
    floor: Option<(Prices, Cost)>,
}

impl<'a> Incumbent<'a> {
    pub fn new(root: Root<'a>, aim: &'a Aim, notebook: Option<&'a Notebook>) -> Self {
        let is_possible = |&depth: &u32| root.counted(&Prices::free(depth)) < INFEASIBLE;
        let least_depth = (0..).find(is_possible).expect("guessing each candidate in turn ends");
        Self { root, aim, notebook, best: None, least_depth, floor: None }
    }

    pub fn restore(&mut self, notes: &Notes) -> Result<(), Error> {
        notes.tree.iter().try_for_each(|moves| self.offer_moves(moves))?;
        self.raise_depth(notes.least_depth);
        self.raise_floor(&self.prices(), notes.floor);
        self.check()
    }

    /// Fails if the best tree beats a bound, which only a wrong proof can bring about.
    pub fn check(&self) -> Result<(), Error> {
        let Some(depth) = self.depth() else { return Ok(()) };
        within_bound("depth", depth.into(), self.least_depth.into())?;
        within_bound("cost", self.cost(), self.floor())
    }

    pub fn notes(&self) -> Notes {
        let instance = self.root.instance;
        let tree = self
            .tree()
            .map(|tree| instance.moves(instance.game.root(), tree, self.root.context.control));
        Notes { tree, least_depth: self.least_depth, floor: self.floor() }
    }

    pub fn aim(&self) -> &Aim {
        self.aim
    }

    pub fn tree(&self) -> Option<&Tree> {
        self.best.as_ref().map(|best| &best.tree)
    }

    /// The depth of the best tree.
    pub fn depth(&self) -> Option<u32> {
        self.best.as_ref().map(|best| best.stats.worst())
    }

    pub fn least_depth(&self) -> u32 {
        self.least_depth
    }

    /// The greatest depth at which a tree is wanted and may exist.
    pub fn open_depth(&self) -> Option<u32> {
        let wanted = match self.depth() {
            Some(depth) => depth.checked_sub(1).filter(|_| self.aim.is_depth_first()),
            None => self.aim.cap,
        };
        wanted.filter(|&depth| depth >= self.least_depth)
    }

    pub fn is_infeasible(&self) -> bool {
        self.aim.cap.is_some_and(|cap| self.least_depth > cap)
    }

    /// The prices by which a tree competes with the best one.
    pub fn prices(&self) -> Prices {
        self.aim.prices(self.depth().or(self.aim.cap).unwrap_or(0))
    }

    /// What the best tree costs.
    pub fn cost(&self) -> Cost {
        self.best.as_ref().map_or(INFEASIBLE, |best| best.cost(&self.prices()))
    }

    /// No tree costs less, under those prices.
    pub fn floor(&self) -> Cost {
        let prices = self.prices();
        let proved = self.floor.as_ref().filter(|(own, _)| *own == prices);
        self.root.counted(&prices).max(proved.map_or(0, |(_, floor)| *floor))
    }

    /// Whether the best tree is proved to be the best.
    pub fn meets_bound(&self) -> bool {
        self.best.is_some() && self.open_depth().is_none() && self.floor() >= self.cost()
    }

    /// The status if the search ends now.
    pub fn unfinished(&self) -> Status {
        if self.best.is_some() { Status::Bounded } else { Status::Unknown }
    }

    pub fn offer_moves(&mut self, moves: &Moves) -> Result<(), Error> {
        let instance = self.root.instance;
        let unfolded =
            instance.unfold(instance.game.root(), moves, &self.prices(), self.root.context.control);
        self.offer(
            unfolded.ok_or_else(|| Error::damaged("file", "its tree does not fit the game"))?.0,
        )
    }

    /// Keeps the tree if it is the best so far.
    pub fn offer(&mut self, tree: Tree) -> Result<(), Error> {
        self.offer_played(Played::new(self.root.instance, tree, self.root.context.control)?);
        Ok(())
    }

    pub fn offer_played(&mut self, played: Played) {
        let to_beat = self.best.as_ref().and_then(|best| self.aim.merit(best));
        if self.aim.merit(&played).is_some_and(|new| to_beat.is_none_or(|old| new < old)) {
            self.best = Some(played);
        }
        self.show();
    }

    /// Takes the tree that the search has built for its proved cost, once the replay agrees.
    pub fn crown(&mut self, tree: Tree, cost: Cost) -> Result<(), Error> {
        within_bound("cost", self.cost(), cost)?;
        self.best = Some(Played::costing(self.root, tree, &self.prices(), cost)?);
        Ok(())
    }

    pub fn raise_depth(&mut self, least_depth: u32) {
        self.least_depth = self.least_depth.max(least_depth);
        self.show();
    }

    pub fn raise_floor(&mut self, prices: &Prices, floor: Cost) {
        if *prices == self.prices() && floor > self.floor() {
            self.floor = Some((prices.clone(), floor));
            self.show();
        }
    }

    pub fn end(self, status: Status) -> Outcome {
        let counters = self.root.context.control.counters();
        Outcome { status, progress: self.show(), best: self.best, counters }
    }

    fn show(&self) -> Progress {
        if let Some(notebook) = self.notebook {
            let notes = self.notes();
            *lock(notebook) = notes;
        }
        let floor = if self.is_infeasible() { INFEASIBLE } else { self.floor() };
        let progress = Progress {
            value: self.depth().map(|depth| self.aim.value(self.cost(), depth)),
            worst: self.depth(),
            bound: (floor < INFEASIBLE).then(|| self.aim.value(floor, self.least_depth)),
            worst_bound: Some(self.least_depth),
            proved: self.root.supervisor.progress().proved,
            ..Progress::default()
        };
        self.root.supervisor.progress().clone_from(&progress);
        progress
    }
}
