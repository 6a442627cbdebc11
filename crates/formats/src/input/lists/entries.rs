//! Finds the codes of a list among its cells. What could be read in two ways is refused.

use std::collections::HashSet;

use numball_core::{phrase, say};

use super::numbers::is_number;
use super::records::{FEW, MAX_TITLES, Place, Record, Records};
use super::{has_letter, heads, is_digits, length, most, stands_out};
use crate::input::InputError;
use crate::input::error::excerpt;

/// A code as a file has it, and where.
pub(super) type Entry = (Place, String);

pub(super) fn one_a_line() -> &'static str {
    phrase!(
        "a list has one code a line; if it has columns, give that of the codes the header `code`"
    )
}

fn doubt(what: &str) -> String {
    say!(
        "{what} may be a header or a code; put `#` before it if it is a header, and else move it \
         down the list",
        what
    )
}

/// The codes, of whatever length. `wanted` is the length that the user states.
pub(super) fn entries(
    mut list: Records,
    wanted: Option<usize>,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<Entry>, InputError> {
    if (list.is_spaced || list.is_exact) && list.heads.is_empty() && list.rows.len() > 1 {
        // Among words and their counts, `a 5` is no code.
        let least =
            if most(&list.rows, |row| are_symbols(&row.cells)) { 2 } else { list.width() + 1 };
        let rows =
            list.rows.iter_mut().filter(|row| row.cells.len() >= least && are_symbols(&row.cells));
        rows.for_each(|row| row.cells = vec![row.cells.concat()]);
    }
    if let Some(stems) = hunspell_stems(&list.rows, warnings) {
        return Ok(stems);
    }
    if !list.is_exact {
        take_top(&mut list, wanted, warnings)?;
    }
    let in_rows = |code: &dyn Fn(&Record) -> String| {
        Vec::from_iter(list.rows.iter().map(|row| (row.place, joined(&code(row)))))
    };
    let mut entries = if is_all_codes(&list) {
        let cells =
            |row: &Record| Vec::from_iter(filled(row).map(|cell| (row.place, joined(cell))));
        list.rows.iter().flat_map(cells).collect()
    } else if list.is_spaced && list.heads.is_empty() && is_one_column(&list) {
        in_rows(&|row| row.cells.join(" "))
    } else {
        let column = code_column(&list)?;
        if let Some(row) = list.rows.iter().find(|row| row.cell(column).is_empty()) {
            return Err(row.fault(say!("there is no code in {place}", place = list.name(column))));
        }
        // As in `chair: 2.81`.
        let has_colons = most(list.column(column), |cell| cell.ends_with(':'));
        in_rows(&|row| row.cell(column).trim_end_matches(|c| has_colons && c == ':').into())
    };
    if !list.is_exact && list.heads.is_empty() {
        drop_header(&mut entries, wanted, warnings)?;
    }
    Ok(entries)
}

fn filled(row: &Record) -> impl Iterator<Item = &str> + Clone {
    row.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
}

/// Whether these are the symbols of one code, written apart: `1 2 3`.
fn are_symbols(cells: &[impl AsRef<str>]) -> bool {
    cells.len() > 1 && cells.iter().all(|cell| length(cell.as_ref()) == 1)
}

/// A code without the spaces between its symbols. Words stay apart.
fn joined(code: &str) -> String {
    let parts = Vec::from_iter(code.split_whitespace());
    if are_symbols(&parts) { parts.concat() } else { code.to_owned() }
}

/// Hunspell's dictionaries have a count, and then lines such as `apple/SM`.
fn hunspell_stems(rows: &[Record], warnings: &mut Vec<InputError>) -> Option<Vec<Entry>> {
    let (count, words) = rows.split_first().filter(|(count, _)| is_digits(&count.text))?;
    words.iter().find(|row| row.text.split_once('/').is_some_and(|own| has_letter(own.0)))?;
    warnings.push(
        count.fault(phrase!("of a Hunspell dictionary only the stems are read, and no plurals")),
    );
    let stem = |row: &Record| Some((row.place, row.text.split(['/', '\t']).next()?.to_owned()));
    words.iter().map(stem).collect()
}

/// Takes off the titles, and a header of several columns.
fn take_top(
    list: &mut Records,
    wanted: Option<usize>,
    warnings: &mut Vec<InputError>,
) -> Result<(), InputError> {
    for _ in 0..MAX_TITLES {
        let Some((top, below)) = list.rows.split_first() else { break };
        // The last rows show what data looks like.
        let last = &below[below.len().saturating_sub(FEW)..];
        let peers =
            |row: &&Record| last.iter().filter(|own| own.cells.len() == row.cells.len()).count();
        let Some(model) = last.iter().max_by_key(peers) else { break };
        let is_like = |text: &str, code: &str| {
            length(text) == wanted.unwrap_or(length(code)) && !stands_out(text, [code])
        };
        let words = Vec::from_iter(filled(top).flat_map(str::split_whitespace));
        let may_be_code = filled(model).any(|code| is_like(words.first().unwrap_or(&""), code));
        let mut columns = top.cells.iter().zip(&model.cells);
        let is_above_numbers = !filled(top).any(is_number)
            && columns.clone().any(|(head, own)| has_letter(head) && is_number(own));
        // One sign of a header may be chance, as in `batch,note` or the title `My words`.
        let known = filled(top).filter(|cell| heads::is_known(cell)).count();
        let is_header = match list.is_spaced {
            true => known + usize::from(is_above_numbers && heads::is_known(top.cell(0))) > 1,
            false => {
                known + usize::from(is_above_numbers) > usize::from(may_be_code)
                    || columns.any(|(head, own)| heads::names_codes(head) && !is_like(head, own))
                    || top.is_unnamed_header()
            }
        };
        let has_columns =
            top.cells.len() > 1 && (!list.is_spaced || top.cells.len() == model.cells.len());
        let is_unlike = match [top, model].map(|row| filled(row).count()) {
            [1, 1] => words.len() > 1,
            [own, usual] => own != usual || is_above_numbers,
        };
        if has_columns && is_header {
            // A header with no known name may stand above the true one.
            let is_upper = known == 0 && filled(&below[0]).all(heads::is_known);
            let heads = list.rows.remove(0).cells;
            if !is_upper || heads[0].is_empty() {
                list.heads = heads;
                break;
            }
        } else if has_columns && may_be_code && (known > 0 || is_above_numbers) {
            return Err(top.fault(doubt(phrase!("this line"))));
        } else if !may_be_code && is_unlike && words.iter().any(|word| has_letter(word)) {
            warnings.push(list.rows.remove(0).fault(phrase!("taken for a title, not a code")));
        } else {
            break;
        }
    }
    Ok(())
}

/// Whether the codes stand side by side: all on one line, or several on each.
fn is_all_codes(list: &Records) -> bool {
    let mut cells = list.rows.iter().flat_map(filled);
    let Some(first) = cells.clone().next().filter(|_| list.rows.len() > 1) else {
        return list.heads.is_empty();
    };
    let widest = list.rows.iter().map(|row| filled(row).count()).max().unwrap_or(0);
    // Two numbers may be a code and its weight, and single symbols may be one code.
    let is_clear = widest == 1 || length(first) > 1 && (has_letter(first) || widest > 2);
    let mut seen = HashSet::new();
    let is_alike = |cell| {
        length(cell) == length(first) && has_letter(cell) == has_letter(first) && seen.insert(cell)
    };
    list.heads.is_empty() && is_clear && (widest == 1 || cells.all(is_alike))
}

/// Whether a line with spaces is an exception, such as a phrase in a dictionary.
fn is_one_column(list: &Records) -> bool {
    most(&list.rows, |row| row.cells.len() == 1)
}

/// The column that the header names, or else the only one that can hold the codes.
fn code_column(list: &Records) -> Result<usize, InputError> {
    let Some(top) = list.rows.first() else { return Ok(0) };
    let is_figure = |cell: &str| {
        !is_digits(cell) && cell.chars().all(|c| c.is_ascii_digit() || ".,/-:% ".contains(c))
            || is_number(cell) && !is_digits(cell) && !has_letter(cell)
    };
    let tells_rows_apart = |&column: &usize| {
        let different = HashSet::<&str>::from_iter(list.column(column)).len();
        2 * different > list.rows.len()
            && !list.is_index(column)
            && !most(list.column(column), is_figure)
    };
    let is_even = |&column: &usize| {
        let mut lengths = Vec::from_iter(list.column(column).map(length));
        lengths.sort_unstable();
        most(list.column(column), |own| {
            length(own) == lengths[lengths.len() / 2] && !own.contains(' ')
        })
    };
    let has_words = |&column: &usize| most(list.column(column), has_letter);
    let named = (0..list.heads.len()).filter(|&column| heads::names_codes(list.head(column)));
    let mut columns = Vec::from_iter(named);
    if columns.is_empty() && !most(&list.rows, |row| are_symbols(&row.cells)) {
        // The first may be a dictionary, whose words have any length.
        let mut all = (0..list.width()).filter(tells_rows_apart);
        columns.extend(all.next());
        let begins_with_words = columns.first().is_some_and(has_words);
        let begins_unevenly = !columns.iter().all(is_even);
        columns.extend(
            all.filter(|own| begins_unevenly || is_even(own))
                .filter(|own| has_words(own) || !begins_with_words),
        );
    }
    match columns[..] {
        [only] => Ok(only),
        [] => Err(top.fault(one_a_line())),
        [one, other, ..] => Err(top.fault(say!(
            "both {first} and {second} could be the codes; give only their column the header \
             `code`",
            first = list.name(one),
            second = list.name(other)
        ))),
    }
}

/// Drops each top entry that is clearly a header or a title, and refuses one that only may be.
fn drop_header(
    entries: &mut Vec<Entry>,
    wanted: Option<usize>,
    warnings: &mut Vec<InputError>,
) -> Result<(), InputError> {
    for _ in 0..MAX_TITLES {
        let [(place, top), rest @ ..] = &entries[..] else { break };
        let Some((_, last)) = rest.last() else { break };
        let codes = || rest.iter().map(|(_, code)| code.as_str());
        let is_known = heads::is_known(top);
        let stands_out = stands_out(top, codes());
        let is_count = is_digits(top) && (top == "0" || top.parse() == Ok(rest.len()));
        let is_header = if length(top) != wanted.unwrap_or(length(last)) {
            let is_foreign = codes().all(|code| code.is_ascii() != top.is_ascii());
            is_known || stands_out || is_count || is_foreign || top.contains(['_', ':'])
        } else {
            let breaks_order = rest.len() >= FEW && codes().is_sorted() && *top > rest[0].1;
            // `abc` may be a hexadecimal number.
            let is_word =
                top.chars().all(char::is_alphabetic) && !top.chars().all(|c| c.is_ascii_hexdigit());
            is_word && length(top) > 2 && codes().all(is_digits)
                || is_known && (stands_out || breaks_order)
                || is_count && stands_out && rest.len() > 1
        };
        if !is_header && (is_known || stands_out && rest.len() > 1) {
            return Err(place.fault("", doubt(&format!("`{}`", excerpt(top)))));
        } else if !is_header {
            break;
        }
        if !is_known || length(top) == length(last) {
            warnings
                .push(place.fault("", say!("`{top}` is taken for a header", top = excerpt(top))));
        }
        entries.remove(0);
        if is_known {
            break;
        }
    }
    Ok(())
}
