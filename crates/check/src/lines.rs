//! Reads a file line by line, within the memory.

use std::fmt::Display;
use std::io::{BufRead, Read};

use crate::limits::{Budget, Watch, go_on};
use crate::{Error, Limits};

/// The most bytes of memory that a byte of the file turns into.
const GROWTH: u64 = 16;

/// The bytes of memory that each byte of the evidence is charged.
pub(crate) const CHARGE: u128 = 4;

impl Limits {
    /// Refuses, before any of it is read, a file of this size if it is sure to outgrow the memory.
    ///
    /// # Errors
    /// [`Error::TooLarge`], if it is.
    pub fn admit(&self, size: u64) -> Result<(), Error> {
        // The first line is the claim, and no evidence.
        let evidence = size.saturating_sub(self.memory / GROWTH);
        Budget::new(self).take(CHARGE * u128::from(evidence), &format!("a file of {size} bytes"))
    }
}

/// A file, one line at a time.
pub(crate) struct Lines<'a> {
    file: &'a mut dyn BufRead,
    longest: u64,
    /// How many have been read.
    pub count: u64,
}

impl<'a> Lines<'a> {
    pub fn new(file: &'a mut dyn BufRead, limits: &Limits) -> Self {
        Self { file, longest: limits.memory / GROWTH, count: 0 }
    }

    /// Reads all the rest, which may only be white space.
    pub fn finish(&mut self, watch: Watch) -> Result<(), Error> {
        let damaged = |cause: &dyn Display| {
            Error::Unreadable(format!(
                "the file is damaged after its end in line {}: {cause}",
                self.count
            ))
        };
        loop {
            go_on(watch)?;
            match self.file.fill_buf().map_err(|cause| damaged(&cause))? {
                [] => return Ok(()),
                rest if rest.trim_ascii().is_empty() => {
                    let bytes = rest.len();
                    self.file.consume(bytes);
                }
                _ => return Err(damaged(&"more text follows")),
            }
        }
    }

    pub fn text(&mut self) -> Result<String, Error> {
        self.count += 1;
        let (mut line, number) = (String::new(), self.count);
        match (&mut self.file).take(self.longest).read_line(&mut line) {
            Err(cause) => Err(Error::Unreadable(format!("cannot read line {number}: {cause}"))),
            Ok(bytes) if bytes as u64 == self.longest => {
                Err(Error::TooLarge(format!("line {number} is too long for the memory")))
            }
            Ok(0) if number == 1 => Err(Error::Unreadable("the file is empty".into())),
            Ok(0) => Err(Error::Unreadable(format!("the file is cut short before line {number}"))),
            Ok(_) => Ok(line),
        }
    }
}
