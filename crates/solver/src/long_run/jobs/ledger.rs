//! The top of the search tree, written out: for each position, a lower bound and the best tree.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::item::{Item, Step, Walker};
use super::stage::Stage;
use super::work::JobResult;
use crate::anytime::{Incumbent, Root, within_bound};
use crate::engine::{Cost, INFEASIBLE, Id, Moves, Position, Prices};
use crate::error::Error;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Ledger {
    pub stage: Stage,
    /// Its `upper` starts as the stage's limit, with no moves.
    pub root: Part,
    /// How many more surveys there may be before the next round of proofs.
    #[serde(default)]
    pub surveys_left: u32,
}

/// A position.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Part {
    pub lower: Cost,
    /// What it probably costs. This only shapes the jobs.
    pub estimate: Cost,
    /// What `moves` cost.
    pub upper: Cost,
    pub moves: Option<Moves>,
    pub guesses: Coverage,
    /// The effort of the last draft that a survey was asked for. `None` once a proof has begun,
    /// after which a better draft is not worth another round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effort: Option<u32>,
    /// How many guesses a proof has to try, if a survey has counted them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breadth: Option<usize>,
}

/// The guesses that a part's bounds speak of.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Coverage {
    /// All, which jobs try whole.
    All,
    /// Just these, which jobs try whole.
    Only(Vec<Id>),
    /// All. A guess with no account, and no symmetric twin that has one, costs at least `upper`.
    Split(Vec<Account>),
}

/// The record of one guess, with a bound for each of its parts. An account with no guess stands
/// for all the remaining guesses, and its one part is the position itself.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Account {
    pub guess: Option<Id>,
    /// What the guess itself costs.
    pub own: Cost,
    pub parts: Vec<Part>,
    /// Whether it has had a round of jobs.
    pub was_tried: bool,
}

impl Account {
    pub fn lower(&self) -> Cost {
        self.parts.iter().map(|part| part.lower).fold(self.own, Cost::saturating_add)
    }

    fn upper(&self) -> Cost {
        self.parts.iter().map(|part| part.upper).fold(self.own, Cost::saturating_add)
    }
}

impl Part {
    /// A part with no tree yet.
    pub fn new(lower: Cost, estimate: Cost, guesses: Coverage) -> Self {
        Self {
            lower,
            estimate,
            upper: INFEASIBLE,
            moves: None,
            guesses,
            effort: None,
            breadth: None,
        }
    }

    /// What it is most likely to cost.
    pub fn likely(&self) -> Cost {
        self.estimate.min(self.upper)
    }

    /// Keeps the moves if they are the cheapest so far.
    pub fn offer(
        &mut self,
        root: Root,
        at: Position,
        prices: &Prices,
        moves: &Moves,
    ) -> Result<(), Error> {
        let misfit = || Error::damaged("result", "its tree does not fit the game");
        let (_, cost) =
            root.instance.unfold(at, moves, prices, root.context.control).ok_or_else(misfit)?;
        within_bound("cost", cost, self.lower)?;
        if cost < self.upper {
            (self.upper, self.moves) = (cost, Some(moves.clone()));
        }
        Ok(())
    }

    fn below(&mut self, path: &[Step]) -> Option<&mut Self> {
        path.iter().try_fold(self, |part, &(guess, index)| {
            let Coverage::Split(accounts) = &mut part.guesses else { return None };
            accounts.iter_mut().find(|account| account.guess == guess)?.parts.get_mut(index)
        })
    }

    fn forget_bounds(&mut self) {
        self.lower = 0;
        if let Coverage::Split(accounts) = &mut self.guesses {
            accounts
                .iter_mut()
                .flat_map(|account| &mut account.parts)
                .for_each(Self::forget_bounds);
        }
    }

    /// Brings the bounds and trees of the accounts up to this part.
    fn sum_up(&mut self) -> Result<(), Error> {
        let Coverage::Split(accounts) = &mut self.guesses else { return Ok(()) };
        for account in accounts.iter_mut() {
            account.parts.iter_mut().try_for_each(Self::sum_up)?;
            if account.upper() < self.upper {
                let parts = account.parts.iter().filter_map(|part| part.moves.as_ref());
                (self.upper, self.moves) =
                    (account.upper(), Some(Moves::join(account.guess, parts)));
            }
        }
        self.lower =
            self.lower.max(accounts.iter().map(Account::lower).fold(self.upper, Cost::min));
        within_bound("cost", self.upper, self.lower)
    }
}

impl Ledger {
    /// Takes in the trees of the results there are.
    pub fn enter_trees(
        &mut self,
        root: Root,
        prices: &Prices,
        jobs: &[Vec<Item>],
        results: &[Option<JobResult>],
    ) -> Result<(), Error> {
        let answered = jobs.iter().zip(results).filter_map(|(job, own)| Some((job, own.as_ref()?)));
        let mut trees: Vec<(&Item, &Moves)> = answered
            .flat_map(|(items, result)| items.iter().zip(&result.found))
            .filter_map(|(item, found)| Some((item, found.as_ref()?)))
            .collect();
        trees.sort_by_cached_key(|&(item, _)| item.path.clone());
        let mut walker = Walker::new(root.context.game);
        for (item, moves) in trees {
            let at = walker.find(item).ok_or_else(misfit)?;
            self.root.below(&item.path).ok_or_else(misfit)?.offer(root, at, prices, moves)?;
        }
        Ok(())
    }

    /// Takes in the bounds of the results, after their trees. A part's bound rises only when all its
    /// jobs are there.
    pub fn enter_bounds(
        &mut self,
        jobs: &[Vec<Item>],
        results: &[Option<JobResult>],
    ) -> Result<(), Error> {
        let mut proved: BTreeMap<&[Step], Cost> = BTreeMap::new();
        for (items, result) in jobs.iter().zip(results) {
            for item in items.iter().filter(|item| item.effort.is_none()) {
                let limit = proved.entry(&item.path).or_insert(item.limit);
                if result.is_none() {
                    *limit = 0;
                }
            }
            for (item, measure) in items.iter().zip(result.iter().flat_map(|own| &own.measures)) {
                let part = self.root.below(&item.path).ok_or_else(misfit)?;
                within_bound("cost", part.upper, measure.floor)?;
                part.lower = part.lower.max(measure.floor);
                (part.estimate, part.breadth) = (measure.estimate, Some(measure.breadth));
            }
        }
        for (path, limit) in proved {
            let part = self.root.below(path).ok_or_else(misfit)?;
            part.lower = part.lower.max(limit.min(part.upper));
        }
        Ok(())
    }

    /// The best tree that the ledger and the results hold, with no trust in any of their bounds.
    pub fn salvage(
        mut self,
        root: Root,
        prices: &Prices,
        jobs: &[Vec<Item>],
        results: &[Option<JobResult>],
    ) -> Result<Option<Moves>, Error> {
        self.root.forget_bounds();
        self.enter_trees(root, prices, jobs, results)?;
        self.root.sum_up()?;
        Ok(self.root.moves)
    }

    /// Passes the best tree and the bound on to the incumbent.
    pub fn settle(&mut self, incumbent: &mut Incumbent) -> Result<(), Error> {
        self.root.sum_up()?;
        if self.root.upper < self.stage.limit(incumbent) {
            self.root.moves.iter().try_for_each(|moves| incumbent.offer_moves(moves))?;
        }
        match self.stage {
            Stage::Depth(depth) if self.root.lower > 0 => incumbent.raise_depth(depth + 1),
            Stage::Depth(_) => {}
            Stage::Value(_) => {
                incumbent.raise_floor(&self.stage.prices(incumbent.aim()), self.root.lower)
            }
        }
        incumbent.check()
    }
}

fn misfit() -> Error {
    Error::damaged("plan", "a job does not fit the game")
}
