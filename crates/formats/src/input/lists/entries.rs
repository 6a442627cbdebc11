//! Finds the codes of a list, whichever way the file is laid out.

use super::numbers::is_number;
use super::rows::{self, Row, are_symbols, has_letter, is_digits, joined, length, most};
use super::wording::Entry;
use super::{columns, heads, json, sheet};
use crate::input::InputError;

/// The codes of a text, of whatever length. `wanted` is the length that the user asks for.
pub(super) fn entries(
    text: &str,
    wanted: Option<usize>,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<Entry>, InputError> {
    let text = json::assigned(text);
    let is_array = rows::is_array(text);
    let is_code = |row: &Row| row.cells.len() == 1 || is_array && are_symbols(&row.cells);
    match json::rows(text)? {
        Some(rows) if rows.iter().all(is_code) => {
            let rows = rows.iter().filter(|row| !row.is_header);
            Ok(rows.map(|row| (row.line, joined(&row.cells.concat()))).collect())
        }
        Some(rows) => columns::entries(rows, wanted, is_array, warnings),
        None if is_array => Ok(rows::rows(text).flat_map(|row| row.entries()).collect()),
        None => in_lines(without_flags(rows::rows(text).collect(), warnings), wanted, warnings),
    }
}

/// Reads a code a line, or all of them on one line, unless the rows turn out to have columns.
fn in_lines(
    rows: Vec<Row>,
    wanted: Option<usize>,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<Entry>, InputError> {
    let mut lines = rows.clone();
    for row in lines.iter_mut().filter(|row| !row.text.contains(',') && are_symbols(&row.cells)) {
        row.cells = vec![row.cells.concat()];
    }
    let Some(last) = lines.last() else { return Ok(Vec::new()) };
    let (titles, body) =
        lines.split_at(lines.iter().position(|row| !is_title(row, last)).unwrap_or(0));
    let is_one_line = match body {
        [only] => titles.is_empty() || columns::are_alike(&only.cells, true),
        [head, row] => {
            matches!(&head.cells[..], [head] if heads::names_codes(head))
                && columns::are_alike(&row.cells, true)
        }
        _ => false,
    };
    let is_wide = |row: &Row| row.cells.len() > 1;
    let wide = body.iter().find(|row| is_wide(row) && !is_one_line);
    let has_columns = match sheet::usual_separator(&rows) {
        ' ' => wide.is_some() && most(&lines, is_wide) || most(&lines, is_counted_word),
        // A last row with empty fields makes the full ones above it look like titles.
        own => {
            wide.is_some()
                || titles.iter().any(|row| row.text.split(own).count() >= row.cells.len())
        }
    };
    if has_columns || titles.len() > columns::MAX_TITLES {
        return columns::entries(rows, wanted, false, warnings);
    }
    warnings.extend(titles.iter().map(|row| row.fault("taken for a title, not a code")));
    let is_dictionary = || body.iter().any(|row| length(&row.cells[0]) != length(&last.cells[0]));
    let mut entries = match wide {
        // Its phrases are left out with the words of other lengths.
        Some(_) if wanted.is_some() && is_dictionary() => {
            Vec::from_iter(body.iter().map(|row| (row.line, row.cells.join(" "))))
        }
        Some(row) => return Err(row.fault(columns::ONE_A_LINE)),
        None => body.iter().flat_map(Row::entries).collect(),
    };
    if body.len() > 1 || entries.first().is_some_and(|(_, top)| heads::names_codes(top)) {
        heads::drop_header(&mut entries, wanted, warnings);
    }
    Ok(entries)
}

/// Hunspell's dictionaries have a count, and then lines such as `apple/SM`.
fn without_flags<'a>(rows: Vec<Row<'a>>, warnings: &mut Vec<InputError>) -> Vec<Row<'a>> {
    let [count, words @ ..] = &rows[..] else { return rows };
    let has_flags =
        |row: &Row| row.cells[0].split_once('/').is_some_and(|(stem, _)| has_letter(stem));
    if count.cells.len() > 1 || !is_digits(&count.cells[0]) || !words.iter().any(has_flags) {
        return rows;
    }
    warnings.push(count.fault(
        "taken for the count of a Hunspell dictionary; its words are read without their flags, so \
         plurals and other forms are missing",
    ));
    let stem = |row: &Row| {
        let stem = row.cells[0].split('/').next().filter(|stem| !stem.is_empty())?;
        Some(Row::exact(row.line, vec![stem.to_owned()]))
    };
    words.iter().filter_map(stem).collect()
}

/// Whether a row is like `batch 120`.
fn is_counted_word(row: &Row) -> bool {
    matches!(&row.cells[..], [word, count] if !is_number(word) && is_number(count))
}

/// A title has several words, of which the first has a letter, and they are no row of codes.
fn is_title(row: &Row, last: &Row) -> bool {
    let differs = |cell: &String| length(cell) != length(&row.cells[0]);
    let is_above_codes = last.cells.len() == 1
        && (differs(&last.cells[0]) || row.cells.iter().any(|cell| heads::names_codes(cell)));
    row.cells.len() > 1
        && has_letter(&row.cells[0])
        && (row.cells.iter().any(differs) || is_above_codes)
}
