//! Where files come from, and the limit on their size. This crate opens no file itself.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use numball_core::{Stop, phrase};

use super::InputError;

/// The longest input, which keeps an endless stream from taking all the memory.
const MAX_BYTES: u64 = 1 << 30;

/// How much is read or parsed between two calls of [`Source::poll`].
const PIECE: usize = 1 << 16;

/// How a checkpoint, a plan, a job and a result begin.
const STORED: &[u8] = b"numball ";

/// The files that a reader may open, and the way to stop it.
///
/// An error of a source comes back intact, from [`InputError::io_error`].
pub trait Source {
    /// Opens the file of this name.
    ///
    /// # Errors
    /// When there is no such file, or it cannot be read.
    fn open(&self, name: &Path) -> io::Result<Opened<'_>>;

    /// The name by which [`open`](Self::open) finds what the rule file `file` calls `name`.
    fn beside(&self, file: &Path, name: &str) -> PathBuf {
        file.parent().unwrap_or(Path::new("")).join(name)
    }

    /// Called again and again while a long text is read or parsed.
    ///
    /// # Errors
    /// To stop the reading. The kind must not be [`ErrorKind::Interrupted`], which means "try again".
    fn poll(&self) -> io::Result<()> {
        Ok(())
    }
}

/// An open file.
pub struct Opened<'a> {
    /// Its contents.
    pub reader: Box<dyn Read + 'a>,
    /// Its number of bytes, if that is known, so that too long a file is refused unread.
    pub size: Option<u64>,
}

/// No files at all.
impl Source for () {
    fn open(&self, _: &Path) -> io::Result<Opened<'_>> {
        Err(ErrorKind::NotFound.into())
    }
}

/// Files in memory.
impl Source for BTreeMap<PathBuf, Vec<u8>> {
    fn open(&self, name: &Path) -> io::Result<Opened<'_>> {
        let bytes = self.get(name).ok_or(ErrorKind::NotFound)?;
        Ok(Opened { reader: Box::new(bytes.as_slice()), size: Some(bytes.len() as u64) })
    }
}

/// The contents of a file.
///
/// # Errors
/// When it cannot be read, or is longer than 1 GiB.
pub fn read_bytes(source: &dyn Source, name: &Path) -> Result<Vec<u8>, InputError> {
    read(source, name, false).map_err(|error| error.in_file(name))
}

/// As [`read_bytes`], for a checkpoint, a plan, a job or a result. One that holds a large table may
/// pass the limit, so that applies only if the file does not begin as they do.
///
/// # Errors
/// Those of [`read_bytes`].
pub fn read_stored(source: &dyn Source, name: &Path) -> Result<Vec<u8>, InputError> {
    read(source, name, true).map_err(|error| error.in_file(name))
}

fn read(source: &dyn Source, name: &Path, may_be_stored: bool) -> Result<Vec<u8>, InputError> {
    let Opened { mut reader, size } = source.open(name)?;
    let mut bytes = Vec::new();
    if may_be_stored {
        reader.by_ref().take(STORED.len() as u64).read_to_end(&mut bytes)?;
    }
    let limit = if bytes == STORED { u64::MAX } else { MAX_BYTES };
    while size.unwrap_or(0).max(bytes.len() as u64) <= limit {
        if reader.by_ref().take(PIECE as u64).read_to_end(&mut bytes)? == 0 {
            return Ok(bytes);
        }
        source.poll()?;
    }
    Err(InputError::new(phrase!("it is longer than 1 GiB, which is the limit")))
}

/// Does some long work of the rules, which `source` may stop. Its error then replaces the result.
pub(crate) fn polling<T>(source: &dyn Source, work: impl FnOnce(Stop) -> T) -> io::Result<T> {
    let failure = Cell::new(None);
    let done = work(&|| source.poll().map_err(|error| failure.set(Some(error))).is_err());
    failure.take().map_or(Ok(done), Err)
}

/// Polls a source once for each piece of some long work.
pub(crate) struct Pace<'a> {
    pub source: &'a dyn Source,
    done: usize,
}

impl<'a> Pace<'a> {
    pub fn new(source: &'a dyn Source) -> Self {
        Self { source, done: 0 }
    }

    /// The text as a stream, whose reading is the work.
    pub fn over(self, text: &'a str) -> impl Read {
        Polled(text.as_bytes(), self)
    }

    /// Counts work that is worth the parsing of so many bytes.
    pub fn step(&mut self, bytes: usize) -> io::Result<()> {
        self.done += bytes;
        if self.done < PIECE {
            return Ok(());
        }
        self.done = 0;
        self.source.poll()
    }
}

/// Text in memory, as a stream that polls a source.
struct Polled<'a>(&'a [u8], Pace<'a>);

impl Read for Polled<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.step(buffer.len())?;
        self.0.read(buffer)
    }
}
