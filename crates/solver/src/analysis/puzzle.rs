//! Sets of clues for a person, or another program, to solve.

use fastrand::Rng;
use numball_core::{Clue, Code, NEVER, Rules, WorkError};

use super::opponent::draw_evenly;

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
/// let puzzle = Puzzle::minimal(&rules, 7)?;
/// assert_eq!(rules.candidates(&puzzle.clues, 0, NEVER)?, [puzzle.secret]);
/// assert!(rules.count(&puzzle.clues[1..], 0, NEVER)? > 1);
/// # Ok::<(), numball_solver::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The code that the clues were scored against.
    pub secret: Code,
    /// Random guesses, each with its true reply.
    pub clues: Vec<Clue>,
}

/// What keeps a [`Puzzle`] from being made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    /// The game has too many guesses.
    #[error("this game is too large: it has {guesses} guesses, and a puzzle's limit is {limit}")]
    TooManyGuesses {
        /// How many it has.
        guesses: u128,
        /// The most that it may have.
        limit: u128,
    },
    /// Too many clues were asked for.
    #[error("a puzzle's limit is {limit} clues")]
    TooManyClues {
        /// The most that a puzzle may have.
        limit: usize,
    },
    /// The reply formula fails on some secret and guess.
    #[error(transparent)]
    Work(#[from] WorkError),
}

impl Puzzle {
    /// Clues that leave just one secret, and would leave more without any one of them.
    ///
    /// # Errors
    /// When the game is too large, or its formula fails.
    pub fn minimal(rules: &Rules, seed: u64) -> Result<Self, PuzzleError> {
        let (secret, pool) = deal(rules, seed)?;
        let mut candidates: Vec<Code> = rules.secrets().collect();
        let mut clues = Vec::new();
        for clue in pool {
            let clue = clue?;
            let before = candidates.len();
            if before == 1 {
                break;
            }
            let fitting = |secret| {
                rules.fits(&secret, &[clue]).map(|fits| fits.then_some(secret)).transpose()
            };
            candidates = candidates
                .into_iter()
                .filter_map(fitting)
                .collect::<Result<_, _>>()
                .map_err(WorkError::from)?;
            if candidates.len() < before {
                clues.push(clue);
            }
        }
        // A later clue can make an earlier one needless.
        for at in (0..clues.len()).rev() {
            let clue = clues.remove(at);
            if rules.each_candidate(&clues, 0, NEVER).take(2).collect::<Result<Vec<_>, _>>()?.len()
                > 1
            {
                clues.insert(at, clue);
            }
        }
        Ok(Self { secret, clues })
    }

    /// Exactly `count` clues, which other secrets may fit too. No guess repeats until all are used.
    ///
    /// # Errors
    /// When the game or `count` is too large, or the formula fails.
    pub fn with_clues(rules: &Rules, seed: u64, count: usize) -> Result<Self, PuzzleError> {
        if count > MAX_CLUES {
            return Err(PuzzleError::TooManyClues { limit: MAX_CLUES });
        }
        let (secret, pool) = deal(rules, seed)?;
        Ok(Self { secret, clues: pool.cycle().take(count).collect::<Result<_, _>>()? })
    }
}

/// A random secret, and all its clues in random order, except that any hit comes last.
fn deal(
    rules: &Rules,
    seed: u64,
) -> Result<(Code, impl Iterator<Item = Result<Clue, WorkError>> + Clone), PuzzleError> {
    if rules.guess_count() > MAX_GUESSES {
        return Err(PuzzleError::TooManyGuesses {
            guesses: rules.guess_count(),
            limit: MAX_GUESSES,
        });
    }
    let mut random = Rng::with_seed(seed);
    let secret = draw_evenly(rules, &mut random);
    let mut guesses: Vec<Code> = rules.guesses().filter(|&guess| guess != secret).collect();
    guesses.sort_by_cached_key(|_| random.u64(..));
    guesses.extend(rules.is_guess(&secret).then_some(secret));
    let clue = move |guess| Ok(Clue { guess, reply: rules.score(&secret, &guess)? });
    Ok((secret, guesses.into_iter().map(clue)))
}
