//! Why a file gives no tree, and where.

use std::fmt::{self, Display};
use std::io;
use std::sync::Arc;

use numball_core::remedy::Remedy;
use numball_core::{Cause, Fault, FormulaError, WorkError};

use crate::input::InputError;

/// Why a text gives no tree. The message names the line where there is one.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ReadError {
    /// The text cannot be understood, or is over a limit.
    #[error("{}", .0.text)]
    Malformed(Cause),
    /// The text is understood, and what it describes does not play the game by the rules.
    #[error(transparent)]
    Wrong(#[from] Fault),
    /// The [`Source`](crate::input::Source) has stopped the reading, with this error.
    #[error("{0}")]
    Stopped(Arc<io::Error>),
}

impl ReadError {
    pub(super) fn malformed(cause: impl Into<Cause>) -> Self {
        Self::Malformed(cause.into())
    }

    /// The changes of settings that would avoid this error, if any are known.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Malformed(cause) => cause.remedy.as_deref().cloned(),
            Self::Wrong(fault) => fault.remedy(),
            Self::Stopped(_) => None,
        }
    }

    /// The error of the [`Source`](crate::input::Source), if that is why nothing was read.
    pub fn io_error(&self) -> Option<&io::Error> {
        if let Self::Stopped(error) = self { Some(error) } else { None }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Stopped(Arc::new(error))
    }
}

impl From<InputError> for ReadError {
    fn from(error: InputError) -> Self {
        error.io.clone().map_or_else(|| Self::malformed(error.to_string()), Self::Stopped)
    }
}

impl From<WorkError> for ReadError {
    fn from(error: WorkError) -> Self {
        match error {
            WorkError::Fault(fault) => fault.into(),
            other => Self::malformed(other),
        }
    }
}

impl From<Box<FormulaError>> for ReadError {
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

    pub fn malformed(self, cause: impl Into<Cause>) -> ReadError {
        ReadError::malformed(Cause::prefixed(format!("{self}:"), cause))
    }

    pub fn wrong(self, secret: Option<String>, cause: impl Into<Cause>) -> ReadError {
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
