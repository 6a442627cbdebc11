//! Why the solver refuses.

use std::fmt;

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{
    Fault, FormulaError, Guesses, Label, Objective, ReplyTable, Rules, Tree, UnknownWord,
    WorkError, phrase, say,
};

use crate::engine::Stopped;

/// Why a position cannot be set up, or a question not be asked.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The game does not fit in the memory.
    #[error("{}", too_large(*guesses, *needed, *allowed, *threads))]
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
    #[error("{}", say!("no secret fits the clues"))]
    NoCandidates,
    /// The guess is no code of the game.
    #[error("{}", say!("the guess is not a code of these rules"))]
    UnknownGuess,
    /// The guess is a code of the game, but the guess rule forbids it after the clues.
    #[error("{}", say!(
        "{guess} may not be played here under the guess rule `{rule}`",
        guess,
        rule
    ))]
    ForbiddenGuess {
        /// The guess, in words.
        guess: String,
        /// The rule that it breaks.
        rule: Guesses,
    },
    /// The question cannot be answered.
    #[error(transparent)]
    Question(#[from] QuestionError),
    /// A game would take more guesses than a tree may hold.
    #[error("{}", too_deep(strategy.as_deref()))]
    TooDeep {
        /// The heuristic that plays so long, where another strategy might not.
        strategy: Option<String>,
    },
    /// A checkpoint, plan, job or result cannot be used.
    #[error(transparent)]
    File(#[from] FileError),
    /// `NUMBALL_SIMD` has an unknown value.
    #[error("NUMBALL_SIMD: {0}")]
    Simd(UnknownWord),
    /// `NUMBALL_FAULTY_REVISIONS` has a word that names no earlier revision of the engine.
    #[error(
        "NUMBALL_FAULTY_REVISIONS: expected the numbers of revisions before {current}, with commas \
         between them, but found `{}`",
        word.escape_debug()
    )]
    UnknownRevision {
        /// The first such word.
        word: String,
        /// The revision of this release.
        current: u32,
    },
    /// The threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// The replay did not bear out the solver's own result. This is a bug in numball.
    #[error("internal error, please report it: the solver's tree fails its check: {0}")]
    Unsound(String),
    /// A guess gets more different replies than a table of replies can hold.
    #[error("{}", say!(
        "the guess {guess} gets more than {limit} different replies, which is the limit",
        guess,
        limit = u16::MAX
    ))]
    TooManyReplies {
        /// The first such guess.
        guess: String,
    },
    /// The game needs a table of replies, and that would be too large.
    #[error("{}", say!(
        "this game needs a table of replies for {secrets} secrets and {guesses} guesses, and the \
         limit is {max_pairs} pairs",
        secrets,
        guesses,
        max_pairs = ReplyTable::MAX_PAIRS
    ))]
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
    #[error("{}", say!("the work was stopped, or its time ran out, before there was a result"))]
    Stopped,
    /// A strategy of the caller's own never ends a game.
    #[error("the strategy never ends a game: it keeps playing {guess}, which tells it nothing")]
    NoProgress {
        /// The last guess that it chose.
        guess: String,
    },
    /// The setter can give two secrets the same reply to every guess.
    #[error("{}", say!(
        "no guess is sure to tell the secrets `{one}` and `{other}` apart, since both may give the \
         same reply to each",
        one,
        other
    ))]
    Inseparable {
        /// One secret.
        one: String,
        /// The other.
        other: String,
    },
    /// A tree for lies, several boards or uncertain replies does not fit in the memory.
    #[error("{}", say!(
        "the tree needs a branch for each way that a game can go, and outgrows the {bytes} that the \
         memory leaves for it",
        bytes = Bytes((*allowed).into(), f64::floor)
    ))]
    TreeTooLarge {
        /// The bytes that one tree may take.
        allowed: u64,
    },
    /// The game has too many guesses to make a puzzle of.
    #[error("this game is too large: it has {guesses} guesses, and a puzzle's limit is {limit}")]
    PuzzleTooLarge {
        /// How many it has.
        guesses: u128,
        /// The most that it may have.
        limit: u128,
    },
    /// Too many clues were asked of a puzzle.
    #[error("a puzzle's limit is {limit} clues")]
    TooManyClues {
        /// The most that it may have.
        limit: usize,
    },
}

/// Why a question cannot be answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum QuestionError {
    /// The objective is `within`, and `max_guesses` is not set.
    #[error("{}", say!("the objective `within` needs the number of guesses that count"))]
    WithinNeedsLimit,
    /// The objective is `race`, and `rival` holds no game.
    #[error("{}", say!("the objective `race` needs a rival with at least one game"))]
    RaceNeedsRival,
    /// A value could overflow.
    #[error("{}", say!("the weights, the costs or the rival's games are too large to sum; scale them down"))]
    SumTooLarge,
    /// The first guess is fixed, but the clues have ended the game.
    #[error("{}", say!("the game is over, so there is no first guess to fix"))]
    FirstGuessAfterEnd,
    /// The exact search is asked to rank the guesses of a game with lies.
    #[error("{}", say!(
        "with lies, guesses are not ranked exactly; name a heuristic, or solve the whole game"
    ))]
    LiesNeedHeuristic,
    /// A tree against lies is asked for another objective than `depth`.
    #[error("{}", say!(
        "with lies the objective is `depth`, since any other would need to know how often the \
         setter lies, and how"
    ))]
    LiesNeedDepth,
    /// A tree or an opponent for a game with lies is asked under a guess rule other than `any`.
    #[error("{}", say!(
        "a game with lies needs the guess rule `any`, since the others bind a guess to replies \
         that may be false"
    ))]
    LiesNeedAnyGuess,
    /// Several guesses are fixed in a game with uncertain replies, under a guess rule other than `any`.
    #[error("{}", say!("with uncertain replies, more than one fixed guess needs the guess rule `any`"))]
    UncertainOpening,
    /// A tree for several boards would have too many branches at one guess.
    #[error("{}", say!(
        "a guess may get more than {most} different replies on these boards together, which is too \
         many for a tree; `next` and `play` need none",
        most = Label::MAX_PER_GAME
    ))]
    TooManyBranches,
    /// Lies are asked of a game with this setting.
    #[error("{}", say!("`lies` cannot go with `{setting}`", setting = .0))]
    LiesBeside(Setting),
    /// Work that knows only plain games is asked of a game with this setting.
    #[error("{}", say!("this is not supported for a game with `{setting}`", setting = .0))]
    NotPlain(Setting),
    /// A game with this setting has no such objective.
    #[error("{}", say!(
        "a game with `{setting}` cannot have the objective `{objective}`",
        setting,
        objective
    ))]
    NoSuchObjective {
        /// The one that was asked for.
        objective: Objective,
        /// The setting that rules it out.
        setting: Setting,
    },
    /// A checkpoint or jobs are asked of a heuristic.
    #[error("only a proof can be saved or split, and this strategy is a heuristic")]
    NotAProof,
    /// Jobs are asked for an opening of several guesses.
    #[error(
        "a proof with more than one fixed guess cannot be split into jobs; solve it in one piece"
    )]
    OpeningInJobs,
    /// A certificate is asked of a heuristic's tree.
    #[error("{}", say!(
        "only the exact search claims a bound to certify, and this strategy is a heuristic"
    ))]
    NothingToCertify,
    /// A certificate is asked of a table with an ordinary reply `hit`.
    #[error("{}", say!(
        "a certificate cannot state a reply that is called `hit` and is none; rename it in the table"
    ))]
    ReplyCalledHit,
    /// An equilibrium is asked of rules with weights.
    #[error("{}", say!(
        "weights make no sense for an equilibrium, where the setter chooses how often each \
         secret comes"
    ))]
    WeightedEquilibrium,
    /// A duel is asked of rules in which no secret can be drawn.
    #[error("{}", say!("a duel draws its secrets by weight, and every secret weighs 0"))]
    WeightlessDuel,
    /// Static play is asked of rules in which the replies decide what may be guessed.
    #[error("{}", say!(
        "fixed guesses are chosen before any reply, so they cannot keep a guess rule that \
         depends on the replies"
    ))]
    StaticNeedsAnyGuess,
}

/// Why a stored file cannot be used. Each variant first names the kind of file that was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    /// It lacks the first line that every stored file has.
    #[error("this is no numball {0}, or a damaged one: {1}")]
    Unrecognised(&'static str, &'static str),
    /// It was cut short or changed.
    #[error("this {0} is damaged: {1}")]
    Damaged(&'static str, String),
    /// It has the format of a later release: its version, and the newest that is read.
    #[error("this {0} has format version {1}, and this numball reads up to {2}; use a newer one")]
    TooNew(&'static str, u32, u32),
    /// It is of another kind, such as a job where a plan is needed.
    #[error("this file is a numball {}, and not a {}", .1.escape_debug(), .0)]
    OtherKind(&'static str, String),
    /// It is sound, but belongs to another question, or to another job of this one.
    #[error("this {0} is from another {1}")]
    OtherWork(&'static str, String),
}

impl Error {
    pub(crate) const TOO_DEEP: Self = Self::TooDeep { strategy: None };

    pub(crate) fn damaged(kind: &'static str, cause: impl ToString) -> Self {
        FileError::Damaged(kind, cause.to_string()).into()
    }

    /// Refuses a game that is not plain.
    pub(crate) fn unless_plain(rules: &Rules) -> Result<(), Self> {
        rules.beyond_plain().map_or(Ok(()), |setting| Err(QuestionError::NotPlain(setting).into()))
    }

    /// Lays a game that is too long at the door of this strategy.
    pub(crate) fn under(self, strategy: &str) -> Self {
        match self {
            Self::TooDeep { .. } => Self::TooDeep { strategy: Some(strategy.into()) },
            other => other,
        }
    }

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
        use QuestionError::{
            LiesNeedAnyGuess, RaceNeedsRival, StaticNeedsAnyGuess, WithinNeedsLimit,
        };
        let more_memory = [(Setting::Memory, Value::Larger)];
        let any_guess = [(Setting::Guesses, Value::Text("any"))];
        let smaller_codes = || {
            Remedy::set([(Setting::Length, Value::Smaller)])
                .or([(Setting::Alphabet, Value::Smaller)])
        };
        Some(match self {
            Self::TooLarge { threads: Some(_), .. } => {
                Remedy::set(more_memory).or([(Setting::Threads, Value::Smaller)])
            }
            Self::TooLarge { is_table: true, .. } => {
                Remedy::set(more_memory).or([(Setting::Table, Value::Smaller)])
            }
            Self::TooLarge { .. } => {
                smaller_codes().or(more_memory).or([(Setting::Guesses, Value::Text("consistent"))])
            }
            Self::TooManyPairs { .. } => smaller_codes().or([(Setting::Where, Value::Unknown)]),
            Self::TreeTooLarge { .. } => Remedy::set(more_memory),
            Self::ForbiddenGuess { .. } => Remedy::set(any_guess).when(phrase!("to allow it")),
            Self::Question(LiesNeedAnyGuess | StaticNeedsAnyGuess) => Remedy::set(any_guess),
            Self::Question(QuestionError::NoSuchObjective { setting, .. }) => Remedy::one_of(
                Setting::Objective,
                match setting {
                    Setting::Boards => &["worst", "depth", "average"],
                    Setting::Cost | Setting::Costs => &["average", "depth"],
                    _ => &["depth"],
                },
            ),
            Self::Question(QuestionError::UncertainOpening) => Remedy::set(any_guess),
            Self::Question(QuestionError::TooManyBranches) => {
                Remedy::set([(Setting::Boards, Value::Smaller)])
            }
            Self::Question(WithinNeedsLimit) => {
                Remedy::set([(Setting::MaxGuesses, Value::Unknown)])
            }
            Self::Question(RaceNeedsRival) => Remedy::set([(Setting::Rival, Value::Unknown)]),
            _ => return None,
        })
    }
}

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<WorkError> for Error {
    fn from(error: WorkError) -> Self {
        match error {
            WorkError::Stopped => Self::Stopped,
            WorkError::Formula(cause) => Self::Formula(cause),
            WorkError::Fault(fault) => fault.into(),
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Unsound(fault.to_string())
    }
}

fn too_large(guesses: u128, needed: u128, allowed: u64, threads: Option<usize>) -> String {
    let (needed, allowed) = (Bytes(needed, f64::ceil), Bytes(allowed.into(), f64::floor));
    match threads {
        None => say!(
            "this game has {guesses} guesses and needs about {needed}, but {allowed} is allowed",
            guesses,
            needed,
            allowed
        ),
        Some(threads) => say!(
            "this game has {guesses} guesses and needs about {needed} on {threads} threads, but \
             {allowed} is allowed",
            guesses,
            needed,
            threads,
            allowed
        ),
    }
}

fn too_deep(strategy: Option<&str>) -> String {
    let limit = Tree::MAX_DEPTH;
    match strategy {
        Some(name) => say!(
            "under the strategy `{name}` a game takes more than {limit} guesses, the limit for a \
             tree",
            name,
            limit
        ),
        None => say!(
            "these replies tell so little that a game takes more than {limit} guesses, the limit \
             for a tree",
            limit
        ),
    }
}

/// A size for people to read, and how to round it. A need is rounded up and a limit down, so that
/// the two never read alike.
struct Bytes(u128, fn(f64) -> f64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        let power = (self.0.max(1).ilog(1024) as usize).min(units.len() - 1);
        let tenths = self.1(10.0 * self.0 as f64 / 1024f64.powi(power as i32));
        write!(f, "{:.1} {}", tenths / 10.0, units[power])
    }
}
