//! The kernels' share in a heuristic: from all guesses to a few that include the best.

use super::{Rule, distinct, entropy_chords};
use crate::control::{Control, Stopped};
use crate::game::{Game, Id, Position};
use crate::kernel::{Census, Mask, Penalty};

/// From this size on, finding the orbits takes less time than it saves.
const ORBITS_FROM: usize = 1500;

/// Some guesses, among which is the one that `rule` plays.
pub(super) fn shortlist(
    rule: Rule,
    game: &Game,
    at: Position,
    control: &Control,
) -> Result<Mask, Stopped> {
    let (deck, set) = (&game.deck, at.set);
    let only = |guess: Id| Mask::of(deck.codes().len(), [guess]);
    let counts_secrets = match rule {
        Rule::First => return Ok(only(set[0])),
        Rule::Custom(_) => false,
        Rule::MostParts => true,
        _ => !game.is_weighted(),
    };
    if !counts_secrets {
        return distinct(game, at, &game.guesses(at), control);
    }
    let mut guesses = game.guesses(at).into_owned();
    if set.len() >= ORBITS_FROM {
        guesses = distinct(game, at, &guesses, control)?;
    }
    // Each rule likes nothing better than a guess that tells all apart.
    let may_separate = deck.may_separate(set.len());
    if may_separate && let Some(guess) = deck.first_to_separate(set, set.iter().copied()) {
        return Ok(only(guess));
    }
    if may_separate || matches!(rule, Rule::MostParts) {
        let mut census = Census::until_separated(deck, set.len());
        deck.count_parts(&mut census, set, &guesses, control)?;
        if let Some(guess) = census.found {
            return Ok(only(guess));
        }
        if matches!(rule, Rule::MostParts) {
            census.parts.keep_greatest(&mut guesses);
            let mut hits = census.hits;
            census.parts.keep_greatest(&mut hits);
            return Ok(Mask::of(
                deck.codes().len(),
                hits.iter().take(1).chain(guesses.iter().take(1)),
            ));
        }
    }
    if matches!(rule, Rule::Minimax) {
        deck.largest(set, &guesses, control)?.keep_least(&mut guesses);
        let candidate = set.iter().copied().find(|&secret| guesses.contains(secret));
        return Ok(candidate.or(guesses.next_from(0)).map(only).expect("some guess is the least"));
    }
    // The chords overstate a sum by a known share, so the best guess is close to the least.
    let is_entropy = matches!(rule, Rule::Entropy);
    let chords = if is_entropy { entropy_chords(set.len()) } else { square_chords(set.len()) };
    let mut sums = deck.numbers(chords.greatest(set.len()));
    deck.charge(set, &guesses, &chords, &mut sums, control)?;
    let least = sums.keep_least(&mut guesses.clone());
    let margin = if is_entropy { set.len() as u64 / 11 } else { (least + set.len() as u64) / 8 };
    guesses.combine(&sums.below(least + margin + 1), |guess, below| guess & below);
    Ok(guesses)
}

/// The broken line through k^2 - k at the powers of two. It lies above the curve, by at most
/// k^2 / 8.
fn square_chords(secrets: usize) -> Penalty {
    let mut chords = entropy_chords(secrets);
    for (knot, price) in chords.steps.iter_mut().skip(1) {
        *price = *knot as u64 * 3 / 2;
    }
    chords
}
