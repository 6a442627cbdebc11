//! Files of codes, and of codes with their weights.

#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::InputError;
use super::error::excerpt;
use crate::alphabet::{is_selector, narrow};
use crate::cause::Cause;
use crate::rules::{MAX_WEIGHT, Rules};

const CODE_HEADS: &[&str] = &[
    "code", "codes", "word", "words", "secret", "secrets", "guess", "guesses", "answer", "answers",
    "number", "numbers", "숫자", "단어", "정답", "코드",
];
const WEIGHT_HEADS: &[&str] = &["weight", "weights", "count", "frequency", "가중치", "빈도"];

/// How many repeated codes of one file get a warning each.
const MAX_WARNINGS: usize = 5;

/// A line that is neither empty nor a comment.
struct Row<'a> {
    line: usize,
    text: &'a str,
    cells: Vec<String>,
}

impl Row<'_> {
    fn fault(&self, cause: impl Into<Cause>) -> InputError {
        InputError::at(self.line, self.text, cause)
    }

    fn column(&self, heads: &[&str]) -> Option<usize> {
        self.cells.iter().position(|cell| heads.contains(&cell.to_lowercase().as_str()))
    }
}

fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    let is_array = text.trim_start().starts_with('[') && text.trim_end().ends_with(']');
    let separates = move |c: char| {
        c.is_whitespace() || ",;|\u{200B}".contains(c) || (is_array && "[]".contains(c))
    };
    text.lines().zip(1..).filter_map(move |(text, line)| {
        let narrowed: String = text.chars().filter(|&c| !is_selector(c)).map(narrow).collect();
        let cells = narrowed.split(separates).take_while(|cell| !cell.starts_with('#'));
        let cells = without_quotes(cells.collect());
        (!cells.is_empty() && !text.starts_with("sep=") && !text.starts_with("```"))
            .then_some(Row { line, text, cells })
    })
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
    let row = |(text, line): (&'a str, usize)| {
        let cells = named(text).or_else(|| Some(rows(text).next()?.cells))?;
        Some(Row { line, text, cells })
    };
    text.lines().zip(1..).filter_map(row).collect()
}

/// The cells that have text, less each pair of quotes around one cell or around several. A quote
/// with no partner is a symbol, as in `'twas`.
fn without_quotes(mut cells: Vec<&str>) -> Vec<String> {
    let mut unpaired = Vec::new();
    for first in 0..cells.len() {
        let cell = cells[first];
        let opened = cell.strip_prefix('=').filter(|rest| rest.starts_with('"')).unwrap_or(cell);
        let is_quote = |own: &char| matches!(own, '"' | '\'') && !unpaired.contains(own);
        let Some(quote) = opened.chars().next().filter(is_quote) else { continue };
        cells[first] = &opened[1..];
        if let Some(last) = cells[first..].iter_mut().find(|cell| cell.ends_with(quote)) {
            *last = &last[..last.len() - 1];
        } else {
            cells[first] = cell;
            unpaired.push(quote);
        }
    }
    cells.into_iter().filter(|cell| !cell.is_empty()).map(str::to_owned).collect()
}

/// The codes of one file, each with its line.
pub(super) struct CodeList {
    path: PathBuf,
    entries: Vec<(usize, String)>,
    warnings: Vec<InputError>,
}

impl CodeList {
    pub fn read(text: &str, path: &Path) -> Result<Self, InputError> {
        Self::parse(text, path).map_err(|error| error.in_file(path))
    }

    fn parse(text: &str, path: &Path) -> Result<Self, InputError> {
        let mut rows: Vec<Row> = rows(text).collect();
        let is_array = text.trim_start().starts_with('[');
        for row in rows.iter_mut().filter(|row| !is_array && !row.text.contains(',')) {
            if row.cells.iter().all(|cell| cell.chars().count() == 1) {
                row.cells = vec![row.cells.concat()];
            }
        }
        let titles = rows.iter().position(|row| !is_title(row)).unwrap_or(0);
        let skipped = |row: &Row| row.fault("taken for a title, not a code").in_file(path);
        let warnings = rows[..titles].iter().map(skipped).collect();
        let body = match &rows[titles..] {
            [first, rest @ ..] if rest.first().is_some_and(|next| is_header(first, next)) => rest,
            body => body,
        };
        let mut entries = Vec::new();
        for row in body {
            if row.cells.len() > 1 && body.len() > 1 && !is_array {
                return Err(row.fault("a list has one code a line, and nothing beside it"));
            }
            entries.extend(row.cells.iter().map(|code| (row.line, code.clone())));
        }
        if entries.is_empty() {
            return Err(InputError::new("the list is empty; it needs a code a line"));
        }
        Ok(Self { path: path.to_owned(), entries, warnings })
    }

    pub fn codes(&self) -> Vec<String> {
        self.entries.iter().map(|(_, code)| code.clone()).collect()
    }

    /// A fault in the entry at `index`.
    pub fn fault(&self, index: usize, cause: &str) -> InputError {
        InputError::at(self.entries[index].0, "", cause).in_file(&self.path)
    }

    fn repeats(&self) -> Vec<InputError> {
        let mut seen = HashSet::new();
        let repeats = self.entries.iter().filter(|(_, code)| !seen.insert(code));
        warn_of_repeats(&self.path, repeats.cloned().collect())
    }
}

/// A row is a title if its words differ in length and the first has a letter.
fn is_title(row: &Row) -> bool {
    let length = |cell: &String| cell.chars().count();
    row.cells[0].contains(char::is_alphabetic)
        && row.cells.iter().any(|cell| length(cell) != length(&row.cells[0]))
}

/// `guess` is a word like any other, so a heading must also look unlike the code under it.
fn is_header(row: &Row, next: &Row) -> bool {
    let shape = |row: &Row| -> Vec<_> {
        row.cells[0].chars().map(|c| (c.is_alphabetic(), c.is_uppercase())).collect()
    };
    row.column(CODE_HEADS).is_some() && shape(row) != shape(next)
}

/// Gives the lists one letter case, and collects their warnings. Case is kept when it looks
/// deliberate: some code is written in none of the styles `crane`, `Crane` and `CRANE`.
pub(super) fn tidy(mut lists: Vec<&mut CodeList>, warnings: &mut Vec<InputError>) {
    let codes = || lists.iter().flat_map(|list| &list.entries).map(|(_, code)| code);
    let has = |case: fn(char) -> bool| codes().any(|code| code.contains(case));
    let is_meant = |code: &String| {
        code.contains(char::is_lowercase) && code.chars().skip(1).any(char::is_uppercase)
    };
    if has(char::is_lowercase) && has(char::is_uppercase) && !codes().any(is_meant) {
        warnings
            .push(InputError::new("the listed codes differ in case, and are read in lower case"));
        for (_, code) in lists.iter_mut().flat_map(|list| &mut list.entries) {
            *code = code.to_lowercase();
        }
    }
    for list in lists {
        warnings.append(&mut list.warnings);
        warnings.extend(list.repeats());
    }
}

fn warn_of_repeats(path: &Path, repeats: Vec<(usize, String)>) -> Vec<InputError> {
    let each = repeats.iter().take(MAX_WARNINGS).map(|(line, code)| {
        InputError::at(*line, "", format!("`{}` is listed twice, and counts once", excerpt(code)))
    });
    let more = repeats.len().saturating_sub(MAX_WARNINGS);
    let rest = (more > 0).then(|| InputError::new(format!("{more} more codes are duplicates")));
    each.chain(rest).map(|warning| warning.in_file(path)).collect()
}

pub(super) fn read_weights(
    text: &str,
    path: &Path,
    rules: &Rules,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<(String, u64)>, InputError> {
    let (mut weights, mut repeats, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
    let mut columns = None;
    let rows = if rules.table().is_some() { named_rows(text, rules) } else { rows(text).collect() };
    for row in rows {
        let refuse = |cause: Cause| row.fault(cause).in_file(path);
        if weights.is_empty() && is_above_weights(&row, rules) {
            columns = row
                .column(CODE_HEADS)
                .zip(row.column(WEIGHT_HEADS))
                .map(|both| (row.cells.len(), both));
            continue;
        }
        let (code, weight) = match (columns, &row.cells[..]) {
            (Some((width, (code, weight))), cells) if cells.len() == width => {
                (cells[code].clone(), &cells[weight])
            }
            (None | Some((2, (0, 1))), [code, _, _, ..]) if rules.secret(code).is_ok() => {
                return Err(refuse(
                    "the weight must be one whole number, with no commas or spaces".into(),
                ));
            }
            (None | Some((2, (0, 1))), [code @ .., weight]) if !code.is_empty() => {
                (code.concat(), weight)
            }
            _ => return Err(refuse("expected a code and its weight, as in `123 40`".into())),
        };
        let bare = code.strip_suffix(".0").unwrap_or(&code).trim_end_matches([':', '=']);
        let is_name = rules.table().is_some() && rules.secret(&code).is_ok();
        let secret = rules.secret(if is_name { &code } else { bare });
        let secret = secret.map_err(|cause| refuse(Cause::prefixed("unknown code:", cause)))?;
        let (code, weight) = (rules.spell(&secret), parse_weight(weight).map_err(refuse)?);
        match seen.insert(secret, (row.line, weight)) {
            None => weights.push((code, weight)),
            Some((_, earlier)) if earlier == weight => repeats.push((row.line, code)),
            Some((line, earlier)) => {
                let cause = format!("`{code}` already weighs {earlier}, by line {line}");
                return Err(refuse(cause.into()));
            }
        }
    }
    if weights.is_empty() {
        warnings.push(InputError::new("there are no weights in it").in_file(path));
    }
    warnings.extend(warn_of_repeats(path, repeats));
    Ok(weights)
}

/// Whether a row is a header or a title.
fn is_above_weights(row: &Row, rules: &Rules) -> bool {
    let has_digit = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let is_prose = row.cells.iter().all(|cell| rules.secret(cell).is_err())
        && row.cells[0].contains(char::is_alphabetic)
        && (row.cells.len() != 2 || !has_digit(&row.cells[1]));
    is_prose || row.column(WEIGHT_HEADS).is_some() && !has_digit(row.text)
}

fn parse_weight(text: &str) -> Result<u64, Cause> {
    // Spreadsheets write 40 as `40.0` or `40.00`; `40.000` may be forty thousand.
    let digits = text.strip_suffix(".0").or(text.strip_suffix(".00")).unwrap_or(text);
    let fault = match digits.parse() {
        Ok(weight @ 0..=MAX_WEIGHT) => return Ok(weight),
        _ if digits.starts_with(['-', '−']) => "negative",
        _ if digits.bytes().all(|byte| byte.is_ascii_digit()) => "too large",
        _ => "not a whole number",
    };
    let weight = excerpt(text);
    Err(format!("the weight {weight} is {fault}; weights run from 0 to {MAX_WEIGHT}").into())
}
