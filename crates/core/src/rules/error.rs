//! Why rules or a code are refused.

use crate::alphabet::AlphabetError;
use crate::code::MAX_LENGTH;
use crate::feedback::Feedback;
use crate::formula::FormulaError;
use crate::remedy::{Remedy, Setting, Value};
use crate::table::TableError;
use crate::work::Stopped;
use crate::{phrase, say};

/// The largest weight of one secret.
pub(crate) const MAX_WEIGHT: u64 = 1_000_000_000;

/// The greatest cost of one guess.
pub(crate) const MAX_COST: u64 = 1_000_000;

/// The most boards.
pub(super) const MAX_BOARDS: usize = 32;

/// The most false rows that a setter may have to choose from.
pub(super) const MAX_FALSE_ROWS: usize = 1000;

/// The most generated codes that a list is joined with, or that are each given a cost.
pub(super) const MAX_JOINED: u128 = 1_000_000;

/// The most codes that a `where` formula is tried on.
pub(super) const MAX_FILTERED: u128 = 20_000_000;

/// Why some settings do not describe a game that can be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    /// The length is 0 or over the limit.
    #[error("{}", say!(
        "the length must be from 1 to {max_length}, not {length}",
        max_length = MAX_LENGTH,
        length = .0
    ))]
    Length(usize),
    /// The named alphabet is at fault.
    #[error("{}", say!("bad {setting}: {cause}", setting = .0, cause = .1))]
    Alphabet(&'static str, AlphabetError),
    /// A secret could never be guessed.
    #[error("{}", say!(
        "the guess alphabet lacks `{symbol}`, which secrets may hold; it must include the \
         alphabet",
        symbol = .0
    ))]
    NarrowGuessAlphabet(char),
    /// Codes without repeats need as many symbols as places.
    #[error("{}", say!("no code has {length} different symbols out of {symbols}", length, symbols))]
    TooFewSymbols {
        /// Places in a code.
        length: usize,
        /// Symbols in the alphabet.
        symbols: usize,
    },
    /// The rules leave no secret, for the reason given.
    #[error("{}", say!("there are no secrets: {cause}", cause = .0))]
    NoSecrets(&'static str),
    /// Hard mode needs tiles, and this feedback rule has none.
    #[error("{}", say!(
        "hard mode makes each guess reuse the tiles shown so far, but {feedback} feedback shows \
         none",
        feedback = .0
    ))]
    HardWithoutTiles(Feedback),
    /// A guess list is joined with more generated secrets than can be listed.
    #[error("{}", say!(
        "a guess list would be joined with {count} generated secrets, which is too many",
        count = .0
    ))]
    TooManyToList(u128),
    /// A list of secrets is within a game that has more guesses than can be listed.
    #[error("{}", say!(
        "beside a list of secrets, the {count} guesses of this game would be listed too, and the \
         limit is {max_joined}",
        count = .0,
        max_joined = MAX_JOINED
    ))]
    TooManyGuessesToList(u128),
    /// One entry of `secrets`, `guess-list`, `weights` or `costs` is at fault.
    #[error("{}", say!("{list}, entry {index}: {cause}", list, index = index + 1, cause))]
    Entry {
        /// The setting's key.
        list: &'static str,
        /// The entry's position, from 0.
        index: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A formula has a mistake.
    #[error(transparent)]
    Formula(#[from] Box<FormulaError>),
    /// A table is no game.
    #[error(transparent)]
    Table(#[from] TableError),
    /// The `where` formula would have to be tried on this many codes.
    #[error("{}", say!(
        "the `where` formula would be tried on {count} codes, and the limit is {max_filtered}",
        count = .0,
        max_filtered = MAX_FILTERED
    ))]
    TooManyToFilter(u128),
    /// Hard mode needs tiles, and a formula or a table has none.
    #[error("{}", say!(
        "hard mode makes each guess reuse the tiles shown so far, but the replies of a formula \
         or a table have no tiles"
    ))]
    HardWithOwnReplies,
    /// This setting is given beside a table.
    #[error("{}", say!(
        "a table states the whole game, and its names have no places, so it takes no `{setting}`",
        setting = .0
    ))]
    BesideTable(Setting),
    /// A setting needs every secret to be a guess, and one of the table's is not.
    #[error("{}", say!(
        "the secret `{secret}` is no guess of the table, so it can be identified but never played",
        secret
    ))]
    NoGuessHits {
        /// The first such secret.
        secret: String,
        /// The goal, or the guess rule.
        setting: Setting,
    },
    /// These two settings are not supported together.
    #[error("{}", say!("`{one}` cannot go with `{other}`", one = .0, other = .1))]
    Clash(Setting, Setting),
    /// One setting is supported only with a certain value of another.
    #[error("{}", say!(
        "a game with `{setting}` needs `{needed}` to be `{value}`",
        setting,
        needed,
        value = values.join("` / `")
    ))]
    Needs {
        /// The setting that was given.
        setting: Setting,
        /// The other one.
        needed: Setting,
        /// The values that it may have.
        values: &'static [&'static str],
    },
    /// The number of boards is 0 or over the limit.
    #[error("{}", say!(
        "the number of boards must be from 1 to {limit}, not {boards}",
        limit = MAX_BOARDS,
        boards = .0
    ))]
    Boards(usize),
    /// The ways to choose the secrets do not fit in 128 bits.
    #[error("{}", say!(
        "{boards} boards of {secrets} secrets make too many games to count; the limit is 2^128",
        boards,
        secrets
    ))]
    TooManyTuples {
        /// The secrets of one board.
        secrets: u128,
        /// How many boards there are.
        boards: usize,
    },
    /// This reply would not read back in a row of boards.
    #[error("{}", say!(
        "with several boards, `|` parts their replies and `-` marks one that is done, so the reply \
         `{reply}` needs another name",
        reply = .0
    ))]
    UnclearOnBoards(String),
    /// More tiles are to be false than a row has.
    #[error("{}", say!("{wrong} tiles cannot be false in a row of {length}", wrong, length))]
    TooManyFalseTiles {
        /// How many are to be false.
        wrong: usize,
        /// How many a row has.
        length: usize,
    },
    /// The setter would have too many rows to choose from.
    #[error("{}", say!(
        "so many false tiles give the setter more than {limit} rows to choose from, which is the limit",
        limit = MAX_FALSE_ROWS
    ))]
    TooManyFalseRows,
    /// The `cost` formula would have to be worked out for this many guesses.
    #[error("{}", say!(
        "the `cost` formula would be worked out for {count} guesses, and the limit is {limit}",
        count = .0,
        limit = MAX_JOINED
    ))]
    TooManyToCost(u128),
    /// The caller [stopped](crate::Stop) the work.
    #[error("{}", say!("the work was stopped before the game was set up"))]
    Stopped,
}

impl From<Stopped> for RulesError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl RulesError {
    /// The changes of settings that would make a game, if any are known.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::TooFewSymbols { .. } => Some(
                Remedy::set([(Setting::Length, Value::Smaller)])
                    .or([(Setting::Alphabet, Value::Larger)])
                    .or([(Setting::Repeats, Value::Text("all"))]),
            ),
            Self::HardWithoutTiles(_) => Some(
                Remedy::one_of(Setting::Feedback, &["positional"])
                    .or([(Setting::Guesses, Value::Text("consistent"))]),
            ),
            Self::TooManyToList(_) => Some(
                Remedy::set([(Setting::Secrets, Value::Unknown)]).when(phrase!("to list fewer")),
            ),
            Self::TooManyGuessesToList(_) => Some(
                Remedy::set([(Setting::GuessList, Value::Unknown)])
                    .or([(Setting::Where, Value::Unknown)])
                    .when(phrase!("to name the guesses, or to pick the secrets with no list")),
            ),
            Self::HardWithOwnReplies => {
                Some(Remedy::one_of(Setting::Guesses, &["consistent", "any"]))
            }
            Self::NoGuessHits { setting: Setting::Goal, .. } => {
                Some(Remedy::one_of(Setting::Goal, &["identify"]))
            }
            Self::NoGuessHits { .. } => Some(Remedy::one_of(Setting::Guesses, &["any"])),
            Self::Needs { needed, values, .. } => Some(Remedy::one_of(*needed, values)),
            Self::TooManyTuples { .. } => Some(Remedy::set([(Setting::Boards, Value::Smaller)])),
            Self::Formula(_)
            | Self::Clash(..)
            | Self::Boards(_)
            | Self::UnclearOnBoards(_)
            | Self::TooManyFalseTiles { .. }
            | Self::TooManyFalseRows
            | Self::TooManyToCost(_)
            | Self::Table(_)
            | Self::TooManyToFilter(_)
            | Self::BesideTable(_)
            | Self::Length(_)
            | Self::Alphabet(..)
            | Self::NarrowGuessAlphabet(_)
            | Self::NoSecrets(_)
            | Self::Entry { .. }
            | Self::Stopped => None,
        }
    }
}

/// Why some text is not a secret, or not a guess.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", say!("`{text}` {explanation}", text, explanation))]
pub struct CodeError {
    pub(super) text: String,
    pub(super) kind: CodeErrorKind,
    pub(super) explanation: String,
    pub(super) remedy: Option<Remedy>,
}

/// The rule that a code breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeErrorKind {
    /// It has this many symbols, which is not the game's length.
    Length(usize),
    /// This symbol is not in the alphabet.
    UnknownSymbol(char),
    /// Guesses may hold this symbol, but secrets may not.
    GuessOnlySymbol(char),
    /// It repeats this symbol.
    Repeats(char),
    /// It begins with `0`.
    LeadingZero,
    /// The game takes its codes from lists, and this one is missing.
    NotListed,
    /// The `where` formula is false of it.
    Excluded,
    /// The game is a table, which has no such secret or no such guess.
    NotInTable,
}

impl CodeError {
    /// Adds why a formula cannot score a word with a letter that the lists lack.
    pub(super) fn for_want_of_a_number(mut self) -> Self {
        self.explanation += phrase!(", so the reply formula has no number for it");
        let remedy = Remedy::set([(Setting::GuessList, Value::Unknown)]);
        Self { remedy: Some(remedy.when(phrase!("to add the word"))), ..self }
    }

    /// The rule that the code breaks.
    pub fn kind(&self) -> CodeErrorKind {
        self.kind
    }

    /// The changes of settings that would accept the code, if any are known.
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy.clone()
    }
}
