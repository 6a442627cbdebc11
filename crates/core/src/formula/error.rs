//! What is wrong with a formula.

use std::fmt;

use crate::remedy::Setting;

/// A mistake in a formula, with its place and the codes that bring it out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FormulaError {
    /// Which formula: [`Setting::Reply`] or [`Setting::Where`].
    pub setting: Setting,
    /// The formula.
    pub formula: String,
    /// How many of its characters come before the mistake, if that has a place.
    pub offset: Option<usize>,
    /// The secret that it failed on, unless it could not be read at all.
    pub secret: Option<String>,
    /// The guess that it failed on.
    pub guess: Option<String>,
    /// The kind of mistake.
    pub kind: FormulaErrorKind,
    /// The mistake in words.
    pub cause: String,
    /// The rule file and the line that the formula comes from.
    pub(super) origin: Option<String>,
}

/// The kinds of mistake in a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormulaErrorKind {
    /// The text is no expression, or names something unknown.
    Syntax,
    /// Working it out fails, as in a division by zero.
    Evaluation,
    /// Its value cannot serve as a reply, or as a condition.
    Value,
    /// It is too long or too deep, takes too much work, or gives too many different replies.
    Limit,
    /// The library was built without its feature `formulas`.
    Unavailable,
}

/// A mistake, before it is known in which formula and for which codes.
pub(super) struct Mistake {
    pub kind: FormulaErrorKind,
    pub cause: String,
    pub offset: Option<usize>,
}

impl Mistake {
    pub fn new(kind: FormulaErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, cause: cause.to_string(), offset: None }
    }
}

impl fmt::Display for FormulaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// How much of the formula is repeated to show a place.
        const SHOWN: usize = 24;
        if let Some(origin) = &self.origin {
            write!(f, "{origin}: ")?;
        }
        write!(f, "the `{}` formula fails", self.setting)?;
        if let Some(offset) = self.offset {
            let rest = String::from_iter(self.formula.chars().skip(offset).take(SHOWN));
            match rest.lines().next().filter(|rest| !rest.is_empty()) {
                Some(rest) => write!(f, " at character {} (`{rest}`)", offset + 1)?,
                None => write!(f, " at its end, after character {offset}")?,
            }
        }
        if let Some(secret) = &self.secret {
            write!(f, " for the secret {secret}")?;
        }
        if let Some(guess) = &self.guess {
            write!(f, " and the guess {guess}")?;
        }
        write!(f, ": {}", self.cause)
    }
}
