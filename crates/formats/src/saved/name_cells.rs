//! A table game's names in the cells of a tree's CSV file.
//!
//! A name is any text, but the reader trims cells, and spaces part the guesses of a path. So a name
//! that would not come back as it is gets written as a JSON string.

use std::borrow::Cow;

/// A name as a cell of its own.
pub(super) fn cell(name: &str) -> String {
    let is_plain =
        name.trim() == name && !name.starts_with(['"', '\'']) && !name.contains(char::is_control);
    if is_plain { name.into() } else { as_json(name) }
}

/// A name as one step of a path.
pub(super) fn step(name: &str) -> String {
    if name.contains(char::is_whitespace) { as_json(name) } else { cell(name) }
}

/// The name in a cell of its own.
pub(super) fn read_cell(cell: &str) -> Cow<'_, str> {
    match leading_json(cell) {
        Some((name, "")) => name.into(),
        _ => cell.into(),
    }
}

/// The names of a path.
pub(super) fn read_path(cell: &str) -> Vec<Cow<'_, str>> {
    let (mut names, mut rest) = (Vec::new(), cell.trim());
    while !rest.is_empty() {
        let (name, after) = match leading_json(rest) {
            Some((name, after)) => (name.into(), after),
            None => {
                let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                (word.into(), after)
            }
        };
        names.push(name);
        rest = after.trim_start();
    }
    names
}

fn as_json(name: &str) -> String {
    serde_json::Value::from(name).to_string()
}

/// The JSON string that `text` begins with, and what follows it.
fn leading_json(text: &str) -> Option<(String, &str)> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter();
    let name = text.starts_with('"').then(|| strings.next())??.ok()?;
    Some((name, &text[strings.byte_offset()..]))
}
