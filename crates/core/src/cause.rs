//! A message that keeps its remedy while it is wrapped in other errors.

use std::fmt::Display;

use crate::formula::FormulaError;
use crate::remedy::Remedy;
use crate::rules::{CodeError, RulesError};
use crate::work::WorkError;

/// What is wrong, before it is known where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cause {
    /// The words.
    pub text: String,
    /// The changes of settings that would avoid it.
    pub remedy: Option<Box<Remedy>>,
}

impl Cause {
    /// A cause in these words.
    pub fn new(text: impl Display, remedy: impl Into<Option<Remedy>>) -> Self {
        Self { text: text.to_string(), remedy: remedy.into().map(Box::new) }
    }

    /// The same cause, with `prefix` and a space before its text.
    pub fn prefixed(prefix: impl Display, cause: impl Into<Self>) -> Self {
        let Self { text, remedy } = cause.into();
        Self { text: format!("{prefix} {text}"), remedy }
    }
}

impl From<String> for Cause {
    fn from(text: String) -> Self {
        Self { text, remedy: None }
    }
}

impl From<&str> for Cause {
    fn from(text: &str) -> Self {
        Self::new(text, None)
    }
}

impl From<CodeError> for Cause {
    fn from(error: CodeError) -> Self {
        Self::new(&error, error.remedy())
    }
}

impl From<RulesError> for Cause {
    fn from(error: RulesError) -> Self {
        Self::new(&error, error.remedy())
    }
}

impl From<Box<FormulaError>> for Cause {
    fn from(error: Box<FormulaError>) -> Self {
        Self::new(error, None)
    }
}

impl From<WorkError> for Cause {
    fn from(error: WorkError) -> Self {
        Self::new(&error, error.remedy())
    }
}
