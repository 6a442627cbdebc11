//! The steps of the proof when every candidate must have a class to itself.

use std::cmp::Reverse;

use super::classes::Classes;
use super::node::Node;
use super::part_counter::{PartCounter, reach};
use crate::engine::partition::Mask;
use crate::engine::{Id, Stopped};

/// With so many guesses left, or fewer, [`finish`] takes over.
pub(super) const LAST: usize = 2;

/// The most pairs that a node looks at.
const PAIRS: u64 = 256;

/// Open guesses of which every separating set of this node holds one, the most promising first.
pub(super) fn branches(node: &mut Node, counter: &mut PartCounter) -> Result<Vec<Id>, Stopped> {
    let needed = &hard_pairs(node, counter)?[0];
    let parts = counter.parts(&node.classes.shared, needed)?;
    let mut branches = Vec::from_iter(needed.iter());
    branches.sort_by_cached_key(|&guess| Reverse(parts.get(guess)));
    Ok(branches)
}

/// Up to [`LAST`] open guesses that separate all that is left, if there are any.
pub(super) fn finish(
    node: &mut Node,
    counter: &mut PartCounter,
) -> Result<Option<Vec<Id>>, Stopped> {
    if node.classes.are_separated() {
        return Ok(Some(Vec::new()));
    }
    if node.left == 0 {
        return Ok(None);
    }
    let mut last = node.open.clone();
    if keep_separating(&node.classes, &mut last, counter)? {
        return Ok(last.next_from(0).map(|guess| vec![guess]));
    }
    if node.left == 1 {
        return Ok(None);
    }
    let pairs = hard_pairs(node, counter)?;
    for guess in pairs[0].iter() {
        node.open.remove(guess);
        last.combine(&node.open, |_, open| open);
        counter.count_masks(PAIRS as usize / 16);
        // The hard pairs that this guess leaves together nearly always rule out every last guess.
        let is_hopeless = pairs.iter().filter(|pair| !pair.contains(guess)).any(|pair| {
            last.combine(pair, |own, separating| own & separating);
            last.is_empty()
        });
        if !is_hopeless && keep_separating(&node.classes.after(guess, counter), &mut last, counter)?
        {
            return Ok(last.next_from(0).map(|last| vec![guess, last]));
        }
    }
    Ok(None)
}

/// Keeps the guesses that separate every class, and says whether any is left.
fn keep_separating(
    classes: &Classes,
    guesses: &mut Mask,
    counter: &mut PartCounter,
) -> Result<bool, Stopped> {
    for class in &classes.shared {
        if guesses.is_empty() || class.len() > counter.game.backend.most_parts() {
            return Ok(false);
        }
        counter.keep_separating(class, guesses)?;
    }
    Ok(!guesses.is_empty())
}

/// Bans the guesses that leave too large a part. Then it takes some pairs that share a class, at
/// least one, and gives for each the open guesses that tell it apart. The fewest come first.
fn hard_pairs(node: &mut Node, counter: &mut PartCounter) -> Result<Vec<Mask>, Stopped> {
    // No guess makes more parts of a subset than of the class.
    let largest = &node.classes.shared[0];
    let parts = counter.most_parts(largest, &node.open)?;
    if reach(parts, node.left) < largest.len() {
        node.open = counter.game.backend.mask([]);
        return Ok(vec![node.open.clone()]);
    }
    counter.keep_within(largest, reach(parts, node.left - 1), &mut node.open)?;

    let mut pairs = Vec::new();
    for pair in stubborn(node, counter).pairs().take(PAIRS as usize) {
        let mut guesses = node.open.clone();
        counter.keep_separating(&pair, &mut guesses)?;
        if guesses.is_empty() {
            return Ok(vec![guesses]);
        }
        pairs.push(guesses);
    }
    pairs.sort_by_cached_key(Mask::count);
    Ok(pairs)
}

/// The classes after some random open guesses, with about [`PAIRS`] pairs left. The fewer guesses
/// tell a pair apart, the likelier it is to be among them.
fn stubborn(node: &Node, counter: &mut PartCounter) -> Classes {
    const ATTEMPTS: usize = 24;
    let (open, mut classes) = (Vec::from_iter(node.open.iter()), node.classes.clone());
    let mut random = fastrand::Rng::with_seed(open.len() as u64);
    for _ in 0..ATTEMPTS {
        if open.is_empty() || classes.pair_count() <= PAIRS {
            break;
        }
        let next = classes.after(open[random.u32(..open.len() as u32) as usize], counter);
        if next.pair_count() >= PAIRS / 8 {
            classes = next;
        }
    }
    classes
}
