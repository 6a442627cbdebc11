//! Rules as a person states them, before they are checked.

use serde::{Deserialize, Serialize};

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
    /// The secrets, in place of generated ones. If an alphabet is given, whose codes include them,
    /// and no `guess_list`, the guesses stay the generated ones. Otherwise the lists hold all the
    /// guesses, and the five settings that generate codes are ignored.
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
    /// A formula whose value is what it costs to play `guess`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<String>,
    /// Guesses and their costs, in place of that formula. An unlisted guess costs 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub costs: Option<Vec<(String, u64)>>,
    /// How many secrets there are, each on a board of its own. They are drawn independently, and
    /// the game ends when all are hit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boards: Option<usize>,
    /// Just so many tiles of every row but a hit show a wrong colour. No false row is all green.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub false_tiles: Option<usize>,
    /// See [`RuleSpec::read_as_stored`] and [`RuleSpec::keep_decomposed`].
    #[serde(skip, default = "Reading::of_saved_file")]
    pub reading: Reading,
}

/// How the text of some settings is read. That is no part of the game, so it makes no settings differ.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Reading {
    pub(super) is_stored: bool,
    pub(super) keeps_decomposed: bool,
}

impl Reading {
    /// What is read back from a file means what it meant when it was saved.
    fn of_saved_file() -> Self {
        Self { is_stored: true, keeps_decomposed: true }
    }
}

impl PartialEq for Reading {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl RuleSpec {
    /// Reads the settings as those of a stored file, which is the default for deserialised ones. An
    /// alphabet or a formula that people could misread is then not refused, and a list of secrets
    /// always replaces the generated guesses too.
    pub fn read_as_stored(&mut self) {
        self.reading.is_stored = true;
    }

    /// Undoes [`read_as_stored`](Self::read_as_stored).
    pub fn read_as_typed(&mut self) {
        self.reading.is_stored = false;
    }

    /// Whether the settings are [read as stored](Self::read_as_stored).
    pub fn is_stored(&self) -> bool {
        self.reading.is_stored
    }

    /// These settings, with those of `base` where they are missing.
    #[must_use]
    pub fn or(self, base: Self) -> Self {
        // A stored base does not excuse what is typed on top of it.
        let texts =
            [&self.alphabet, &self.guess_alphabet, &self.reply, &self.condition, &self.cost];
        let reading = Reading {
            is_stored: self.is_stored()
                || (base.is_stored() && texts.iter().all(|own| own.is_none())),
            keeps_decomposed: self.keeps_decomposed() || base.keeps_decomposed(),
        };
        // A formula for the costs and a list of them are two ways to give one setting.
        let (cost, costs) = match (self.cost, self.costs) {
            (None, None) => (base.cost, base.costs),
            own => own,
        };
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
            cost,
            costs,
            boards: self.boards.or(base.boards),
            false_tiles: self.false_tiles.or(base.false_tiles),
            reading,
        }
    }
}
