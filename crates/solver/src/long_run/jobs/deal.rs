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

/// A draft may cost this share more than the best tree does. One job that is too long holds up a
/// whole round, so the plan allows for that.
const DOUBT: f64 = 0.01;

/// The work of a proof for a position with this share of the secrets, and so many guesses to try.
/// The figures here are fitted to measured jobs, and only even them out.
pub(super) fn work_of_proof(share: f64, guesses: usize, target: Cost, estimate: Cost) -> f64 {
    share.powf(3.5) * (guesses.max(1) as f64).powf(0.6) * hardness(shortfall(target, estimate))
}

/// The work of proving a bound that falls short of the estimate by this share, as a share of the
/// work of proving the exact cost.
pub(super) fn hardness(shortfall: f64) -> f64 {
    (-(shortfall - DOUBT).max(0.0) / 0.007).exp2().max(1.0 / 128.0)
}

/// The work of a draft, in another unit.
pub(super) fn work_of_draft(share: f64, effort: u32) -> f64 {
    share.powf(1.25) * 5f64.powf(effort.into())
}

/// How far `target` is below `estimate`, as a share of it.
pub(super) fn shortfall(target: Cost, estimate: Cost) -> f64 {
    estimate.saturating_sub(target) as f64 / estimate.max(1) as f64
}

/// Into how many pieces a proof is divided that is expected to fill so many `jobs`. It may take ten
/// times as long as expected, so even a short one is divided, and shares its jobs with others.
fn pieces_for(jobs: f64) -> usize {
    if jobs < 0.1 { 1 } else { (jobs + 8.0 * jobs.sqrt()) as usize }
}

/// Divides each proof that may be too long for one of `wanted` jobs. A position's guesses are dealt
/// round, as the first ones take the longest.
pub(super) fn divide(
    errands: Vec<Errand>,
    wanted: usize,
    search: &mut Search,
    walker: &mut Walker,
) -> Result<Vec<Errand>, Stopped> {
    let all: f64 = errands.iter().map(|errand| errand.work).sum();
    let mut pieces = Vec::new();
    for Errand { mut item, work } in errands {
        let count = pieces_for(work / all * wanted as f64).min(wanted);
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
    // Numbers that are not negative sort as their bits do.
    errands.sort_by_cached_key(|errand| Reverse(errand.work.to_bits()));
    let mut jobs = vec![Vec::new(); wanted.min(errands.len())];
    let mut lightest: BinaryHeap<_> = (0..jobs.len()).map(|job| Reverse((0, job))).collect();
    for Errand { item, work } in errands {
        let mut top = lightest.peek_mut().expect("there is a job for the first errand");
        let Reverse((load, job)) = &mut *top;
        *load += (work / all * 1e15) as u64 + 1;
        jobs[*job].push(item);
    }
    jobs.iter_mut().for_each(|items| items.sort_by_cached_key(|item| item.path.clone()));
    jobs
}
