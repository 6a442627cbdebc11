//! What a user can change so that an error goes away.
//!
//! An error's message gives only the cause. Its `remedy` method names settings, which each front
//! end spells in its own way: as flags in a shell, or as keywords in a function call.
//!
//! ```
//! use numball_core::remedy::{Setting, Value};
//! use numball_core::{Preset, Rules};
//!
//! let error = Rules::from(Preset::Baseball).guess("1234").unwrap_err();
//! assert_eq!(error.remedy().unwrap().choices, [[(Setting::Length, Value::Number(4))]]);
//! ```

use crate::keywords;

/// Changes of settings that would avoid an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// When the remedy applies, as words that can open a sentence: "for such a game".
    pub condition: Option<&'static str>,
    /// Any one of these is enough. The changes within a choice are needed together.
    pub choices: Vec<Vec<(Setting, Value)>>,
}

keywords! {
    /// Something that a user sets. The settings of a game are named as in a rule file.
    Setting "setting" {
        /// The preset or the rule file.
        Rules = "rules",
        /// The number of symbols in a code.
        Length = "length",
        /// The symbols of the codes.
        Alphabet = "alphabet",
        /// Which codes may repeat a symbol.
        Repeats = "repeats",
        /// Which codes may begin with `0`.
        LeadingZero = "leading-zero",
        /// How a guess is answered.
        Feedback = "feedback",
        /// Which guesses the clues allow.
        Guesses = "guesses",
        /// When a game is over.
        Goal = "goal",
        /// The list of secrets.
        Secrets = "secrets",
        /// The list of further guesses.
        GuessList = "guess-list",
        /// The formula for the reply.
        Reply = "reply",
        /// The formula that says which codes are secrets.
        Where = "where",
        /// The whole game as a table.
        Table = "table",
        /// The formula for the cost of a guess.
        Cost = "cost",
        /// The list of the costs of guesses.
        Costs = "costs",
        /// How many secrets there are to find.
        Boards = "boards",
        /// How many tiles of each row are false.
        FalseTiles = "false-tiles",
        /// Whether a table may have several replies for a pair.
        SeveralReplies = "several-replies",
        /// What makes one tree better than another.
        Objective = "objective",
        /// How replies are written.
        Notation = "notation",
        /// The form of each clue in a log.
        Pattern = "pattern",
        /// What stands for each tile in a log.
        Tiles = "tiles",
        /// The limit on the guesses in a game.
        MaxGuesses = "max-guesses",
        /// The opponent in a race.
        Rival = "rival",
        /// The memory that the solver may use.
        Memory = "memory",
        /// The encoding of files that are not Unicode.
        Encoding = "encoding",
        /// How many threads the solver works on.
        Threads = "threads",
    }
}

/// What to set a [`Setting`] to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// This number.
    Number(usize),
    /// This text.
    Text(&'static str),
    /// Text that was made for the input at hand. In a shell it needs quotes.
    Example(String),
    /// Less than now.
    Smaller,
    /// More than now.
    Larger,
    /// A value that only the user knows.
    Unknown,
}

impl Remedy {
    /// Makes all of these changes.
    pub fn set(changes: impl Into<Vec<(Setting, Value)>>) -> Self {
        Self { condition: None, choices: vec![changes.into()] }
    }

    /// Offers these changes as one more choice.
    #[must_use]
    pub fn or(mut self, changes: impl Into<Vec<(Setting, Value)>>) -> Self {
        self.choices.push(changes.into());
        self
    }

    /// Says when the remedy applies.
    #[must_use]
    pub fn when(self, condition: &'static str) -> Self {
        Self { condition: Some(condition), ..self }
    }

    /// Sets one setting to any of `texts`.
    pub fn one_of(setting: Setting, texts: &[&'static str]) -> Self {
        let choices = texts.iter().map(|text| vec![(setting, Value::Text(text))]).collect();
        Self { condition: None, choices }
    }
}
