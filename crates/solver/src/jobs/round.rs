//! From the ledger to the next round: a target for each part, and the guesses that could miss it.

use numball_core::{Status, Tree};

use super::deal::{Errand, deal, work_of};
use super::ledger::{Account, Guesses, Ledger, Part, Step, branches};
use super::shares::targets;
use super::stage::Stage;
use super::work::Item;
use crate::driver::{Halt, Sketcher, Standing, Task};
use crate::game::{Id, Position};
use crate::search::{Cost, Prices, Search};
use crate::stored::Moves;

/// So many guesses of a part that is split get an account. The most promising guesses take the
/// longest, too long for one job.
const ACCOUNTS: usize = 12;

/// Where replies tell little, parts shrink slowly, and the ledger would grow without this limit.
const DEEPEST: u32 = 3;

pub(super) enum Next {
    Done(Status),
    Jobs(Vec<Vec<Item>>),
}

/// Goes from stage to stage until the proof is whole or needs jobs.
pub(super) fn advance(
    task: Task,
    standing: &mut Standing,
    ledger: &mut Option<Ledger>,
    wanted: usize,
) -> Result<Next, Halt> {
    loop {
        let stage = Stage::of(standing);
        if standing.is_infeasible() {
            return Ok(Next::Done(Status::Infeasible));
        }
        if matches!(stage, Stage::Value(_)) && standing.floor() >= standing.cost() {
            return Ok(Next::Done(Status::Optimal));
        }
        let (prices, soft) = (stage.prices(standing.aim()), stage.soft_prices(standing.aim()));
        let sketcher = Sketcher::new(task, soft);
        let mut planner = Planner { task, prices, sketcher, wanted, errands: Vec::new() };
        let current = match ledger {
            Some(ledger) if ledger.stage == stage => {
                let limit = ledger.root.upper;
                planner.ask(&mut ledger.root, task.setting.game.root(), &[], limit)?;
                ledger
            }
            _ => ledger
                .insert(Ledger { stage, root: planner.root(standing, stage.limit(standing))? }),
        };
        current.settle(standing)?;
        // A sketch may have found what the jobs were to look for.
        if !planner.errands.is_empty() && Stage::of(standing) == stage {
            return Ok(Next::Jobs(deal(planner.errands, wanted)));
        }
    }
}

struct Planner<'a> {
    task: Task<'a>,
    prices: Prices,
    sketcher: Sketcher<'a>,
    wanted: usize,
    errands: Vec<Errand>,
}

impl Planner<'_> {
    fn search(&self) -> Search<'_> {
        Search::new(self.task.setting, &self.prices)
    }

    fn root(&self, standing: &Standing, limit: Cost) -> Result<Part, Halt> {
        let at = self.task.setting.game.root();
        let mut root = Part { upper: limit, ..Part::new(0, limit, Guesses::All) };
        root.guesses = Guesses::Split(match self.task.first {
            Some(guess) => vec![self.account(at, guess, standing.tree())?],
            None => self.accounts(&root, at, standing.tree())?,
        });
        Ok(root)
    }

    /// Accounts for the guess of the `best` tree and the next few, and one for all the others.
    fn accounts(
        &self,
        part: &Part,
        at: Position,
        best: Option<&Tree>,
    ) -> Result<Vec<Account>, Halt> {
        let game = self.task.setting.game;
        let mut guesses = Vec::from_iter(best.and_then(|tree| game.id(&tree.guess()?)));
        guesses.extend(self.search().guesses_besides(at, &guesses, part.upper)?);
        let others = guesses.split_off(guesses.len().min(ACCOUNTS));
        let accounts = guesses.into_iter().map(|guess| self.account(at, guess, best));
        let mut accounts = accounts.collect::<Result<Vec<_>, _>>()?;
        if !others.is_empty() {
            let estimate = part.estimate.saturating_add(part.estimate / 100);
            let parts = vec![Part::new(self.search().floor(at)?, estimate, Guesses::Only(others))];
            accounts.push(Account { guess: None, own: 0, parts, was_tried: false });
        }
        Ok(accounts)
    }

    /// Bounds each part of a guess, and plays it as the `best` tree does, or else as a sketch.
    fn account(&self, at: Position, guess: Id, best: Option<&Tree>) -> Result<Account, Halt> {
        let game = self.task.setting.game;
        let best = best.filter(|tree| tree.guess() == Some(*game.deck.code(guess)));
        let mut parts = Vec::new();
        for branch in game.branches(at, guess) {
            let at = branch.position();
            let mut part = Part::new(self.search().floor(at)?, 0, Guesses::All);
            if let Some(tree) = best.and_then(|tree| tree.after(game.reply(at.set[0], guess))) {
                part.offer(game, at, &self.prices, &Moves::of(game, at, tree))?;
                part.estimate = part.upper;
            }
            // The search takes no part of one secret, and a sketch settles those of two as well.
            if part.moves.is_none() || at.set.len() <= 2 {
                let (tree, estimate) = self.sketcher.quick(at)?;
                part.offer(game, at, &self.prices, &Moves::of(game, at, &tree))?;
                part.estimate = estimate;
            }
            parts.push(part);
        }
        let own = self.prices.charge(at.depth, game.weight_of(at.set));
        Ok(Account { guess: Some(guess), own, parts, was_tried: false })
    }

    /// Lists what must be searched for the part to reach `limit`, or to be known to cost less. A
    /// target that needs no search is entered at once.
    fn ask(
        &mut self,
        part: &mut Part,
        at: Position,
        path: &[Step],
        limit: Cost,
    ) -> Result<(), Halt> {
        if limit <= part.lower {
            return Ok(());
        }
        let game = self.task.setting.game;
        let share = at.set.len() as f64 / game.secrets.len() as f64;
        let work = work_of(share, limit, part.estimate.min(part.upper));
        let is_long = work * self.wanted as f64 >= 2.0 && at.set.len() > 2 && at.depth < DEEPEST;
        if matches!(part.guesses, Guesses::All) && is_long {
            let best = part.moves.as_ref().and_then(|moves| moves.unfold(game, at, &self.prices));
            let best = best.as_ref().map(|(tree, _)| tree);
            part.guesses = Guesses::Split(self.accounts(part, at, best)?);
        }
        let guesses = match &mut part.guesses {
            Guesses::All => self.search().guesses_besides(at, &[], limit)?,
            Guesses::Only(guesses) => guesses.clone(),
            Guesses::Split(accounts) => {
                let mut open = accounts.iter_mut().filter(|account| account.lower() < limit);
                return open.try_for_each(|account| self.share(account, at, path, limit));
            }
        };
        if guesses.is_empty() {
            part.lower = limit;
        } else {
            self.errands.push(Errand { item: Item { path: path.to_vec(), limit, guesses }, work });
        }
        Ok(())
    }

    fn share(
        &mut self,
        account: &mut Account,
        at: Position,
        path: &[Step],
        limit: Cost,
    ) -> Result<(), Halt> {
        let branches = branches(self.task.setting.game, at, account.guess);
        let sizes: Vec<usize> = branches.iter().map(|branch| branch.set.len()).collect();
        for (index, target) in targets(account, &sizes, limit).into_iter().enumerate() {
            let path = [path, &[(account.guess, index)]].concat();
            self.ask(&mut account.parts[index], branches[index].position(), &path, target)?;
        }
        account.was_tried = true;
        Ok(())
    }
}
