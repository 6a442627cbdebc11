//! A file as rows of cells, before it is known which cells are codes.

use numball_core::{Cause, is_selector, narrow};

use super::wording::Entry;
use crate::input::InputError;

/// A line that is neither empty nor a comment, or an item of a JSON file.
#[derive(Clone)]
pub(super) struct Row<'a> {
    pub line: usize,
    /// The line as it was written. It is empty in an [exact](Self::exact) row.
    pub text: &'a str,
    /// What stands between spaces and separators of any kind.
    pub cells: Vec<String>,
    /// Whether the cells are known to be names of columns.
    pub is_header: bool,
}

impl Row<'_> {
    /// A row whose cells are not to be split in any other way.
    pub fn exact(line: usize, cells: Vec<String>) -> Self {
        Self { line, text: "", cells, is_header: false }
    }

    /// Each cell as a code.
    pub fn entries(&self) -> Vec<Entry> {
        self.cells.iter().map(|cell| (self.line, cell.clone())).collect()
    }

    pub fn fault(&self, cause: impl Into<Cause>) -> InputError {
        InputError::at(self.line, self.text, cause)
    }
}

pub(super) fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    let is_array = is_array(text);
    let separates = move |c: char| {
        c.is_whitespace() || ",;|\u{200B}".contains(c) || (is_array && "[]".contains(c))
    };
    text.lines().zip(1..).filter_map(move |(text, line)| {
        let narrowed = narrowed(text);
        let cells = narrowed.split(separates).take_while(|cell| !cell.starts_with('#'));
        let cells = without_quotes(cells.collect());
        (!cells.is_empty() && !text.starts_with("sep=") && !text.starts_with("```"))
            .then_some(Row { line, text, cells, is_header: false })
    })
}

/// Whether a text is in square brackets. It need not be valid JSON.
pub(super) fn is_array(text: &str) -> bool {
    text.trim_start().starts_with('[') && text.trim_end().ends_with(']')
}

/// The text with one form of each symbol.
pub(super) fn narrowed(text: &str) -> String {
    text.chars().filter(|&c| !is_selector(c)).map(narrow).collect()
}

/// The cells that have text, less each pair of quotes around one cell or around several. A quote
/// with no partner is a symbol, as in `'twas`.
pub(super) fn without_quotes(mut cells: Vec<&str>) -> Vec<String> {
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

pub(super) fn length(cell: &str) -> usize {
    cell.chars().count()
}

pub(super) fn has_letter(cell: &str) -> bool {
    cell.contains(char::is_alphabetic)
}

pub(super) fn is_digits(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether these are the symbols of one code, written apart: `1 2 3`.
pub(super) fn are_symbols(cells: &[impl AsRef<str>]) -> bool {
    cells.iter().all(|cell| length(cell.as_ref()) == 1)
}

/// A code without the spaces between its symbols. Words stay apart.
pub(super) fn joined(code: &str) -> String {
    let parts = Vec::from_iter(code.split_whitespace());
    if are_symbols(&parts) { parts.concat() } else { code.to_owned() }
}

/// Whether more than half of the items pass a test.
pub(super) fn most<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    items.into_iter().map(|item| if test(item) { 1 } else { -1 }).sum::<i64>() > 0
}
