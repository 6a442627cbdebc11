//! A list, weights, costs or a table: in a file, or at hand.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use numball_core::composed;

use super::{Encoding, InputError, Source, decode, read_text};

/// How some data of a game is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Given<T> {
    /// The name of a file that holds it.
    File(PathBuf),
    /// What such a file would hold.
    Text(String),
    /// The data itself.
    Values(T),
}

/// What is given, once its file is read.
pub(super) enum Content<'a, T> {
    Text(String),
    Values(&'a T),
}

impl<T> Given<T> {
    /// The file, if it is in one.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File(name) => Some(name),
            Self::Text(_) | Self::Values(_) => None,
        }
    }

    /// Reads the file, and composes the text unless it is to be kept as written.
    pub(super) fn content(
        &self,
        source: &dyn Source,
        encoding: Option<Encoding>,
        keeps_decomposed: bool,
    ) -> Result<Content<'_, T>, InputError> {
        let text = match self {
            Self::File(name) => read_text(source, name, encoding)?,
            Self::Text(text) => decode(text.as_str(), None)?,
            Self::Values(values) => return Ok(Content::Values(values)),
        };
        // A table may be very long, so it is copied only when it changes.
        Ok(Content::Text(match composed(&text) {
            Cow::Owned(changed) if !keeps_decomposed => changed,
            _ => text,
        }))
    }

    /// What messages call it: its file, or else `key`, the name of its setting.
    pub(super) fn name<'a>(&'a self, key: &'a str) -> &'a Path {
        self.file().unwrap_or(Path::new(key))
    }
}
