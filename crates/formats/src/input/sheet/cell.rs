//! The two spellings that keep a spreadsheet from running or changing a cell, and the way back.
//!
//! A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first: `'=A1`.
//! Excel also turns `012`, `1,1` and `1e3` into numbers or dates, but leaves alone a formula that is
//! just a string: `="012"`. And it may cut our cells again at its own separator, so that the `=PI()`
//! of `a;=PI()` begins a cell. Both spellings are therefore applied piece by piece.

use std::borrow::Cow;

use numball_core::narrow;

/// Where a spreadsheet may cut a cell, whatever the quotes say.
const CUTS: [char; 4] = [';', '\t', '\n', '\r'];

/// Whether a spreadsheet might run this, or it would be taken for a guarded formula when read back.
pub(super) fn is_formula(piece: &str) -> bool {
    let first = piece.trim_start_matches(['\'', '"', ' ']).chars().next();
    matches!(first.map(narrow), Some('=' | '+' | '-' | '@' | '\t' | '\r'))
}

pub(super) fn would_run(text: &str) -> bool {
    text.split_inclusive(CUTS).any(is_formula)
}

/// The text with an apostrophe before each piece that begins like a formula.
pub(super) fn guarded(text: &str) -> String {
    let guard = |piece| [if is_formula(piece) { "'" } else { "" }, piece];
    text.split_inclusive(CUTS).flat_map(guard).collect()
}

/// A formula that only gives this text. No string in it has a formula right after a cut.
pub(super) fn as_formula(text: &str) -> String {
    let mut formula = String::from("=\"");
    for (index, piece) in text.split_inclusive(CUTS).enumerate() {
        if index > 0 && is_formula(piece) {
            formula += "\"&\"";
        }
        formula += &piece.replace('"', "\"\"");
    }
    formula + "\""
}

/// The text that a formula gives, if it is only strings joined by `&`.
pub(super) fn in_formula(cell: &str) -> Option<String> {
    let (mut text, mut rest) = (String::new(), cell.strip_prefix("=\"")?);
    loop {
        let (part, after) = rest.split_once('"')?;
        text += part;
        if after.is_empty() {
            return Some(text);
        }
        text.extend(after.starts_with('"').then_some('"'));
        rest = after.strip_prefix('"').or_else(|| after.strip_prefix("&\""))?;
    }
}

/// What a cell of CSV stands for, less what keeps a spreadsheet from changing or running it.
pub fn meant(written: &str) -> Cow<'_, str> {
    let cell = written.trim();
    if let Some(text) = in_formula(cell) {
        return text.into();
    }
    // CSV has no quotes after a space, but people type `cat, "no"`.
    let quoted = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let cell = quoted.filter(|_| written.starts_with(' ')).unwrap_or(cell);
    let pieces = cell.split_inclusive(CUTS);
    pieces
        .map(|own| own.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(own))
        .collect()
}

/// What is left of a name once typing, a spreadsheet or pandas can no longer change it. So `No` and
/// `no` give the same, and so do `1`, `01`, `+1` and `1.0`.
pub(crate) fn loosely(name: &str) -> String {
    let words = Vec::from_iter(name.split_whitespace()).join(" ");
    let name = String::from_iter(words.chars().map(narrow)).to_lowercase().replace(", ", ",");
    let part = |part: &str| match part.parse::<f64>() {
        // Longer numbers may differ by less than a float can tell. Adding 0 turns -0 into 0.
        Ok(number) if part.len() < 16 && !part.contains(char::is_alphabetic) => {
            (number + 0.0).to_string()
        }
        _ => part.to_owned(),
    };
    Vec::from_iter(name.split(',').map(part)).join(",")
}
