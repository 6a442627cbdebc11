//! Deals a round's work into jobs of about equal length.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::item::{Item, Walker};
use crate::engine::{Cost, Search, Stopped};

/// All the work on one position, and a rough measure of it.
pub(super) struct Errand {
    pub item: Item,
    pub work: f64,
}

/// The work of a proof for a position with this share of the secrets, and so many guesses to try.
/// It halves as the target falls below the estimate by each 0.8%. The figures are fitted to
/// measured jobs, and only even them out.
pub(super) fn work_of_proof(share: f64, guesses: usize, target: Cost, estimate: Cost) -> f64 {
    let ease = (-shortfall(target, estimate) / 0.008).exp2().max(1.0 / 64.0);
    share.powf(3.8) * (guesses.max(1) as f64).powf(0.9) * ease
}

/// The work of a draft, in another unit.
pub(super) fn work_of_draft(share: f64, effort: u32) -> f64 {
    share.powf(1.25) * 5f64.powf(effort.into())
}

/// How far `target` is below `estimate`, as a share of it.
pub(super) fn shortfall(target: Cost, estimate: Cost) -> f64 {
    estimate.saturating_sub(target) as f64 / estimate.max(1) as f64
}

/// Divides each proof that is too long for one of `wanted` jobs. A position's guesses go to as few
/// jobs as can be, since within a job they share a memo. They are dealt round, as the first ones
/// take the longest.
pub(super) fn divide(
    errands: Vec<Errand>,
    wanted: usize,
    search: &mut Search,
    walker: &mut Walker,
) -> Result<Vec<Errand>, Stopped> {
    let all: f64 = errands.iter().map(|errand| errand.work).sum();
    let mut pieces = Vec::new();
    for Errand { mut item, work } in errands {
        let count = (work / all * wanted as f64).ceil() as usize;
        if count > 1 && item.guesses.is_none() {
            let at = walker.find(&item).expect("the planner has been there");
            item.guesses = Some(search.distinct_guesses(at, &[], item.limit)?);
        }
        let Some(guesses) = item.guesses.take_if(|guesses| guesses.len() > 1) else {
            pieces.push(Errand { item, work });
            continue;
        };
        let count = count.clamp(1, guesses.len());
        pieces.extend((0..count).map(|first| {
            let guesses = Some(guesses[first..].iter().step_by(count).copied().collect());
            Errand { item: Item { guesses, ..item.clone() }, work: work / count as f64 }
        }));
    }
    Ok(pieces)
}

/// At most `wanted` jobs. Those with the largest errands come first, as their lengths are the least
/// certain.
pub(super) fn deal(mut errands: Vec<Errand>, wanted: usize) -> Vec<Vec<Item>> {
    let all: f64 = errands.iter().map(|errand| errand.work).sum();
    errands.sort_by(|one, other| other.work.total_cmp(&one.work));
    let mut jobs = vec![Vec::new(); wanted.min(errands.len())];
    let mut lightest: BinaryHeap<_> = (0..jobs.len()).map(|job| Reverse((0, job))).collect();
    for Errand { item, work } in errands {
        let mut top = lightest.peek_mut().expect("there is a job for the first errand");
        let Reverse((load, job)) = &mut *top;
        *load += (work / all * 1e15) as u64 + 1;
        jobs[*job].push(item);
    }
    jobs.iter_mut().for_each(|items| items.sort_by(|one, other| one.path.cmp(&other.path)));
    jobs
}
