//! Why a file gives no tree, and where.

use std::fmt::{self, Display};

use numball_core::remedy::Remedy;
use numball_core::{Cause, Fault, FormulaError, WorkError};

/// Why a text gives no tree. The message names the line where there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    /// The text cannot be understood, or is over a limit.
    #[error("{0}")]
    Malformed(String),
    /// The text is understood, and what it describes does not play the game by the rules.
    #[error(transparent)]
    Wrong(#[from] Fault),
}

/// A [`ReadError`] and its remedy, for which [`ReadError::Malformed`] has no room.
// For the `numball` command: no part of the API, and it may change.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{error}")]
pub struct ParseError {
    /// What is wrong.
    pub error: ReadError,
    remedy: Option<Box<Remedy>>,
}

impl ParseError {
    pub(super) fn malformed(cause: impl Into<Cause>) -> Self {
        let Cause { text, remedy } = cause.into();
        Self { error: ReadError::Malformed(text), remedy }
    }

    /// The changes of settings that would avoid this error, if any are known.
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy.as_deref().cloned()
    }
}

impl From<Fault> for ParseError {
    fn from(fault: Fault) -> Self {
        Self { remedy: fault.remedy().map(Box::new), error: fault.into() }
    }
}

impl From<WorkError> for ParseError {
    fn from(error: WorkError) -> Self {
        match error {
            WorkError::Fault(fault) => fault.into(),
            other => Self::malformed(other),
        }
    }
}

impl From<Box<FormulaError>> for ParseError {
    fn from(error: Box<FormulaError>) -> Self {
        Self::malformed(error)
    }
}

/// A line of a file and perhaps a column, both counted from 1.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub line: usize,
    pub column: Option<usize>,
}

impl Place {
    pub fn line(line: usize) -> Self {
        Self { line, column: None }
    }

    /// The place of the byte at `offset`.
    pub fn at(text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let column = before.chars().rev().take_while(|&symbol| symbol != '\n').count() + 1;
        Self { line: before.matches('\n').count() + 1, column: Some(column) }
    }

    pub fn malformed(self, cause: impl Into<Cause>) -> ParseError {
        ParseError::malformed(Cause::prefixed(format!("{self}:"), cause))
    }

    pub fn wrong(self, secret: Option<String>, cause: impl Into<Cause>) -> ParseError {
        Fault::new(secret, Cause::prefixed(format!("{self}:"), cause)).into()
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        self.column.map_or(Ok(()), |column| write!(f, ", column {column}"))
    }
}

/// Text from a file, quoted and cut to a length that suits a message.
pub(super) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let shown: String = text.chars().take(SHOWN).collect();
    let cut = if shown.len() < text.len() { "…" } else { "" };
    format!("`{}{cut}`", shown.replace(char::is_control, " "))
}
