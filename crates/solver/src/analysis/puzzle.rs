//! Sets of clues for a person, or another program, to solve.

use fastrand::Rng;
use numball_core::{Clue, Code, Rules, Stop};

use super::opponent::draw_evenly;
use crate::error::Error;
use crate::host::{heeding, scan};
use crate::monitor::Monitor;

/// All guesses are shuffled in memory, so there is a limit on them.
const MAX_GUESSES: u128 = 20_000_000;
const MAX_CLUES: usize = 1_000_000;

/// A secret, and clues that fit it. A seed gives the same puzzle on every machine.
///
/// ```
/// use numball_core::{NEVER, Preset, Rules};
/// use numball_solver::Puzzle;
///
/// let rules = Rules::from(Preset::Baseball);
/// let puzzle = Puzzle::minimal(&rules, 7, &())?;
/// assert_eq!(rules.candidates(&puzzle.clues, 0, NEVER)?, [puzzle.secret]);
/// assert!(rules.count(&puzzle.clues[1..], 0, NEVER)? > 1);
/// # Ok::<(), numball_solver::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The code that the clues were scored against.
    pub secret: Code,
    /// Random guesses, each with its true reply.
    pub clues: Vec<Clue>,
}

impl Puzzle {
    /// Clues that leave just one secret, and would leave more without any one of them.
    ///
    /// # Errors
    /// When the game is too large, its formula fails, or the monitor stops the work.
    pub fn minimal(rules: &Rules, seed: u64, monitor: &dyn Monitor) -> Result<Self, Error> {
        scan(monitor, rules, rules.guess_count(), |stop| {
            let (secret, guesses) = deal(rules, seed, stop)?;
            let (mut candidates, mut clues) = (rules.candidates(&[], 0, stop)?, Vec::new());
            for guess in guesses {
                if candidates.len() == 1 {
                    break;
                }
                let (clue, mut left) =
                    (Clue { guess, reply: rules.score(&secret, &guess)? }, Vec::new());
                for candidate in heeding(stop, &candidates) {
                    let candidate = *candidate?;
                    left.extend(rules.fits(&candidate, &[clue])?.then_some(candidate));
                }
                clues.extend((left.len() < candidates.len()).then_some(clue));
                candidates = left;
            }
            // A later clue can make an earlier one needless.
            for at in (0..clues.len()).rev() {
                let clue = clues.remove(at);
                let some: Vec<_> =
                    rules.each_candidate(&clues, 0, stop).take(2).collect::<Result<_, _>>()?;
                if some.len() > 1 {
                    clues.insert(at, clue);
                }
            }
            Ok(Self { secret, clues })
        })
    }

    /// Exactly `count` clues, which other secrets may fit too. No guess repeats until all are used.
    ///
    /// # Errors
    /// When the game or `count` is too large, the formula fails, or the monitor stops the work.
    pub fn with_clues(
        rules: &Rules,
        seed: u64,
        count: usize,
        monitor: &dyn Monitor,
    ) -> Result<Self, Error> {
        if count > MAX_CLUES {
            return Err(Error::TooManyClues { limit: MAX_CLUES });
        }
        scan(monitor, rules, rules.guess_count(), |stop| {
            let ((secret, guesses), mut clues) = (deal(rules, seed, stop)?, Vec::new());
            for guess in heeding(stop, guesses.iter().cycle().take(count)) {
                let guess = *guess?;
                clues.push(Clue { guess, reply: rules.score(&secret, &guess)? });
            }
            Ok(Self { secret, clues })
        })
    }
}

/// A random secret, and all guesses in random order, except that any hit comes last.
fn deal(rules: &Rules, seed: u64, stop: Stop) -> Result<(Code, Vec<Code>), Error> {
    Error::unless_plain(rules)?;
    if rules.guess_count() > MAX_GUESSES {
        return Err(Error::PuzzleTooLarge { guesses: rules.guess_count(), limit: MAX_GUESSES });
    }
    let mut random = Rng::with_seed(seed);
    let secret = draw_evenly(rules, &mut random, stop)?;
    // The guesses are sorted by random keys, a pile at a time, so that a stop is heeded in between.
    let mut piles = vec![Vec::new(); 256];
    for guess in heeding(stop, rules.guesses().filter(|&guess| guess != secret)) {
        let key = random.u64(..);
        piles[(key >> 56) as usize].push((key, guess?));
    }
    let mut guesses = Vec::new();
    for mut pile in piles {
        if stop() {
            return Err(Error::Stopped);
        }
        pile.sort_by_cached_key(|&(key, _)| key);
        guesses.extend(pile.into_iter().map(|(_, guess)| guess));
    }
    guesses.extend(rules.is_guess(&secret).then_some(secret));
    Ok((secret, guesses))
}
