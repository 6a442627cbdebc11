//! Keeps users' text from commanding the terminal.
//!
//! A message is put together from our words and colours, and from names and lines of the user's
//! files. So every control character is escaped on the way out, except those that are [`trusted`].

use std::fmt::{Display, Write as _};
use std::io::{self, Write};
use std::sync::LazyLock;

/// Stands on both sides of what is trusted. It is random, so that no file can hold it.
static FENCE: LazyLock<String> = LazyLock::new(|| format!("\0{:016x}", fastrand::u64(..)));

/// Marks a control sequence of our own, which [`escaped`] lets through.
pub(super) fn trusted(sequence: impl Display) -> String {
    format!("{0}{sequence}{0}", *FENCE)
}

/// `text` with its control characters spelled out, but for line ends and tabs. They are spelled as
/// in JSON, so JSON keeps its meaning.
pub fn escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for (piece, is_trusted) in text.split(FENCE.as_str()).zip([false, true].into_iter().cycle()) {
        for own in piece.chars() {
            if is_trusted || !own.is_control() || own == '\n' || own == '\t' {
                shown.push(own);
            } else {
                _ = write!(shown, "\\u{:04x}", u32::from(own));
            }
        }
    }
    shown
}

/// Passes on what is written to it, [`escaped`]. Flush it at the end.
pub(super) struct Escaper<W> {
    out: W,
    /// A write may end within a character, so an unfinished line waits here.
    waiting: Vec<u8>,
}

impl<W: Write> Escaper<W> {
    pub fn new(out: W) -> Self {
        Self { out, waiting: Vec::new() }
    }

    fn pass_on(&mut self) -> io::Result<()> {
        let shown = escaped(&String::from_utf8_lossy(&self.waiting));
        self.waiting.clear();
        self.out.write_all(shown.as_bytes())
    }
}

impl<W: Write> Write for Escaper<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let lines = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        if lines > 0 {
            self.waiting.extend(&bytes[..lines]);
            self.pass_on()?;
        }
        self.waiting.extend(&bytes[lines..]);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on()?;
        self.out.flush()
    }
}
