//! A result as text for a person, and as JSON for a program.

use serde_json::Value;

/// A result that can be shown.
pub trait Report {
    /// Lines for a fixed-width font, with no last line end. A later release may reword them.
    fn text(&self, paint: Paint) -> String;

    /// The keys that `docs/commands.md` lists for the command.
    fn json(&self) -> Value;
}

/// Marks up the words that should stand out, for example with a terminal's colours.
pub type Paint<'a> = &'a dyn Fn(Emphasis, &str) -> String;

/// Why some words should stand out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    /// They are a heading, or the answer.
    Strong,
    /// They say that a check has passed.
    Good,
}

/// Marks nothing: `&plain` is a [`Paint`].
pub fn plain(_: Emphasis, text: &str) -> String {
    text.to_owned()
}
