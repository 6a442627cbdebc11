//! Other programs, as `judge` needs them.

use std::io;
use std::time::Duration;

/// A place where programs run.
pub trait Programs: Sync {
    /// Starts a program, with no shell between.
    fn start(&self, name: &str, arguments: &[String]) -> io::Result<Box<dyn Program>>;
}

/// A program that runs. Dropping it stops the program and all that it has started.
pub trait Program {
    /// Adds to its input, without waiting for it to read.
    fn tell(&mut self, text: String);

    /// Ends its input, after all that it was told.
    fn close_input(&mut self);

    /// What it does next, if it does anything in about this time.
    fn listen(&mut self, patience: Duration) -> Option<Heard>;
}

/// Something that a [`Program`] has done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heard {
    /// It wrote this to standard output.
    Output(Vec<u8>),
    /// It wrote this to standard error.
    Complaint(Vec<u8>),
    /// It has ended, in the way that the words say, and all its output was heard.
    End(String),
}
