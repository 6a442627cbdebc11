//! An argument that names a saved tree.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use numball_core::{Clue, Fault, Rules};
use numball_formats::input::Encoding;
use numball_formats::saved::{ReadError, Saved};

use super::clues::read_source;

/// The warning for rules that are given beside a file with other rules.
pub const OWN_RULES: &str = "the file has its own rules, which are used; those given differ";

/// Reads a tree in any format; `rules` and `clues` serve if the file has none. The outer error is
/// bad input, as a tree for a game with lies is, and the inner one a file that is understood and
/// wrong.
pub fn read(
    path: &Path,
    rules: &Rules,
    clues: &[Clue],
    encoding: Option<Encoding>,
) -> Result<Result<Saved, Fault>> {
    let read = parse(path, &text(path, encoding)?, rules, clues)?;
    ensure!(
        !read.as_ref().is_ok_and(|saved| saved.lies > 0),
        "{0}: this tree is for a game with lies, and one for true replies is needed here. To play \
         by it, make its page: `numball verify {0} --out tree.html`",
        path.display()
    );
    Ok(read)
}

/// The text of a file that should hold a tree, and not a certificate.
pub fn text(path: &Path, encoding: Option<Encoding>) -> Result<String> {
    let text = read_source(path, encoding)?;
    ensure!(
        !is_certificate(&text),
        "{}: this is a certificate, not a saved tree; use `numball check` for it",
        path.display()
    );
    Ok(text)
}

/// Whether a line of JSON is followed by one that can begin the evidence of a certificate.
pub fn is_certificate(text: &str) -> bool {
    let is_evidence = |line: &str| {
        let line = serde_json::from_str::<serde_json::Value>(line).unwrap_or_default();
        ["move", "proof", "end"].iter().any(|key| line.get(key).is_some())
    };
    text.starts_with('{') && text.lines().nth(1).is_some_and(is_evidence)
}

/// Does as [`read`], when the file's `text` is already at hand.
pub fn parse(
    path: &Path,
    text: &str,
    rules: &Rules,
    clues: &[Clue],
) -> Result<Result<Saved, Fault>> {
    sort_errors(path, Saved::read(text, rules, clues, &()))
}

/// Tells bad input, the outer error, from a file that is understood and wrong.
pub fn sort_errors<T>(path: &Path, read: Result<T, ReadError>) -> Result<Result<T, Fault>> {
    match read {
        Ok(saved) => Ok(Ok(saved)),
        Err(ReadError::Wrong(fault)) => Ok(Err(fault)),
        Err(error) => Err(error).with_context(|| path.display().to_string()),
    }
}
