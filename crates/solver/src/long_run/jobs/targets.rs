//! How much each part of a guess is asked to prove.

use std::cmp::Reverse;

use super::item::{Step, branches};
use super::ledger::{Account, Part};
use crate::engine::{Cost, NumberedGame, Position};
use crate::error::Error;

/// Visits each part of an account that is to reach `limit`, with its position, path and target.
pub(super) fn for_each_target(
    game: &NumberedGame,
    account: &mut Account,
    at: Position,
    path: &[Step],
    limit: Cost,
    mut visit: impl FnMut(&mut Part, Position, &[Step], Cost) -> Result<(), Error>,
) -> Result<(), Error> {
    let branches = branches(game, at, account.guess);
    let sizes: Vec<usize> = branches.iter().map(|branch| branch.set.len()).collect();
    for (index, target) in targets(account, &sizes, limit).into_iter().enumerate() {
        let path = [path, &[(account.guess, index)]].concat();
        visit(&mut account.parts[index], branches[index].position(), &path, target)?;
    }
    Ok(())
}

/// A bound for each part, such that together they reach `limit`. What is missing is shared by how
/// far each part's bound is from its estimate, and what that leaves goes to the largest parts.
fn targets(account: &Account, sizes: &[usize], limit: Cost) -> Vec<Cost> {
    let missing = limit - account.lower();
    let gap =
        |part: &Part| u128::from(part.estimate.max(part.lower + 1).min(part.upper) - part.lower);
    let all_gaps = account.parts.iter().map(gap).sum::<u128>().max(1);
    let mut targets = Vec::new();
    let mut left = missing;
    for part in &account.parts {
        let mut rise = (u128::from(missing) * gap(part) / all_gaps) as Cost;
        if account.was_tried && account.guess.is_some() {
            // A further round repeats much of the last one's work, so it had better be the last.
            rise = rise.max(gap(part).div_ceil(2) as Cost);
        }
        let rise = rise.min(part.upper - part.lower);
        left = left.saturating_sub(rise);
        targets.push(part.lower + rise);
    }
    let mut by_size: Vec<usize> = (0..sizes.len()).collect();
    by_size.sort_by_cached_key(|&index| Reverse(sizes[index]));
    for index in by_size {
        let rise = left.min(account.parts[index].upper - targets[index]);
        targets[index] += rise;
        left -= rise;
    }
    targets
}
