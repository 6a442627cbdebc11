//! What a reader makes of a log, with lines still known by their numbers alone.

use numball_core::{Cause, Clue};

use crate::input::notation::Notation;

/// A line at fault, and the cause.
pub(super) type LineError = (usize, Cause);

pub(super) struct Reading {
    /// Each clue, and the line of its reply.
    pub clues: Vec<(Clue, usize)>,
    pub notation: Notation,
    pub warnings: Vec<LineError>,
    /// The text that was passed over, by line.
    pub asides: Vec<(usize, String)>,
}

impl Reading {
    pub fn new(clues: Vec<(Clue, usize)>, notation: Notation) -> Self {
        Self { clues, notation, warnings: Vec::new(), asides: Vec::new() }
    }
}
