//! Follows a saved tree up to symmetry: one that opens with 1234 also serves a player of 5678.

mod renaming;
mod search;

use numball_core::{Clue, Code, Fault, Stop, Tree, WorkError};
use numball_formats::saved::Saved;

use self::renaming::Renaming;
use self::search::Departure;

/// The guess of a tree after `clues`, which begin with the tree's own. `None` if the game has ended
/// on the way, or no secret gives those replies.
///
/// A clue may have another guess than the tree's, if some renaming of symbols and places keeps the
/// game and turns the tree's position and guess into the player's. The tree is then renamed so.
/// That is tried only in a plain game: a renaming need not keep costs, or a setter's choices.
///
/// # Errors
/// A fault when the clues are no game that the tree plays. Also when it is stopped, or the formula
/// fails.
pub fn follow(saved: &Saved, clues: &[Clue], stop: Stop) -> Result<Option<Code>, WorkError> {
    match saved.after(clues) {
        Err(_) if clues.starts_with(&saved.clues) && saved.rules.beyond_plain().is_none() => {}
        as_it_is => return Ok(as_it_is?.and_then(Tree::guess)),
    }
    let rules = &saved.rules;
    let (mut node, mut renaming) = (&saved.tree, None::<Renaming>);
    let renamed = |renaming: &Option<Renaming>, code: &Code| match renaming {
        Some(renaming) => renaming.image(rules, code),
        None => Some(*code),
    };
    // In the tree's own terms.
    let mut candidates = rules.candidates(&saved.clues, 0, stop)?;
    for (index, clue) in clues.iter().enumerate().skip(saved.clues.len()) {
        let Some(guess) = node.guess() else { return Ok(None) };
        let due = renamed(&renaming, &guess).unwrap_or(guess);
        if due != clue.guess {
            let (before, played) = (&clues[..index], clue.guess);
            let departure =
                Departure { rules, node, candidates: &candidates, before, played, stop };
            renaming = Some(departure.renaming()?.ok_or_else(|| {
                let (place, [due, played]) =
                    (rules.spell_path(before), [due, played].map(|own| rules.spell(&own)));
                let cause = format!(
                    "{place}, the tree plays {due} and not {played}, and numball knows no symmetry \
                     that turns one into the other"
                );
                Fault::new(None, cause)
            })?);
        }
        // Tiles move with their places, so the tree may have another name for this reply.
        let (mut left, mut reply) = (Vec::new(), None);
        for secret in candidates {
            if rules.fits(&renamed(&renaming, &secret).unwrap_or(secret), &[*clue])? {
                reply = Some(rules.score(&secret, &guess)?);
                left.push(secret);
            }
        }
        let Some(next) = reply.and_then(|reply| node.after(reply)) else { return Ok(None) };
        (node, candidates) = (next, left);
    }
    Ok(node.guess().and_then(|guess| renamed(&renaming, &guess)))
}
