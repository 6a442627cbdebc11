//! A heuristic's guess at one position. The kernels cut all guesses down to a shortlist, and only
//! those are costed one by one.

use super::greedy::{Greedy, distinct, keep};
use crate::engine::partition::{Mask, Penalty};
use crate::engine::{Control, Id, NumberedGame, Position, Stopped};

/// From this size on, finding the orbits takes less time than it saves.
const ORBITS_FROM: usize = 1500;

impl Greedy<'_> {
    /// The guess to play where there are two candidates or more.
    pub fn choose(
        self,
        game: &NumberedGame,
        at: Position,
        control: &Control,
    ) -> Result<Id, Stopped> {
        let guesses = shortlist(self, game, at, control)?;
        let mut best = (u128::MAX, true, Id::MAX);
        self.each_rank(game, at, &guesses, control, &mut |rank| best = best.min(rank))?;
        Ok(best.2)
    }
}

/// Some guesses, among which is the one that `greedy` plays.
fn shortlist(
    greedy: Greedy,
    game: &NumberedGame,
    at: Position,
    control: &Control,
) -> Result<Mask, Stopped> {
    let (backend, set) = (&game.backend, at.set);
    let only = |guess: Id| backend.mask([guess]);
    let counts_secrets = match greedy {
        Greedy::First => return Ok(only(game.obvious_guesses(set)[0])),
        Greedy::Custom(_) => false,
        Greedy::MostParts => true,
        Greedy::Minimax | Greedy::Entropy | Greedy::ExpectedSize => game.weights.are_even(),
    };
    if !counts_secrets {
        return distinct(game, at, &game.guesses(at), control);
    }
    let mut guesses = game.guesses(at).into_owned();
    // Each heuristic likes nothing better than a guess that separates the set.
    let may_separate = backend.may_separate(set.len());
    if may_separate && let Some(guess) = backend.first_to_separate(set, backend.playable(set)) {
        return Ok(only(guess));
    }
    // A symmetric guess costs the same, and of equal guesses the lowest is played.
    let keeps_the_lowest = game.group.as_ref().is_some_and(|group| group.is_in_order);
    let is_large = set.len() >= ORBITS_FROM;
    if let Some(mut orbits) = (is_large || game.orbits_pay(set)).then(|| game.orbits(at)).flatten()
    {
        if keeps_the_lowest {
            orbits.drop_swapped(&mut guesses);
        }
        if is_large {
            guesses = keep(game, &guesses, control, |guess| orbits.is_new(guess))?;
        }
    }
    if may_separate || matches!(greedy, Greedy::MostParts) {
        let counts = backend.count_parts(set, &guesses, true, control)?;
        if let Some(guess) = counts.found {
            return Ok(only(guess));
        }
        if matches!(greedy, Greedy::MostParts) {
            counts.parts.keep_greatest(&mut guesses);
            let mut hits = counts.hits;
            counts.parts.keep_greatest(&mut hits);
            return Ok(backend.mask(hits.iter().take(1).chain(guesses.iter().take(1))));
        }
    }
    if matches!(greedy, Greedy::Minimax) {
        backend.largest(set, &guesses, control)?.keep_least(&mut guesses);
        let candidate =
            backend.playable(set).iter().copied().find(|&secret| guesses.contains(secret));
        return Ok(candidate.or(guesses.next_from(0)).map(only).expect("some guess is the least"));
    }
    // The chords overstate a sum by a known share, so the best guess is close to the least.
    let is_entropy = matches!(greedy, Greedy::Entropy);
    let chords =
        if is_entropy { Penalty::entropy_chords(set.len()) } else { square_chords(set.len()) };
    let mut sums = backend.numbers(chords.greatest(set.len()));
    backend.charge(set, &guesses, &chords, &mut sums, control)?;
    let least = sums.keep_least(&mut guesses.clone());
    let margin = if is_entropy { set.len() as u64 / 11 } else { (least + set.len() as u64) / 8 };
    guesses.combine(&sums.below(least + margin + 1), |guess, below| guess & below);
    Ok(guesses)
}

/// The broken line through k^2 - k at the powers of two. It lies above the curve, by at most
/// k^2 / 8.
fn square_chords(secrets: usize) -> Penalty {
    let mut chords = Penalty::entropy_chords(secrets);
    for (knot, price) in chords.steps.iter_mut().skip(1) {
        *price = *knot as u64 * 3 / 2;
    }
    chords
}
