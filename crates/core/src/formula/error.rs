//! What is wrong with a formula.

use std::fmt;

use crate::remedy::Setting;
use crate::say;

/// A mistake in a formula, with its place and the codes that bring it out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FormulaError {
    /// Which formula: [`Setting::Reply`], [`Setting::Where`] or [`Setting::Cost`].
    pub setting: Setting,
    /// The formula.
    pub formula: String,
    /// How many of its characters come before the mistake, if that has a place.
    pub offset: Option<usize>,
    /// The secret that it failed on, unless it could not be read at all.
    pub secret: Option<String>,
    /// The guess that it failed on.
    pub guess: Option<String>,
    /// The mistake in words.
    pub cause: String,
    /// The rule file and the line that the formula comes from.
    pub(super) origin: Option<String>,
}

/// A mistake, before it is known in which formula and for which codes.
pub(super) struct Mistake {
    pub cause: String,
    pub offset: Option<usize>,
}

impl Mistake {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { cause: cause.to_string(), offset: None }
    }
}

impl fmt::Display for FormulaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// How much of the formula is repeated to show a place.
        const SHOWN: usize = 24;
        if let Some(origin) = &self.origin {
            write!(f, "{origin}: ")?;
        }
        f.write_str(&say!("the `{setting}` formula fails", setting = self.setting))?;
        if let Some(offset) = self.offset {
            let rest = String::from_iter(self.formula.chars().skip(offset).take(SHOWN));
            match rest.lines().next().filter(|rest| !rest.is_empty()) {
                Some(rest) => f.write_str(&say!(
                    " at character {offset} (`{rest}`)",
                    offset = offset + 1,
                    rest
                ))?,
                None => f.write_str(&say!(" at its end, after character {offset}", offset))?,
            }
        }
        if let Some(secret) = &self.secret {
            f.write_str(&say!(" for the secret {secret}", secret))?;
        }
        match (&self.guess, &self.secret) {
            (Some(guess), Some(_)) => f.write_str(&say!(" and the guess {guess}", guess))?,
            (Some(guess), None) => f.write_str(&say!(" for the guess {guess}", guess))?,
            (None, _) => {}
        }
        write!(f, ": {}", self.cause)
    }
}
