//! Why the solver refuses.

mod reason;

use std::fmt;

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{Fault, FormulaError, ReplyTable, Tree, UnknownWord, WorkError};

pub use self::reason::{QuestionError, Reason};

/// Why a position cannot be set up, or a question not be asked.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The game does not fit in the memory.
    #[error(
        "this game has {guesses} guesses and needs about {}{}, but {} is allowed",
        Bytes(*needed),
        threads.map(|threads| format!(" on {threads} threads")).unwrap_or_default(),
        Bytes((*allowed).into())
    )]
    TooLarge {
        /// How many guesses the rules have.
        guesses: u128,
        /// The estimate, in bytes.
        needed: u128,
        /// The budget, in bytes.
        allowed: u64,
        /// Whether the game is a table, which has no length or alphabet to make smaller.
        is_table: bool,
        /// The threads that were asked for, if the game would fit with fewer.
        threads: Option<usize>,
    },
    /// No secret fits the clues.
    #[error("no secret fits the clues")]
    NoCandidates,
    /// The rules or the clues forbid this guess. [`Error::reason`] tells which.
    #[error("{0}")]
    IllegalGuess(String),
    /// The question cannot be answered. [`Error::reason`] tells why.
    #[error("{0}")]
    Question(String),
    /// A game would take more guesses than a tree may hold.
    #[error(
        "these replies tell so little that a game takes more than {} guesses, the limit for a tree",
        Tree::MAX_DEPTH
    )]
    TooDeep,
    /// A checkpoint, plan, job or result is damaged, too new, or from another question.
    /// [`Error::reason`] tells which.
    #[error("{0}")]
    File(String),
    /// `NUMBALL_SIMD` has an unknown value.
    #[error("NUMBALL_SIMD: {0}")]
    Simd(UnknownWord),
    /// The threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// The replay did not bear out the solver's own result. This is a bug in numball.
    #[error("internal error, please report it: the solver's tree fails its check: {0}")]
    Unsound(String),
    /// A guess gets more different replies than a table of replies can hold.
    #[error("the guess {guess} gets more than {} different replies, which is the limit", u16::MAX)]
    TooManyReplies {
        /// The first such guess.
        guess: String,
    },
    /// The game needs a table of replies, and that would be too large.
    #[error(
        "this game needs a table of replies for {secrets} secrets and {guesses} guesses, and the \
         limit is {} pairs",
        ReplyTable::MAX_PAIRS
    )]
    TooManyPairs {
        /// How many secrets fit the clues.
        secrets: u128,
        /// How many guesses they allow.
        guesses: u128,
    },
    /// The reply formula fails on some secret and guess.
    #[error(transparent)]
    Formula(#[from] Box<FormulaError>),
    /// The monitor or the time limit stopped the work before it had a result: before a large game was
    /// set up, or had a first tree.
    #[error("the work was stopped, or its time ran out, before there was a result")]
    Stopped,
    /// A strategy of the caller's own never ends a game.
    #[error("the strategy never ends a game: it keeps playing {guess}, which tells it nothing")]
    NoProgress {
        /// The last guess that it chose.
        guess: String,
    },
    /// A tree against lies does not fit in the memory.
    #[error(
        "with so many lies the tree outgrows the {} that the memory leaves for it",
        Bytes((*allowed).into())
    )]
    TreeTooLarge {
        /// The bytes that one tree may take.
        allowed: u64,
    },
    /// `numball-core` is newer than this crate, and has a setting that the solver does not know.
    #[error("this solver does not know the {setting} `{word}`")]
    Unsupported {
        /// What kind of setting it is.
        setting: &'static str,
        /// Its value.
        word: &'static str,
    },
}

impl Error {
    /// Turns [`Error::Stopped`] into `None`.
    pub(crate) fn unless_stopped<T>(outcome: Result<T, Self>) -> Result<Option<T>, Self> {
        match outcome {
            Err(Self::Stopped) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Whether the game is beyond a limit on its size, which a smaller one would keep.
    pub fn is_too_large(&self) -> bool {
        matches!(
            self,
            Self::TooLarge { .. } | Self::TooManyPairs { .. } | Self::TreeTooLarge { .. }
        )
    }

    /// The changes of settings that would avoid this error, if any are known.
    pub fn remedy(&self) -> Option<Remedy> {
        let set = |setting, value| Some(Remedy::set([(setting, value)]));
        match (self, self.reason()) {
            (Self::TooLarge { threads: Some(_), .. }, _) => Some(
                Remedy::set([(Setting::Memory, Value::Larger)])
                    .or([(Setting::Threads, Value::Smaller)]),
            ),
            (Self::TooLarge { is_table: true, .. }, _) => Some(
                Remedy::set([(Setting::Memory, Value::Larger)])
                    .or([(Setting::Table, Value::Smaller)]),
            ),
            (Self::TooLarge { .. }, _) => Some(
                Remedy::set([(Setting::Length, Value::Smaller)])
                    .or([(Setting::Alphabet, Value::Smaller)])
                    .or([(Setting::Memory, Value::Larger)])
                    .or([(Setting::Guesses, Value::Text("consistent"))]),
            ),
            (Self::TooManyPairs { .. }, _) => Some(
                Remedy::set([(Setting::Length, Value::Smaller)])
                    .or([(Setting::Alphabet, Value::Smaller)])
                    .or([(Setting::Where, Value::Unknown)]),
            ),
            (Self::TreeTooLarge { .. }, _) => set(Setting::Memory, Value::Larger),
            (_, Some(Reason::Question(QuestionError::LiesNeedAnyGuess))) => {
                set(Setting::Guesses, Value::Text("any"))
            }
            (_, Some(Reason::ForbiddenGuess)) => {
                set(Setting::Guesses, Value::Text("any")).map(|remedy| remedy.when("to allow it"))
            }
            (_, Some(Reason::Question(QuestionError::StaticNeedsAnyGuess))) => {
                set(Setting::Guesses, Value::Text("any"))
            }
            (_, Some(Reason::Question(QuestionError::WithinNeedsLimit))) => {
                set(Setting::MaxGuesses, Value::Unknown)
            }
            (_, Some(Reason::Question(QuestionError::RaceNeedsRival))) => {
                set(Setting::Rival, Value::Unknown)
            }
            _ => None,
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Unsound(fault.to_string())
    }
}

impl From<WorkError> for Error {
    fn from(error: WorkError) -> Self {
        match error {
            WorkError::Stopped => Self::Stopped,
            WorkError::Formula(error) => Self::Formula(error),
            WorkError::Fault(fault) => fault.into(),
        }
    }
}

/// A size for people to read.
struct Bytes(u128);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        let power = (self.0.max(1).ilog(1024) as usize).min(units.len() - 1);
        write!(f, "{:.1} {}", self.0 as f64 / 1024f64.powi(power as i32), units[power])
    }
}
