//! Plays the certificate's tree against every secret. That shows which value can be reached.

use std::collections::HashMap;

use super::Fault;
use super::game::{Game, Id, Reply};

/// No tree of numball is deeper.
const MAX_DEPTH: usize = 500;

/// For the start, and for each move and reply that follows it: the next move's number and guess.
/// The moves are numbered from 0.
pub(crate) type Moves = HashMap<Option<(usize, Reply)>, (usize, Id)>;

/// What the replay of a tree found.
pub(crate) struct Lengths {
    pub first_guess: Option<Id>,
    /// For each secret, its weight and its number of guesses.
    pub games: Vec<(u64, usize)>,
}

/// `None` if there is no tree. Every game must begin with `opening`.
pub(crate) fn replay(game: &Game, opening: &[Id], moves: &Moves) -> Result<Option<Lengths>, Fault> {
    if moves.is_empty() && !game.is_over(game.start.set.len()) {
        return Ok(None);
    }
    let (mut games, mut is_reached) = (Vec::new(), vec![false; moves.len()]);
    let mut open = vec![(game.start.clone(), None, Vec::new())];
    while let Some((at, last, path)) = open.pop() {
        if game.is_over(at.set.len()) {
            games.push((game.weights[at.set[0]], at.depth));
            continue;
        }
        let Some(&(number, guess)) = moves.get(&last).filter(|_| at.depth < MAX_DEPTH) else {
            return Err(Fault::NoMove(path));
        };
        let is_due = opening.get(at.depth).is_none_or(|&due| due == guess);
        if !is_due || at.allowed.binary_search(&guess).is_err() {
            return Err(Fault::Forbidden(path, guess));
        }
        is_reached[number] = true;
        games.extend(at.set.contains(&guess).then(|| (game.weights[guess], at.depth + 1)));
        for (reply, part) in game.split(&at.set, guess).parts() {
            let path = [&path[..], &[(guess, reply)]].concat();
            open.push((game.after(&at, guess, reply, part.into()), Some((number, reply)), path));
        }
    }
    match is_reached.iter().position(|&own| !own) {
        Some(number) => Err(Fault::Unreached(number)),
        None => Ok(Some(Lengths { first_guess: moves.get(&None).map(|first| first.1), games })),
    }
}
