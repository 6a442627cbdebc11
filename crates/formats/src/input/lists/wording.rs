//! Warnings about many entries of a file at once.

use crate::input::InputError;
use crate::input::error::excerpt;

/// How many entries of one kind a file's warnings name.
const NAMED: usize = 5;

/// A code as a file has it, and its line.
pub(super) type Entry = (usize, String);

/// The first few entries, as in "`a` (line 1), `ant` (line 2), …".
pub(super) fn first_few(entries: &[Entry]) -> String {
    let name = |(line, code): &Entry| format!("`{}` (line {line})", excerpt(code));
    let names = entries.iter().take(NAMED).map(name);
    Vec::from_iter(names.chain((entries.len() > NAMED).then(|| "…".into()))).join(", ")
}

pub(super) fn repeats(repeats: &[Entry]) -> impl Iterator<Item = InputError> {
    let each = repeats.iter().take(NAMED).map(|(line, code)| {
        InputError::at(*line, "", format!("`{}` is listed twice, and counts once", excerpt(code)))
    });
    let more = repeats.len().saturating_sub(NAMED);
    each.chain((more > 0).then(|| InputError::new(format!("{more} more codes are duplicates"))))
}
