//! A result as a document for a person, and as JSON for a program.

use serde_json::Value;

use crate::{Document, Paint};

/// A result that can be shown.
pub trait Report {
    /// All that a person is told. A later release may reword it.
    fn document(&self) -> Document;

    /// The keys that the manual lists for the command.
    fn json(&self) -> Value;

    /// The document as a terminal shows it.
    fn text(&self, paint: Paint) -> String {
        self.document().text(paint)
    }
}
