//! From the ledger to the next round: a target for each part, and the guesses that could miss it.

use numball_core::Status;

use super::deal::{Errand, deal};
use super::ledger::{Account, Ledger, Stage, branches};
use super::work::Item;
use crate::driver::{Halt, Standing, Task};
use crate::search::{Cost, Prices, Search};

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
        if matches!(stage, Stage::Value(_)) && standing.cost() == 0 {
            return Ok(Next::Done(Status::Optimal));
        }
        let Some(current) = ledger.as_mut().filter(|ledger| ledger.stage == stage) else {
            *ledger = Some(Ledger::open(task, standing, stage)?);
            continue;
        };
        let (prices, limit) = (stage.prices(standing.aim()), stage.limit(standing));
        let mut open =
            current.accounts.iter_mut().filter(|account| account.lower() < limit).peekable();
        if open.peek().is_none() && matches!(stage, Stage::Value(_)) {
            return Ok(Next::Done(Status::Optimal));
        }
        let mut errands = Vec::new();
        for account in open {
            errands.append(&mut errands_of(task, &prices, account, limit)?);
        }
        current.settle(standing)?;
        if !errands.is_empty() {
            return Ok(Next::Jobs(deal(errands, wanted)));
        }
    }
}

/// What must be searched for the account to reach `limit`. A target that needs no search is
/// entered at once.
fn errands_of(
    task: Task,
    prices: &Prices,
    account: &mut Account,
    limit: Cost,
) -> Result<Vec<Errand>, Halt> {
    let branches = branches(task.setting.game, account.guess);
    let sizes: Vec<usize> = branches.iter().map(|branch| branch.set.len()).collect();
    let targets = targets(account, &sizes, limit);
    let mut errands = Vec::new();
    for (index, (part, limit)) in account.parts.iter_mut().zip(targets).enumerate() {
        if limit <= part.lower {
            continue;
        }
        let guesses = match &account.others {
            Some(others) => others.clone(),
            None => {
                let options =
                    Search::new(task.setting, prices).options(branches[index].position(), limit)?;
                options.map(|options| options.distinct().collect()).unwrap_or_default()
            }
        };
        if guesses.is_empty() {
            part.lower = limit;
            continue;
        }
        let item = Item { after: account.guess, part: index, limit, guesses };
        errands.push(Errand::new(item, sizes[index], part.estimate.min(part.upper)));
    }
    account.was_tried = true;
    Ok(errands)
}

/// A bound for each part, such that together they reach `limit`. What is missing is shared by how
/// far each part's bound is from its estimate.
fn targets(account: &Account, sizes: &[usize], limit: Cost) -> Vec<Cost> {
    let missing = limit - account.lower();
    let gaps = account
        .parts
        .iter()
        .map(|part| part.estimate.max(part.lower + 1).min(part.upper) - part.lower);
    let gaps: Vec<u128> = gaps.map(u128::from).collect();
    let all_gaps = gaps.iter().sum::<u128>().max(1);
    let mut targets = Vec::new();
    let mut left = missing;
    for (part, gap) in account.parts.iter().zip(gaps) {
        let mut rise = (u128::from(missing) * gap / all_gaps) as Cost;
        if account.was_tried && account.guess.is_some() {
            // A further round repeats much of the last one's work, so it had better be the last.
            rise = rise.max(gap.div_ceil(2) as Cost);
        }
        let rise = rise.min(part.upper - part.lower);
        left = left.saturating_sub(rise);
        targets.push(part.lower + rise);
    }
    let mut by_size: Vec<usize> = (0..sizes.len()).collect();
    by_size.sort_by_key(|&index| std::cmp::Reverse(sizes[index]));
    for index in by_size {
        let rise = left.min(account.parts[index].upper - targets[index]);
        targets[index] += rise;
        left -= rise;
    }
    targets
}
