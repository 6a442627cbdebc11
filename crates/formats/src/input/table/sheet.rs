//! CSV text as rows of cells.

use std::collections::HashMap;

use csv::{Reader, ReaderBuilder, StringRecord};
use numball_core::{Cause, narrow};

use crate::input::InputError;

/// How many rows are looked at to find the separator and the header.
const SAMPLE: usize = 40;

/// Some text, and what separates its cells.
#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    text: &'a str,
    separator: u8,
}

/// A row that is not blank.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub line: usize,
    cells: StringRecord,
}

/// Reads the rows one at a time, into the same memory.
pub(super) struct Rows<'a> {
    sheet: Sheet<'a>,
    reader: Reader<&'a [u8]>,
    row: Row,
}

impl<'a> Sheet<'a> {
    /// Takes the separator that splits the most rows, and then into the most even widths. Among
    /// equals the comma comes last, since names and replies often hold commas.
    pub fn new(text: &'a str) -> Self {
        let sheets = [b',', b'|', b';', b'\t'].map(|separator| Self { text, separator });
        sheets.into_iter().max_by_key(Self::fit).unwrap_or(sheets[0])
    }

    fn fit(&self) -> (usize, usize) {
        let mut counts = HashMap::new();
        for row in self.sample().iter().filter(|row| row.cells.len() > 1) {
            *counts.entry(row.cells.len()).or_insert(0) += 1;
        }
        (counts.values().sum(), counts.into_values().max().unwrap_or(0))
    }

    /// The first rows.
    pub fn sample(self) -> Vec<Row> {
        let mut rows = self.rows();
        std::iter::from_fn(|| rows.read().ok()?.cloned()).take(SAMPLE).collect()
    }

    pub fn rows(self) -> Rows<'a> {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.separator);
        Rows { sheet: self, reader: builder.from_reader(self.text.as_bytes()), row: Row::default() }
    }

    /// No more cells than this fit into the text.
    pub fn most_cells(self) -> usize {
        self.text.len()
    }

    pub fn fault(self, line: usize, cause: impl Into<Cause>) -> InputError {
        InputError::at(line, self.text.lines().nth(line - 1).unwrap_or_default(), cause)
    }
}

impl Rows<'_> {
    /// The next row, past blank rows, comments and Excel's `sep=` line.
    pub fn read(&mut self) -> Result<Option<&Row>, InputError> {
        loop {
            let (start, line) = (self.reader.position().byte(), self.reader.position().line());
            if !self.reader.read_record(&mut self.row.cells).map_err(unreadable)? {
                return Ok(None);
            }
            let rest = &self.sheet.text.as_bytes()[start as usize..];
            self.row.line = line as usize + rest.iter().take_while(|&&byte| byte == b'\n').count();
            let is_last = self.reader.position().byte() as usize == self.sheet.text.len();
            if is_last && self.row.runs_on(rest) {
                return Err(self.sheet.fault(self.row.line, "a quote opens here and never closes"));
            }
            let is_remark =
                |cell: &str| ["#", "sep=", "```"].iter().any(|mark| cell.starts_with(mark));
            match self.row.width() {
                0 => {}
                1 if is_remark(self.row.cell(0)) => {}
                _ => return Ok(Some(&self.row)),
            }
        }
    }
}

impl Row {
    /// A cell's text, less the spaces around it, and less the apostrophe that keeps a spreadsheet
    /// from running it as a formula. It is empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        let cell = self.cells.get(column).unwrap_or_default().trim();
        let is_formula = |rest: &&str| rest.starts_with(|first| "=+-@".contains(narrow(first)));
        cell.strip_prefix('\'').filter(is_formula).unwrap_or(cell)
    }

    /// The number of cells, up to the last that has text.
    pub fn width(&self) -> usize {
        (0..self.cells.len()).rfind(|&at| !self.cell(at).is_empty()).map_or(0, |last| last + 1)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|column| self.cell(column))
    }

    /// Whether an open quote has made one cell of all the lines that follow it.
    fn runs_on(&self, written: &[u8]) -> bool {
        let quotes = written.iter().filter(|&&byte| byte == b'"').count();
        quotes % 2 == 1 && self.cells.iter().next_back().is_some_and(|cell| cell.contains('\n'))
    }
}

fn unreadable(error: csv::Error) -> InputError {
    InputError::new(format!("it is not CSV: {error}"))
}
