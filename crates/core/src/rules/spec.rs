//! Rules as a person states them, before they are checked.

use serde::{Deserialize, Serialize};

use super::composing::AsWritten;
use crate::feedback::Feedback;
use crate::keywords;
use crate::table::ReplyTable;

keywords! {
    /// Which codes may do something: repeat a symbol, or begin with `0`.
    Scope "scope" {
        /// No code may.
        None = "none",
        /// Guesses may, secrets may not.
        Guesses = "guesses",
        /// Secrets and guesses may.
        All = "all",
    }
}

keywords! {
    /// Which guesses are legal after some clues.
    Guesses "guess rule" {
        /// Every guess is legal.
        Any = "any",
        /// A guess must be a code that could still be the secret.
        Consistent = "consistent",
        /// Wordle's hard mode: green symbols stay in place, and yellow ones are used again.
        Hard = "hard",
    }
}

keywords! {
    /// When a game is over.
    Goal "goal" {
        /// The secret has been guessed.
        Hit = "hit",
        /// The secret is known.
        Identify = "identify",
    }
}

/// The settings of a game, each optional. [`Rules::new`](crate::Rules::new) checks them, and takes
/// what is missing from number baseball: 3 different digits of 1-9.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct RuleSpec {
    /// Symbols in a code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<usize>,
    /// The symbols of secrets, as [`Alphabet`](crate::Alphabet) reads them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alphabet: Option<String>,
    /// A wider alphabet for guesses. Its order is the order of codes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess_alphabet: Option<String>,
    /// Where a symbol may repeat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeats: Option<Scope>,
    /// Where a code may begin with `0`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leading_zero: Option<Scope>,
    /// How a guess is answered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feedback: Option<Feedback>,
    /// Which guesses are legal after some clues.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guesses: Option<Guesses>,
    /// When a game is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    /// The secrets, in place of generated ones. They set the length and the alphabet, so the five
    /// settings that generate codes are then ignored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secrets: Option<Vec<String>>,
    /// The guesses besides the secrets, in place of generated ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess_list: Option<Vec<String>>,
    /// Secrets and their weights. An unlisted secret weighs 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weights: Option<Vec<(String, u64)>>,
    /// A formula whose value is the reply. `feedback` then only says how it counts `strikes` and
    /// `balls`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<String>,
    /// A formula that is true of the secrets. It leaves the guesses as they were. Files and flags
    /// call it `where`.
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    pub condition: Option<String>,
    /// The whole game. The settings that generate codes, and `feedback`, are then ignored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<ReplyTable>,
    /// See [`RuleSpec::keep_decomposed`].
    #[serde(skip, default = "AsWritten::stored")]
    pub as_written: AsWritten,
}

impl RuleSpec {
    /// These settings, with those of `base` where they are missing.
    #[must_use]
    pub fn or(self, base: Self) -> Self {
        Self {
            length: self.length.or(base.length),
            alphabet: self.alphabet.or(base.alphabet),
            guess_alphabet: self.guess_alphabet.or(base.guess_alphabet),
            repeats: self.repeats.or(base.repeats),
            leading_zero: self.leading_zero.or(base.leading_zero),
            feedback: self.feedback.or(base.feedback),
            guesses: self.guesses.or(base.guesses),
            goal: self.goal.or(base.goal),
            secrets: self.secrets.or(base.secrets),
            guess_list: self.guess_list.or(base.guess_list),
            weights: self.weights.or(base.weights),
            reply: self.reply.or(base.reply),
            condition: self.condition.or(base.condition),
            table: self.table.or(base.table),
            as_written: AsWritten(self.as_written.0 || base.as_written.0),
        }
    }
}
