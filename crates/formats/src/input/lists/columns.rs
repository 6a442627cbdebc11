//! Finds the codes of a list whose lines have several cells.

use std::collections::HashSet;
use std::hash::Hash;

use super::heads::{self, Top};
use super::numbers::is_number;
use super::rows::{Row, has_letter, is_digits, joined, length, most};
use super::sheet::{self, Record, Sheet};
use super::wording::Entry;
use crate::input::InputError;
use crate::input::error::excerpt;

/// How far down a header may stand.
pub(super) const MAX_TITLES: usize = 10;

pub(super) const ONE_A_LINE: &str =
    "a list has one code a line, or a header such as `code` above their column";

/// Words that say something about a code, and are none themselves.
const FLAGS: &[&str] = &["yes", "no", "true", "false", "y", "n", "x"];

/// The codes of one column, or of all if all are alike. A warning says which.
pub(super) fn entries(
    rows: Vec<Row>,
    wanted: Option<usize>,
    is_array: bool,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<Entry>, InputError> {
    let mut records = sheet::records(rows)?;
    let named = (0..records.len().min(MAX_TITLES)).find(|&at| is_header(&records[at..]));
    let body = records.split_off(named.map_or_else(|| count_above(&records), |at| at + 1));
    let header = named.and_then(|_| records.pop());
    warnings.extend(
        records.iter().map(|own| own.row.fault("taken for a title or a header, not a code")),
    );
    let sheet = Sheet::new(header, body);
    let Some(first) = sheet.body.first() else { return Ok(Vec::new()) };

    let cells = Vec::from_iter(sheet.body.iter().flat_map(|record| record.row.cells.clone()));
    let may_be_digits = is_array || sheet.width > 2 && cells.iter().all(|cell| length(cell) > 1);
    if named.is_none() && are_alike(&cells, may_be_digits) && are_distinct(cells.iter(), 9) {
        warnings.push(first.row.fault("lines have several cells, and each is read as a code"));
        return Ok(sheet.body.iter().flat_map(|record| record.row.entries()).collect());
    }
    let column = match heads::code_columns(&sheet.heads)[..] {
        [one, other, ..] => {
            let (one, other) = (sheet.name(one), sheet.name(other));
            return Err(first
                .row
                .fault(format!("both {one} and {other} may hold the codes; rename one")));
        }
        [column] if !heads::is_vague(sheet.head(column)) => Some(column),
        [column] if sheet.holds_numbers(column) && !sheet.counts_rows(column) => Some(column),
        _ => likely_column(&sheet, wanted),
    };
    let column = column.ok_or_else(|| first.row.fault(ONE_A_LINE))?;
    let name = sheet.name(column);
    let (empty, full): (Vec<_>, Vec<_>) =
        sheet.body.iter().partition(|record| record.field(column).is_empty());
    if let Some(record) = empty.first() {
        let cause = format!("{name} is empty; such lines are left out, {} in all", empty.len());
        warnings.push(record.row.fault(cause));
    }
    let mut entries =
        Vec::from_iter(full.iter().map(|record| (record.row.line, joined(record.field(column)))));
    if named.is_none() {
        heads::drop_header(&mut entries, wanted, warnings);
    }
    let is_ignored = |other| other != column && !(other < column && sheet.is_index(other));
    if let Some((_, code)) = entries.first().filter(|_| (0..sheet.widest()).any(is_ignored)) {
        warnings.push(InputError::new(format!(
            "the codes are read from {name}, beginning with `{}`; all beside them is ignored",
            excerpt(code)
        )));
    }
    Ok(entries)
}

/// Whether cells have one length, and are all words or, if that may be, all digits.
pub(super) fn are_alike(cells: &[String], may_be_digits: bool) -> bool {
    cells.iter().all(|cell| length(cell) == length(&cells[0]))
        && (cells.iter().all(|cell| is_word(cell))
            || may_be_digits && cells.iter().all(|cell| is_digits(cell)))
}

/// Whether a field is no number, date, flag or sentence.
fn is_word(field: &str) -> bool {
    let is_date = field.chars().all(|c| c.is_ascii_digit() || "-./:".contains(c));
    !is_number(field) && !is_date && !is_flag(field) && !joined(field).contains(' ')
}

fn is_flag(field: &str) -> bool {
    FLAGS.iter().any(|flag| flag.eq_ignore_ascii_case(field))
}

/// Whether more than so many tenths of the cells differ.
fn are_distinct<T: Eq + Hash>(cells: impl Iterator<Item = T>, tenths: usize) -> bool {
    let cells = Vec::from_iter(cells);
    HashSet::<&T>::from_iter(&cells).len() * 10 > cells.len() * tenths
}

/// The first column that may hold the codes, unless a later one is as likely.
fn likely_column(sheet: &Sheet, wanted: Option<usize>) -> Option<usize> {
    let lengths = |column| HashSet::<usize>::from_iter(sheet.column(column).map(length));
    let may_hold_codes = |&column: &usize| {
        let (head, lengths) = (sheet.head(column), lengths(column));
        let has_digit_codes = sheet.column(column).all(is_digits)
            && lengths.len() == 1
            && wanted.is_none_or(|wanted| lengths.contains(&wanted));
        (has_digit_codes || most(sheet.column(column), is_word))
            && are_distinct(sheet.column(column), 5)
            && !(heads::names_weights(head) || heads::names_places(head) || sheet.is_index(column))
    };
    let mut columns = (0..sheet.widest()).filter(may_hold_codes);
    let first = columns.next().filter(|&first| first < sheet.width)?;
    let own = wanted.map_or_else(|| lengths(first), |wanted| HashSet::from([wanted]));
    let is_rival = |other| match (sheet.holds_numbers(first), sheet.holds_numbers(other)) {
        (false, true) => false,
        (false, false) => !lengths(other).is_disjoint(&own),
        (true, true) => lengths(other).iter().max() >= own.iter().max(),
        (true, false) => wanted.is_none() || !lengths(other).is_disjoint(&own),
    };
    (!columns.any(is_rival)).then_some(first)
}

/// Whether the first record names the columns of the others. A title such as `Wordle answers` does
/// not, and nor does `guess,yes` above `batch,yes`.
fn is_header(records: &[Record]) -> bool {
    let [record, next, ..] = records else { return false };
    if record.row.is_header || record.is_unnamed_header() {
        return true;
    }
    let cells = &record.row.cells;
    let is_alone = record.fields.iter().skip(1).all(String::is_empty);
    if is_alone || record.has_number() || record.fields.len() < next.fields.len().min(2) {
        return false;
    }
    let names_more =
        |head: &String| heads::names_weights(head) || heads::names_places(head) && !is_flag(head);
    let are_known = cells.iter().all(|head| heads::names_codes(head) || names_more(head));
    if sheet::separator(record.row.text) == ' ' {
        return are_known && cells.iter().any(names_more);
    }
    let Some(&column) = heads::code_columns(&record.fields).first() else {
        return next.has_number() && cells.iter().any(names_more);
    };
    let below = Vec::from_iter(records[1..].iter().map(|own| own.field(column)));
    let recurs = |head: &String| is_flag(head) || next.row.cells.contains(head);
    let is_like_data = cells.iter().any(recurs) || cells.len() > 2 && are_alike(cells, false);
    are_known
        || next.has_number()
        || !is_like_data
        || heads::judge(record.field(column), &below) == Top::Header
}

/// How many records at the top are titles, or a header whose names are not known.
fn count_above(records: &[Record]) -> usize {
    let Some(last) = records.last() else { return 0 };
    let is_above = |record: &Record| {
        let mut fields = record.fields.iter().filter(|field| !field.is_empty());
        let is_sentence = fields.next().is_some_and(|first| joined(first).contains(' '))
            && fields.next().is_none();
        let is_head = |(own, below): (&String, &String)| {
            is_number(below) && !is_number(own) && has_letter(own)
        };
        is_sentence || record.fields.iter().zip(&last.fields).any(is_head)
    };
    records.iter().take(MAX_TITLES).position(|record| !is_above(record)).unwrap_or(0)
}
