//! Plays the certificate's tree against every secret. That shows which value can be reached.

use std::collections::HashMap;

use crate::Error;
use crate::game::{ClaimedGame, Id, Reply};
use crate::limits::require;
use crate::question::{Lengths, Question};

/// No tree of numball is deeper.
const MAX_DEPTH: usize = 500;

/// For the start, and for each move and reply that follows it: the next move's number and guess.
pub(crate) type Moves = HashMap<Option<(usize, Reply)>, (usize, Id)>;

/// `None` if there is no tree.
pub(crate) fn replay(
    game: &ClaimedGame,
    question: &Question,
    moves: &Moves,
) -> Result<Option<Lengths>, Error> {
    if moves.is_empty() && !game.is_over(game.start.set.len()) {
        return Ok(None);
    }
    let (mut games, mut open) = (Vec::new(), vec![(game.start.clone(), None, Vec::new())]);
    while let Some((at, last, path)) = open.pop() {
        if game.is_over(at.set.len()) {
            games.push((game.weights[at.set[0]], at.depth));
            continue;
        }
        let fault = |cause: &str| format!("{}, the tree {cause}", game.spell_path(&path));
        let next = moves.get(&last).filter(|_| at.depth < MAX_DEPTH);
        let &(number, guess) = next.ok_or_else(|| Error::Refused(fault("has no next move")))?;
        let is_due = question.opening.get(at.depth).is_none_or(|&due| due == guess);
        require!(
            is_due && at.allowed.binary_search(&guess).is_ok(),
            "{}",
            fault(&format!("plays {}, which is not allowed there", game.spell(guess)))
        );
        games.extend(at.set.contains(&guess).then(|| (game.weights[guess], at.depth + 1)));
        for (reply, part) in game.split(&at.set, guess) {
            let path = [&path[..], &[(guess, reply)]].concat();
            open.push((game.after(&at, guess, reply, part), Some((number, reply)), path));
        }
    }
    let first = moves.get(&None).filter(|_| !game.is_over(game.start.set.len()));
    Ok(Some(Lengths { first_guess: first.map(|first| first.1), games }))
}
