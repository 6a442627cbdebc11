//! Keeps users' text from commanding the terminal.

use std::io::{self, Write};

pub use numball_api::escaped;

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
