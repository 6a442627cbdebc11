//! Codes and numbers in the cells of a tree's file, as people and spreadsheets write them.

use std::borrow::Cow;

use numball_core::{Rules, narrow};

use super::name_cells;

/// A whole number, which a spreadsheet may have given decimals.
pub(super) fn count(cell: &str) -> Option<usize> {
    let cell: String = cell.chars().map(narrow).collect();
    let (whole, decimals) = cell.split_once(['.', ',']).unwrap_or((&cell, ""));
    whole
        .parse()
        .ok()
        .filter(|_| !whole.starts_with('+') && decimals.bytes().all(|digit| digit == b'0'))
}

/// Undoes what spreadsheets and programs do to codes: lost zeros, added decimals, brackets. All codes
/// have one length, so none of this is ambiguous.
pub(super) fn as_typed<'a>(rules: &Rules, cell: &'a str) -> Cow<'a, str> {
    if rules.table().is_some() {
        return name_cells::read_cell(cell);
    }
    let length = rules.length();
    let first = steps(rules, cell).next().unwrap_or_default().chars().count();
    let is_symbol = |symbol| rules.alphabet().position(symbol).is_some();
    if cell.starts_with('[') && cell.ends_with(']') && !"[]'\"".contains(is_symbol) {
        // A list, as Python or JSON prints it.
        return cell.replace(['[', ']', '\'', '"'], "").into();
    }
    let width = if is_symbol('0') { length } else { 0 };
    let number = count(cell).filter(|_| first != length);
    number.map_or(cell.into(), |number| format!("{number:0width$}").into())
}

/// The guesses of a path, between spaces or any usual mark that is not a symbol of the game.
pub(super) fn steps<'a>(rules: &Rules, path: &'a str) -> impl Iterator<Item = &'a str> {
    let is_mark = |own| ",;|/->→".contains(own) && rules.alphabet().position(own).is_none();
    path.split(move |own: char| own.is_whitespace() || is_mark(own)).filter(|step| !step.is_empty())
}
