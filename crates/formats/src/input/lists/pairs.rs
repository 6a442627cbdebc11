//! Finds each code of a weights file and its number, among titles, headers and further columns.

use numball_core::{Code, CodeError, Rules};

use super::numbers::is_number;
use super::rows::{self, Row, are_symbols, has_letter};
use super::sheet::{self, Record, Sheet};
use super::{heads, json};
use crate::input::InputError;

const EXPECTED: &str = "expected a code and its weight, as in `123 40`";
const ONE_NUMBER: &str = "expected one number beside the code; if there are more columns, name \
                          them in a header such as `code,rank,weight`";

/// A code and its weight, as they are written.
pub(super) struct Pair<'a> {
    pub row: Row<'a>,
    pub code: String,
    pub number: String,
}

/// The pairs of a file, and the head of their numbers' column if it has one.
pub(super) fn pairs<'a>(
    text: &'a str,
    rules: &Rules,
    warnings: &mut Vec<InputError>,
) -> Result<(Vec<Pair<'a>>, String), InputError> {
    let text = json::assigned(text);
    let rows = match json::rows(text)?.filter(|rows| rows.iter().any(|row| row.cells.len() > 1)) {
        Some(rows) => rows,
        None if rules.table().is_some() => named_rows(text, rules),
        None => rows::rows(text).collect(),
    };
    let mut records = sheet::records(rows)?;
    let above = records.iter().take_while(|record| is_above(record, &records, rules)).count();
    let body = records.split_off(above);
    let sheet = Sheet::new(header(records, &body), body);
    let columns = columns(&sheet, rules, warnings)?;
    let head = sheet.head(columns.map_or(1, |(_, weight)| weight)).to_owned();
    let width = if sheet.heads.is_empty() { sheet.width } else { sheet.heads.len() };
    let pair = |record: Record<'a>| {
        let found = match columns {
            Some(columns) => in_columns(&record, columns, width),
            None => side_by_side(&record, rules),
        };
        let (code, number) = found.map_err(|cause| record.row.fault(cause))?;
        Ok(Pair { row: record.row, code, number })
    };
    Ok((sheet.body.into_iter().map(pair).collect::<Result<_, _>>()?, head))
}

/// Reads a secret, which may be written as a key, `"123":`, or as a spreadsheet's `123.0`.
pub(super) fn secret(code: &str, rules: &Rules) -> Result<Code, CodeError> {
    let bare = code.strip_suffix(".0").unwrap_or(code).trim_end_matches([':', '=']);
    rules.secret(code).or_else(|_| rules.secret(&rows::without_quotes(vec![bare]).concat()))
}

/// Rows of a name and a weight. A table's name may hold any symbol, so only the last separator of
/// a line counts.
fn named_rows<'a>(text: &'a str, rules: &Rules) -> Vec<Row<'a>> {
    let separates = |c: char| c.is_whitespace() || ",;".contains(c);
    let unquoted = |cell: &str| match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'))
    {
        Some(inner) => inner.replace("\"\"", "\""),
        None => cell.to_owned(),
    };
    let named = |text: &str| {
        let (name, weight) = text.trim_end_matches(separates).rsplit_once(separates)?;
        let names = [name.trim(), name.trim_matches(separates)].map(unquoted);
        let name = names.into_iter().find(|name| rules.secret(name).is_ok())?;
        Some(vec![name, unquoted(weight)])
    };
    let row = |(text, line): (&'a str, usize)| match named(text) {
        Some(cells) => Some(Row::exact(line, cells)),
        None => Some(Row { line, ..rows::rows(text).next()? }),
    };
    text.lines().zip(1..).filter_map(row).collect()
}

/// Whether a record is a header or a title.
fn is_above(record: &Record, all: &[Record], rules: &Rules) -> bool {
    let cells = &record.row.cells;
    let is_secret = |cell: &String| secret(cell, rules).is_ok();
    let has_digit = |cell: &String| cell.contains(|c: char| c.is_ascii_digit());
    let numbers = |record: &Record| Vec::from_iter(record.fields.iter().map(|own| is_number(own)));
    let is_like_last = record.has_number() && all.last().map(numbers) == Some(numbers(record));
    let has_weight = match &cells[..] {
        [only] => only.rsplit_once([':', '=']).is_some_and(|(_, number)| is_number(number)),
        [code, number] => has_digit(number) && (is_number(number) || !heads::names_codes(code)),
        _ => is_like_last,
    };
    let is_prose = has_letter(&cells[0]) && !has_weight && !cells.iter().any(is_secret);
    // `words` and `count` may be secrets too.
    let is_head = |cell: &String| {
        heads::is_plain_weight(cell) || heads::names_weights(cell) && !is_secret(cell)
    };
    let names_weights = cells.iter().any(is_head) && !cells.iter().any(has_digit);
    record.row.is_header || record.is_unnamed_header() || names_weights || is_prose
}

/// The last record above the weights, if it has a head for each column or names the two that count.
fn header<'a>(mut above: Vec<Record<'a>>, body: &[Record]) -> Option<Record<'a>> {
    let mut header = above.pop()?;
    let names_both = |heads: &[String]| {
        !heads::code_columns(heads).is_empty() && !heads::weight_columns(heads).is_empty()
    };
    let width = body.first()?.fields.len();
    if header.fields.len() == 1 && header.row.cells.len() == width {
        header.fields = header.row.cells.clone();
    }
    let is_whole = header.fields.len() == width
        && header.fields[1.min(width)..].iter().any(|head| !head.is_empty());
    (is_whole || names_both(&header.fields) && header.fields.len() > 1).then_some(header)
}

/// The columns of the codes and of the weights, or none if a line has just those, in that order.
fn columns(
    sheet: &Sheet,
    rules: &Rules,
    warnings: &mut Vec<InputError>,
) -> Result<Option<(usize, usize)>, InputError> {
    let (Some(first), Some(code)) = (sheet.body.first(), code_column(sheet, rules)) else {
        return Ok(None);
    };
    let has_sign = sheet.width == 3 && sheet.column(1).chain(sheet.column(2)).any(is_sign);
    if code == 0 && (sheet.width <= 2 || has_sign && sheet.heads.is_empty()) {
        return Ok(None);
    }
    let mut named = heads::weight_columns(&sheet.heads);
    named.retain(|&column| column != code && sheet.holds_numbers(column));
    let is_figure = |&column: &usize| {
        let is_place =
            heads::names_places(sheet.head(column)) || column < code && sheet.is_index(column);
        column != code && sheet.holds_numbers(column) && !is_place
    };
    let weight = match (&named[..], &Vec::from_iter((0..sheet.width).filter(is_figure))[..]) {
        ([weight, ..], _) | ([], [weight]) => *weight,
        ([], []) => {
            return Err(first
                .row
                .fault("there are no weights in any column; ranks and row numbers are none"));
        }
        ([], _) => return Err(first.row.fault(ONE_NUMBER)),
    };
    if named.len() != 1 {
        let (code, weight) = (sheet.name(code), sheet.name(weight));
        warnings.push(InputError::new(format!(
            "the codes are read from {code}, and the weights from {weight}"
        )));
    }
    Ok(Some((code, weight)))
}

/// The column that the header names, or else the first with a secret in it. There is none if the
/// lines are plain pairs.
fn code_column(sheet: &Sheet, rules: &Rules) -> Option<usize> {
    let has_secret = |&column: &usize| sheet.column(column).any(|code| secret(code, rules).is_ok());
    let named = heads::code_columns(&sheet.heads);
    if !heads::weight_columns(&sheet.heads).is_empty()
        && let Some(column) = named.iter().copied().find(has_secret)
    {
        return Some(column);
    }
    let is_pair = |record: &Record| match &record.row.cells[..] {
        [code @ .., weight] if code.len() == 1 || are_symbols(code) => {
            is_number(weight) && secret(&code.concat(), rules).is_ok()
        }
        _ => false,
    };
    if sheet.width < 2 || sheet.body.iter().any(is_pair) {
        return None;
    }
    let may_hold_codes = |&column: &usize| {
        let is_place = sheet.is_index(column) || heads::names_places(sheet.head(column));
        // One line of two numbers is a mistyped code sooner than a weight before its code.
        let is_weight = column > 0 && sheet.body.len() == 1 && sheet.holds_numbers(column);
        !(is_place && sheet.width > 2 || is_weight)
    };
    let columns = || (0..sheet.width).filter(may_hold_codes);
    let of_words = || columns().find(|&column| !sheet.holds_numbers(column));
    columns().find(has_secret).or(named.first().copied()).or_else(of_words)
}

/// Whether a cell only links a code to its number, or gives the number's unit.
fn is_sign(cell: &str) -> bool {
    [":", "=", "->", "=>", "→", "%"].contains(&cell)
}

fn in_columns(
    record: &Record,
    (code, weight): (usize, usize),
    width: usize,
) -> Result<(String, String), &'static str> {
    let cells = &record.row.cells;
    match record.fields.len() {
        1 if cells.len() == width => Ok((cells[code].clone(), cells[weight].clone())),
        own if own > width && record.fields[width..].iter().any(|field| !field.is_empty()) => Err(
            "this line has more columns than the header or the other lines; put a field with a \
             separator in quotes",
        ),
        _ => Ok((record.field(code).to_owned(), record.field(weight).to_owned())),
    }
}

fn side_by_side(record: &Record, rules: &Rules) -> Result<(String, String), &'static str> {
    fn parts(cells: &[String]) -> Vec<&str> {
        cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect()
    }
    let is_secret = |code: &str| secret(code, rules).is_ok();
    let pair = |code: &str, number: &str| Ok((code.to_owned(), number.to_owned()));
    let line = record.row.text.trim();
    match (&parts(&record.row.cells)[..], &parts(&record.fields)[..]) {
        ([code, number], _) => pair(code, number),
        ([code @ .., number], _)
            if code.len() > 1 && are_symbols(code) && is_secret(&code.concat()) =>
        {
            pair(&code.concat(), number)
        }
        (_, [code, number]) => pair(code, number),
        (_, [code, number, "%"]) => pair(code, &format!("{number}%")),
        (_, [code, sign, number]) if is_sign(sign) => pair(code, number),
        ([code, next, _, ..], _) if is_secret(code) && is_number(next) => {
            match line.split_once([' ', '\t']) {
                Some((own, number))
                    if own == *code && !number.trim().contains(' ') && is_number(number.trim()) =>
                {
                    pair(code, number.trim())
                }
                _ => Err(ONE_NUMBER),
            }
        }
        ([code @ .., number], _) if code.len() > 1 && is_number(number) => {
            pair(&code.join(" "), number)
        }
        ([only], _) => match only.rsplit_once([':', '=']) {
            Some((code, number)) => pair(code, number),
            // A corpus counts its commas too.
            None if line.starts_with([',', ';', '|']) && is_number(only) && !is_secret(only) => {
                pair(&line[..1], only)
            }
            None => Err(EXPECTED),
        },
        _ => Err(EXPECTED),
    }
}
