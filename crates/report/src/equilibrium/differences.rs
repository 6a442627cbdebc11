//! What tells the trees of a mix apart, when they begin with the same guess.

use std::collections::VecDeque;

use numball_core::equilibrium::MixedTree;
use numball_core::{Reply, Tree, phrase, say};

use crate::Subject;
use crate::mix::tree_name;

/// The most moves that are named for one tree.
const MOVES_SHOWN: usize = 3;

/// A line for each tree whose first guess is not enough to know it by, with its telling moves.
pub fn all(subject: Subject, mix: &[MixedTree]) -> Vec<String> {
    let all = (0..mix.len()).map(|index| (tree_name(index), moves(subject, mix, index)));
    all.filter(|own| !own.1.is_empty()).map(|(name, moves)| format!("{name} {moves}")).collect()
}

/// Moves of the tree at `index` that no other tree of the mix makes all of, such as
/// `guesses 245 after 123 → 0S 1B`.
fn moves(subject: Subject, mix: &[MixedTree], index: usize) -> String {
    let tree = &mix[index].tree;
    let others = mix.iter().enumerate().filter(|(own, _)| *own != index).map(|(_, own)| &own.tree);
    let mut alike = Vec::from_iter(others.filter(|other| other.guess() == tree.guess()));
    let mut moves = Vec::new();
    while let Some(other) = alike.pop() {
        let Some(path) = parting(tree, other) else { continue };
        if moves.len() == MOVES_SHOWN {
            moves.push(phrase!("and more").into());
            break;
        }
        alike.retain(|other| agree_along(tree, other, &path));
        moves.push(spell(subject, tree, &path));
    }
    moves.join("; ")
}

/// The fewest replies after which two trees guess differently.
fn parting(one: &Tree, other: &Tree) -> Option<Vec<Reply>> {
    let mut queue = VecDeque::from([(one, other, Vec::new())]);
    while let Some((one, other, path)) = queue.pop_front() {
        if one.guess() != other.guess() {
            return Some(path);
        }
        queue.extend(one.replies().iter().filter_map(|(reply, next)| {
            Some((next, other.after(*reply)?, [&path[..], &[*reply]].concat()))
        }));
    }
    None
}

fn agree_along(one: &Tree, other: &Tree, path: &[Reply]) -> bool {
    one.guess() == other.guess()
        && path.split_first().is_none_or(|(&reply, rest)| {
            let next = one.after(reply).zip(other.after(reply));
            next.is_some_and(|(one, other)| agree_along(one, other, rest))
        })
}

fn spell(subject: Subject, tree: &Tree, path: &[Reply]) -> String {
    let (moves, guess) = follow(subject, tree, path);
    say!("guesses {guess} after {moves}", guess, moves)
}

/// The first position at which two trees differ: the moves to it, and the guess of each.
pub fn first(subject: Subject, one: &Tree, other: &Tree) -> Option<(String, [String; 2])> {
    let path = parting(one, other)?;
    let (moves, guess) = follow(subject, one, &path);
    Some((moves, [guess, follow(subject, other, &path).1]))
}

/// The moves along `path` in words, and the guess that comes next.
fn follow(subject: Subject, mut tree: &Tree, path: &[Reply]) -> (String, String) {
    let guess = |tree: &Tree| {
        tree.guess().map_or(phrase!("nothing").into(), |own| subject.rules.spell(&own))
    };
    let mut steps = Vec::new();
    for &reply in path {
        steps.push(format!("{} → {}", guess(tree), subject.notation.spell(reply)));
        tree = tree.after(reply).unwrap_or(tree);
    }
    (steps.join(phrase!(", then ")), guess(tree))
}
