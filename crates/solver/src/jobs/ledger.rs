//! What is known of each first guess: for each of its parts, a lower bound and the best tree.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::work::{Item, JobResult};
use crate::driver::{Aim, Halt, Sketcher, Standing, Task};
use crate::error::Error;
use crate::game::{Branch, Game, Id, Position};
use crate::search::{Cost, INFEASIBLE, Prices, Search};
use crate::stored::{Moves, envelope};

/// So many first guesses are split below. Any others are tried whole, in one account.
const OPENINGS: usize = 12;

/// What the jobs are out to prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Stage {
    /// That no tree has at most this depth.
    Depth(u32),
    /// That no tree costs less than the best; where depth comes first, none of this depth.
    Value(u32),
}

impl Stage {
    pub fn of(standing: &Standing) -> Self {
        let depth = standing.depth().filter(|_| standing.aim().is_depth_first()).unwrap_or(0);
        standing.open_depth().map_or(Self::Value(depth), Self::Depth)
    }

    pub fn prices(self, aim: &Aim) -> Prices {
        match self {
            Self::Depth(depth) => Prices::free(depth),
            Self::Value(depth) => aim.prices(depth),
        }
    }

    /// The cost that every first guess must be shown to reach.
    pub fn limit(self, standing: &Standing) -> Cost {
        match self {
            Self::Depth(_) => 1,
            Self::Value(_) => standing.cost(),
        }
    }
}

/// Every first guess that has no account here costs at least the stage's limit, or is like one
/// that has.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Ledger {
    pub stage: Stage,
    pub accounts: Vec<Account>,
}

/// One first guess and its parts; or, with no guess, all the other first guesses, as one part.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Account {
    pub guess: Option<Id>,
    /// Without a guess: the first guesses that the account is for.
    pub others: Option<Vec<Id>>,
    /// What the first guess itself costs.
    pub own: Cost,
    pub parts: Vec<Part>,
    /// Whether it has had a round of jobs.
    pub was_tried: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Part {
    pub lower: Cost,
    /// What the part probably costs. It only shapes the jobs.
    pub estimate: Cost,
    /// What `moves` cost.
    pub upper: Cost,
    moves: Option<Moves>,
}

/// The positions of an account's parts.
pub(super) fn branches(game: &Game, guess: Option<Id>) -> Vec<Branch> {
    guess.map_or_else(|| vec![game.root().to_branch()], |guess| game.branches(game.root(), guess))
}

impl Part {
    fn offer(
        &mut self,
        game: &Game,
        at: Position,
        prices: &Prices,
        moves: &Moves,
    ) -> Result<(), Error> {
        let unfolded = moves.unfold(game, at, prices);
        let (_, cost) = unfolded
            .ok_or_else(|| envelope::damaged("result", "its tree does not fit the game"))?;
        if cost < self.lower {
            return Err(Error::Unsound(format!("it costs {cost}, below the bound {}", self.lower)));
        }
        if cost < self.upper {
            (self.upper, self.moves) = (cost, Some(moves.clone()));
        }
        Ok(())
    }
}

impl Account {
    pub fn lower(&self) -> Cost {
        self.parts.iter().map(|part| part.lower).fold(self.own, Cost::saturating_add)
    }

    /// Bounds each part, and plays it as well as a quick sketch or the best tree does.
    fn open(
        task: Task,
        standing: &Standing,
        prices: &Prices,
        sketcher: &Sketcher,
        guess: Id,
    ) -> Result<Self, Halt> {
        let (game, mut search) = (task.setting.game, Search::new(task.setting, prices));
        let best = standing.tree().filter(|tree| tree.guess() == Some(*game.deck.code(guess)));
        let mut parts = Vec::new();
        for branch in branches(game, Some(guess)) {
            let at = branch.position();
            let (tree, estimate) = sketcher.quick(at)?;
            let mut part =
                Part { lower: search.floor(at)?, estimate, upper: INFEASIBLE, moves: None };
            let known = best.and_then(|tree| tree.after(game.reply(at.set[0], guess)));
            for tree in std::iter::once(&tree).chain(known) {
                part.offer(game, at, prices, &Moves::of(game, at, tree))?;
            }
            parts.push(part);
        }
        let own = prices.charge(0, game.weight_of(&game.secrets));
        Ok(Self { guess: Some(guess), others: None, own, parts, was_tried: false })
    }
}

impl Ledger {
    pub fn open(task: Task, standing: &mut Standing, stage: Stage) -> Result<Self, Halt> {
        let (game, prices) = (task.setting.game, stage.prices(standing.aim()));
        let best = standing.tree().and_then(|tree| game.id(&tree.guess()?));
        let mut guesses: Vec<Id> = task.first.or(best).into_iter().collect();
        if task.first.is_none() {
            guesses.extend(task.openings_besides(&guesses, &prices, stage.limit(standing))?);
        }
        let others = guesses.split_off(guesses.len().min(OPENINGS));
        // Without the cap, a sketch always has a cost to go by.
        let soft = match stage {
            Stage::Depth(depth) => Prices::beyond(depth, None),
            Stage::Value(_) => prices.uncapped(),
        };
        let sketcher = Sketcher::new(task, soft);
        let open = |guess| Account::open(task, standing, &prices, &sketcher, guess);
        let mut accounts = guesses.into_iter().map(open).collect::<Result<Vec<_>, _>>()?;
        if !others.is_empty() {
            let lower = task.floor(&prices)?;
            let estimate = stage.limit(standing).saturating_mul(2);
            let parts = vec![Part { lower, estimate, upper: INFEASIBLE, moves: None }];
            accounts.push(Account {
                guess: None,
                others: Some(others),
                own: 0,
                parts,
                was_tried: false,
            });
        }
        let ledger = Self { stage, accounts };
        ledger.settle(standing)?;
        Ok(ledger)
    }

    /// Takes in the results there are. A part's bound rises only when all its jobs are there.
    pub fn enter(
        &mut self,
        task: Task,
        standing: &mut Standing,
        jobs: &[Vec<Item>],
        results: &[Option<JobResult>],
    ) -> Result<(), Error> {
        let (game, prices) = (task.setting.game, self.stage.prices(standing.aim()));
        let mut proved: BTreeMap<(Option<Id>, usize), Cost> = BTreeMap::new();
        let misfit = || envelope::damaged("plan", "a job does not fit the game");
        for (items, result) in jobs.iter().zip(results) {
            for (index, item) in items.iter().enumerate() {
                let limit = proved.entry((item.after, item.part)).or_insert(item.limit);
                let Some(result) = result else {
                    *limit = 0;
                    continue;
                };
                if let Some(moves) = &result.found[index] {
                    let branch = item.branch(game).ok_or_else(misfit)?;
                    let part = self.part(item.after, item.part).ok_or_else(misfit)?;
                    part.offer(game, branch.position(), &prices, moves)?;
                }
            }
        }
        for ((guess, index), limit) in proved {
            let part = self.part(guess, index).ok_or_else(misfit)?;
            part.lower = part.lower.max(limit.min(part.upper));
        }
        self.settle(standing)
    }

    fn part(&mut self, guess: Option<Id>, index: usize) -> Option<&mut Part> {
        self.accounts.iter_mut().find(|account| account.guess == guess)?.parts.get_mut(index)
    }

    /// Passes the trees and the bound on to the standing.
    pub fn settle(&self, standing: &mut Standing) -> Result<(), Error> {
        let prices = self.stage.prices(standing.aim());
        for account in &self.accounts {
            let cost =
                account.parts.iter().map(|part| part.upper).fold(account.own, Cost::saturating_add);
            if cost < self.stage.limit(standing) {
                let parts = account.parts.iter().filter_map(|part| part.moves.as_ref());
                standing.offer_moves(&Moves::join(account.guess, parts))?;
            }
        }
        let lower = self.accounts.iter().map(Account::lower).min().unwrap_or(INFEASIBLE);
        match self.stage {
            Stage::Depth(depth) if lower > 0 => standing.raise_depth(depth + 1),
            Stage::Depth(_) => {}
            Stage::Value(_) => standing.raise_floor(&prices, lower.min(standing.cost())),
        }
        Ok(())
    }
}
