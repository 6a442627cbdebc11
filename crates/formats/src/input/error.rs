//! What is wrong with some input, and where.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use numball_core::remedy::Remedy;
use numball_core::{Cause, say};

/// How much of a line a message repeats.
const SHOWN: usize = 100;

/// A fault in some input: its cause and, where they are known, the file and the line.
#[derive(Clone, Debug, thiserror::Error)]
pub struct InputError {
    file: Option<PathBuf>,
    line: Option<(usize, String)>,
    cause: Cause,
    pub(crate) io: Option<Arc<io::Error>>,
}

impl InputError {
    pub(crate) fn new(cause: impl Into<Cause>) -> Self {
        Self { file: None, line: None, cause: cause.into(), io: None }
    }

    /// A fault in line `number`, which reads `text`.
    pub(crate) fn at(number: usize, text: &str, cause: impl Into<Cause>) -> Self {
        Self { line: Some((number, excerpt(text))), ..Self::new(cause) }
    }

    /// Replaces the remedy, if there is a better one.
    pub(crate) fn with_remedy(mut self, remedy: Option<Remedy>) -> Self {
        self.cause.remedy = remedy.map(Box::new).or(self.cause.remedy);
        self
    }

    /// Names the file, unless the fault is already known to be in another.
    #[must_use]
    pub fn in_file(mut self, path: &Path) -> Self {
        self.file.get_or_insert_with(|| path.to_owned());
        self
    }

    /// The same fault, with no file and no line.
    #[must_use]
    pub fn without_place(self) -> Self {
        Self { file: None, line: None, ..self }
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line.as_ref().map(|(number, _)| *number)
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause.text
    }

    /// The changes of settings that would accept the input, if any are known.
    pub fn remedy(&self) -> Option<Remedy> {
        self.cause.remedy.as_deref().cloned()
    }

    /// The error of the [`Source`](super::Source), if that is why nothing was read.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.io.as_deref()
    }
}

impl From<Cause> for InputError {
    fn from(cause: Cause) -> Self {
        Self::new(cause)
    }
}

impl From<io::Error> for InputError {
    fn from(error: io::Error) -> Self {
        let unread = Self::new(say!("cannot read it: {error}", error));
        Self { io: Some(Arc::new(error)), ..unread }
    }
}

impl PartialEq for InputError {
    fn eq(&self, other: &Self) -> bool {
        (&self.file, &self.line, &self.cause) == (&other.file, &other.line, &other.cause)
    }
}

impl Eq for InputError {}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        match &self.line {
            Some((number, text)) if text.is_empty() => {
                f.write_str(&say!("line {number}: {cause}", number, cause = self.cause()))
            }
            Some((number, text)) => f.write_str(&say!(
                "line {number}: {cause}\n    {text}",
                number,
                cause = self.cause(),
                text
            )),
            None => f.write_str(self.cause()),
        }
    }
}

/// The start of some text, safe to show on a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    let mut rest = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut shown: String = rest.by_ref().take(SHOWN).collect();
    shown.extend(rest.next().map(|_| '…'));
    shown
}
