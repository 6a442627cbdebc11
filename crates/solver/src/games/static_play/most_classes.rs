//! The steps of the proof when a set must make some number of classes, but not separate all.

use std::cmp::Reverse;

use super::classes::Found;
use super::node::Node;
use super::part_counter::{PartCounter, reach};
use crate::engine::partition::{Mask, Numbers};
use crate::engine::{Id, Stopped};

/// With so many guesses left, or fewer, [`finish`] takes over.
pub(super) const LAST: usize = 1;

/// The open guesses that split some class, those with the most parts first. There are none if the
/// guesses that are left cannot make `target` classes.
pub(super) fn branches(
    node: &Node,
    target: usize,
    counter: &mut PartCounter,
) -> Result<Vec<Id>, Stopped> {
    let Node { classes, open, left, .. } = node;
    let mut ceiling = classes.alone;
    for class in &classes.shared {
        ceiling += class.len().min(reach(counter.most_parts(class, open)?, *left));
    }
    if ceiling < target {
        return Ok(Vec::new());
    }
    let parts = counter.parts(&classes.shared, open)?;
    let splits = |&guess: &Id| parts.get(guess) > classes.shared.len() as u64;
    let mut branches = Vec::from_iter(open.iter().filter(splits));
    branches.sort_by_cached_key(|&guess| Reverse(parts.get(guess)));
    Ok(branches)
}

/// The most classes of a set of `size` guesses that holds `guess`, and none that makes more parts of
/// all candidates than it does.
pub(super) fn ceiling(guess: Id, size: usize, counter: &mut PartCounter) -> usize {
    let mut splitter = counter.splitter(counter.game.secrets());
    let parts = splitter.split(guess).len();
    let hit = usize::from(splitter.is_hit());
    let most = reach(parts + hit, size - 1);
    hit + splitter.sizes().iter().map(|&own| most.min(own as usize)).sum::<usize>()
}

/// The best set with one more guess, if it makes at least `target` classes. `widths` has the parts
/// that each guess makes of all candidates.
pub(super) fn finish(
    node: &Node,
    target: usize,
    widths: &Numbers,
    counter: &mut PartCounter,
) -> Result<Option<Found>, Stopped> {
    let Node { classes, open, left, .. } = node;
    if *left == 0 || classes.are_separated() {
        return Ok((classes.count() >= target).then(|| node.with(&[], classes.count())));
    }
    let mut sums = counter.game.backend.numbers(counter.game.secrets().len() as u64);
    let mut hopeful = open.clone();
    let width = widths.keep_greatest(&mut hopeful.clone()) as usize;
    let most = |class: &Vec<Id>| class.len().min(width);
    let mut to_come: usize = classes.shared.iter().map(most).sum();
    let drop_hopeless = |hopeful: &mut Mask, sums: &Numbers, to_come: usize| {
        let least = target.saturating_sub(classes.alone + to_come);
        hopeful.combine(&sums.below(least as u64), |own, short| own & !short);
    };
    // Small classes are cheap to count, and leave fewer guesses for the large ones.
    for class in classes.shared.iter().rev() {
        drop_hopeless(&mut hopeful, &sums, to_come);
        if hopeful.is_empty() {
            return Ok(None);
        }
        counter.add_parts(class, &hopeful, &mut sums)?;
        to_come -= most(class);
    }
    drop_hopeless(&mut hopeful, &sums, 0);
    let parts = sums.keep_greatest(&mut hopeful) as usize;
    Ok(hopeful.next_from(0).map(|guess| node.with(&[guess], classes.alone + parts)))
}
