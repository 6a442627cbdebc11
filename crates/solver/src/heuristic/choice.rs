//! A heuristic's guess at one position. A contest finds it where the guesses have large bags.
//! Elsewhere the kernels cut all guesses down to a shortlist, and only those are costed one by one.

use super::greedy::{Greedy, contest, distinct, keep};
use crate::engine::partition::{Mask, Penalty};
use crate::engine::{Control, Id, NumberedGame, Position, Stopped};

/// From this size on, finding the orbits takes less time than it saves.
const ORBITS_FROM: usize = 1500;

/// A contest is so much quicker that swaps of symbols pay only from this size on, and whole orbits
/// from the next.
const CONTEST_SWAPS_FROM: usize = 100;
const CONTEST_ORBITS_FROM: usize = 20_000;

/// A game with fewer secrets is over before sorting its guesses into bags has paid.
const CONTESTS_FROM: usize = 500;

impl Greedy<'_> {
    /// The guess to play where there are two candidates or more.
    pub fn choose(
        self,
        game: &NumberedGame,
        at: Position,
        control: &Control,
    ) -> Result<Id, Stopped> {
        let (backend, set) = (&game.backend, at.set);
        if matches!(self, Self::First) {
            return Ok(game.obvious_guesses(set)[0]);
        }
        let mut best = (u128::MAX, true, Id::MAX);
        let take = &mut |rank| best = best.min(rank);
        let Some(cost) = self.by_sizes(game) else {
            let guesses = distinct(game, at, &game.guesses(at), control)?;
            self.each_rank(game, at, &guesses, control, take)?;
            return Ok(best.2);
        };
        // Each heuristic likes nothing better than a guess that separates the set.
        if backend.may_separate(set.len())
            && let Some(guess) = backend.first_to_separate(set, backend.playable(set))
        {
            return Ok(guess);
        }
        // Set by benchmark. A whole pass is quickest when it only counts parts.
        let least_bag = if matches!(self, Self::MostParts) { 120 } else { 36 };
        if game.secrets().len() >= CONTESTS_FROM
            && let Some(contest) = contest(game, at, control)?
            && contest.guesses_in_a_bag() >= least_bag
        {
            let guesses = match set.len() {
                ..CONTEST_SWAPS_FROM => None,
                size => unlike_guesses(game, at, size >= CONTEST_ORBITS_FROM, control)?,
            };
            contest.run(cost, guesses.as_ref(), 1, take)?;
        } else {
            self.each_rank(game, at, &shortlist(self, game, at, control)?, control, take)?;
        }
        Ok(best.2)
    }
}

/// The guesses less some that are symmetric to a lower one, which costs the same and so is played
/// first. Only a set that `is_large` is worth finding all of those. `None` if it has no symmetry.
fn unlike_guesses(
    game: &NumberedGame,
    at: Position,
    is_large: bool,
    control: &Control,
) -> Result<Option<Mask>, Stopped> {
    let Some(mut orbits) = game.orbits(at) else { return Ok(None) };
    let mut guesses = game.guesses(at).into_owned();
    if game.group.as_ref().is_some_and(|group| group.is_in_order) {
        orbits.drop_swapped(&mut guesses);
    }
    if is_large {
        guesses = keep(game, &guesses, control, |guess| orbits.is_new(guess))?;
    }
    Ok(Some(guesses))
}

/// Some guesses, among which is the one that `greedy` plays. It counts secrets, and no candidate
/// separates the set.
fn shortlist(
    greedy: Greedy,
    game: &NumberedGame,
    at: Position,
    control: &Control,
) -> Result<Mask, Stopped> {
    let (backend, set) = (&game.backend, at.set);
    let only = |guess: Id| backend.mask([guess]);
    let (may_separate, is_large) = (backend.may_separate(set.len()), set.len() >= ORBITS_FROM);
    let unlike = match is_large || game.orbits_pay(set) {
        true => unlike_guesses(game, at, is_large, control)?,
        false => None,
    };
    let mut guesses = unlike.unwrap_or_else(|| game.guesses(at).into_owned());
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
