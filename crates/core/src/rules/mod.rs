//! The rules of one game, checked once.

mod build;
mod composing;
mod description;
mod difference;
mod error;
mod general;
mod played;
mod preset;
mod reading;
mod replies;
mod spec;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

pub use description::Description;
pub use error::{CodeError, CodeErrorKind, RulesError};
pub use preset::Preset;
use reading::Role;
use replies::Replies;
pub use spec::{Goal, Guesses, RuleSpec, Scope};

use crate::alphabet::Alphabet;
use crate::code::{self, Code};
use crate::code_set::CodeSet;
use crate::feedback::Feedback;
use crate::nfc::composed;
use crate::table::ReplyTable;
use crate::work::{NEVER, Stop};

/// A game that can be played: it has a secret, and no two secrets answer every guess alike.
///
/// Rules are equal if their settings are, whatever their names and descriptions.
/// [`difference`](Self::difference)
/// tells whether other settings state the same game.
#[derive(Clone, Debug)]
pub struct Rules {
    name: Option<String>,
    description: Description,
    spec: RuleSpec,
    length: usize,
    alphabet: Alphabet,
    secrets: CodeSet,
    guesses: CodeSet,
    feedback: Feedback,
    replies: Replies,
    guess_rule: Guesses,
    goal: Goal,
    /// The weights other than 1.
    weights: BTreeMap<Code, u64>,
    /// Guesses in order, with their costs. Any other costs 1.
    costs: Arc<[(Code, u32)]>,
}

impl Rules {
    /// The most symbols in a code.
    pub const MAX_LENGTH: usize = code::MAX_LENGTH;

    /// The greatest weight of a secret.
    pub const MAX_WEIGHT: u64 = error::MAX_WEIGHT;

    /// Checks the settings. Their text is composed (Unicode's NFC), so that `é` is one symbol however
    /// it was typed; see [`RuleSpec::keep_decomposed`].
    ///
    /// # Errors
    /// When they do not describe a game that can be played.
    pub fn new(spec: RuleSpec) -> Result<Self, RulesError> {
        Self::build(spec, NEVER)
    }

    /// As [`new`](Self::new), for a caller who may want to stop: a `where` formula is tried on every
    /// code, which can take a minute.
    ///
    /// # Errors
    /// When the settings do not describe a game that can be played, or the work is stopped.
    pub fn build(spec: RuleSpec, stop: Stop) -> Result<Self, RulesError> {
        build::build(if spec.keeps_decomposed() { spec } else { spec.composed(stop)? }, stop)
    }

    /// A game whose secrets and guesses are names, and whose replies a function gives. A guess with
    /// a secret's name hits that secret. If some secret is no guess, the goal is to identify it.
    ///
    /// ```
    /// use numball_core::Rules;
    ///
    /// let higher_or_lower =
    ///     Rules::from_fn(1..=100, 1..=100, |secret, guess| if secret > guess { "higher" } else { "lower" })?;
    /// let reply = higher_or_lower.score(&higher_or_lower.secret("73")?, &higher_or_lower.guess("50")?)?;
    /// assert_eq!(reply.to_string(), "higher");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// When the names and replies make no [`ReplyTable`], or the function does not always give a pair
    /// the same reply.
    pub fn from_fn<S: Display, G: Display, R: Display>(
        secrets: impl IntoIterator<Item = S>,
        guesses: impl IntoIterator<Item = G>,
        mut reply: impl FnMut(&S, &G) -> R,
    ) -> Result<Self, RulesError> {
        let (secrets, guesses) = (Vec::from_iter(secrets), Vec::from_iter(guesses));
        let table = ReplyTable::from_fn(
            secrets.iter().map(S::to_string).collect(),
            guesses.iter().map(G::to_string).collect(),
            |secret, guess| Ok::<_, RulesError>([reply(&secrets[secret], &guesses[guess])]),
        )?;
        Self::new(RuleSpec { table: Some(table), ..RuleSpec::default() })
    }

    /// What the game is called on pages and in reports, if it has a name.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The same rules under this name, or under none.
    #[must_use]
    pub fn named(self, name: Option<String>) -> Self {
        Self { name: name.map(|name| composed(&name).into()), ..self }
    }

    /// How the game is played, in its author's words.
    pub fn description(&self) -> &Description {
        &self.description
    }

    /// The same rules with this description. A blank text is none.
    #[must_use]
    pub fn described(self, Description { text, korean }: Description) -> Self {
        let tidy = |text: Option<String>| Some(composed(text?.trim()).into_owned());
        let [text, korean] = [text, korean].map(|own| tidy(own).filter(|own| !own.is_empty()));
        Self { description: Description { text, korean }, ..self }
    }

    /// The same rules with other [weights](RuleSpec::weights). No formula is worked out again.
    ///
    /// # Errors
    /// When a code is no secret or has two weights, or a weight is too large.
    pub fn with_weights(self, weights: &[(String, u64)]) -> Result<Self, RulesError> {
        build::weigh(self, weights)
    }

    /// The same rules with the goal `identify`, which is that of a game with lies.
    #[must_use]
    pub fn identifying(mut self) -> Self {
        (self.goal, self.spec.goal) = (Goal::Identify, Some(Goal::Identify));
        self
    }

    /// The settings with every default filled in. They make the same rules again.
    pub fn spec(&self) -> &RuleSpec {
        &self.spec
    }

    /// Symbols in a code. It is 0 in a table, whose codes are names.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Every symbol of secrets and guesses.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// How strikes and balls are counted. That is the reply, unless a formula or a table gives it;
    /// see [`built_in_feedback`](Self::built_in_feedback).
    pub fn feedback(&self) -> Feedback {
        self.feedback
    }

    /// Which guesses are legal after some clues.
    pub fn guess_rule(&self) -> Guesses {
        self.guess_rule
    }

    /// When a game is over.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Whether the codes come from lists, or from a table.
    pub fn is_listed(&self) -> bool {
        matches!(self.guesses, CodeSet::Listed(_))
    }

    /// Whether the secrets are a list, and nothing else may be guessed. Whoever gave only the list may
    /// expect more guesses, so a result should say this.
    pub fn is_limited_to_list(&self) -> bool {
        self.spec.secrets.is_some() && self.spec.guess_list.is_none()
    }

    /// The secrets in order, made one at a time.
    pub fn secrets(&self) -> impl Iterator<Item = Code> + Send + '_ {
        self.secrets.iter()
    }

    /// The codes that may open a game, in order. Except in a table, they include the secrets.
    pub fn guesses(&self) -> impl Iterator<Item = Code> + Send + '_ {
        self.guesses.iter()
    }

    /// How many secrets there are, without listing them.
    pub fn secret_count(&self) -> u128 {
        self.secrets.count()
    }

    /// How many guesses there are, without listing them.
    pub fn guess_count(&self) -> u128 {
        self.guesses.count()
    }

    /// Whether `code` may be the secret.
    pub fn is_secret(&self, code: &Code) -> bool {
        self.secrets.contains(code)
    }

    /// Whether `code` may open a game.
    pub fn is_guess(&self, code: &Code) -> bool {
        self.guesses.contains(code)
    }

    /// How often `secret` counts in a total.
    pub fn weight(&self, secret: &Code) -> u64 {
        self.weights.get(secret).copied().unwrap_or(1)
    }

    /// Whether any secret weighs other than 1.
    pub fn is_weighted(&self) -> bool {
        !self.weights.is_empty()
    }

    /// Reads a secret. Spaces are ignored, and so is letter case unless the alphabet has both.
    ///
    /// # Errors
    /// When the text is not a secret of this game.
    pub fn secret(&self, text: &str) -> Result<Code, CodeError> {
        self.read(text, Role::Secret)
    }

    /// Reads a guess, as [`secret`](Self::secret) reads a secret.
    ///
    /// # Errors
    /// When the text is not a guess of this game.
    pub fn guess(&self, text: &str) -> Result<Code, CodeError> {
        self.read(text, Role::Guess)
    }

    /// A code as people write it.
    pub fn spell(&self, code: &Code) -> String {
        match self.table() {
            Some(table) => table.name(code).unwrap_or("\u{FFFD}").to_owned(),
            None => self.alphabet.spell(code),
        }
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.spec == other.spec
    }
}

impl Eq for Rules {}

impl From<Preset> for Rules {
    fn from(preset: Preset) -> Self {
        Self::new(preset.spec()).expect("every preset is a game").named(Some(preset.title().into()))
    }
}
