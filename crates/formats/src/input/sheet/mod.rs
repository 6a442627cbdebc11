//! CSV, as people and spreadsheets save it. Logs, lists, weights, tables and trees all come this way.
//!
//! This file reads rows, `writer` writes them, and `cell` has the spellings that both know.

mod cell;
mod writer;

use std::collections::HashMap;

use csv::{Reader, ReaderBuilder, StringRecord};
use numball_core::{Cause, phrase};

pub(crate) use self::cell::loosely;
pub use self::cell::meant;
pub use self::writer::CsvWriter;
use super::source::Pace;
use super::{InputError, Source};

/// Among separators that fit equally well the last wins, since cells often hold commas.
const SEPARATORS: [u8; 4] = *b",|;\t";

/// How many rows are looked at to find the separator and the header.
const SAMPLE: usize = 100;

/// Whether a row that begins with this cell may be a row of sums.
pub(crate) fn is_footer(cell: &str) -> bool {
    let footers = ["total", "sum", "average", "mean", "max", "합계", "평균"];
    footers.contains(&cell.trim_end_matches(':').to_lowercase().as_str())
}

/// Some text, and what separates its cells.
#[derive(Clone, Copy)]
pub(crate) struct Sheet<'a> {
    text: &'a str,
    separator: u8,
    /// The last line whose row is passed over, or 0.
    top: usize,
    source: &'a dyn Source,
}

/// A row that is not blank.
#[derive(Clone, Default)]
pub(crate) struct Row<'a> {
    /// The line on which it begins, from 1.
    pub line: usize,
    /// The row as it is written.
    pub text: &'a str,
    written: StringRecord,
    /// What the cells stand for. It is empty if that is what is written.
    meant: StringRecord,
    width: usize,
}

/// The rows of a sheet, past blank ones, Excel's `sep=` line, and Markdown's fences and rules.
pub(crate) struct Rows<'a> {
    sheet: Sheet<'a>,
    reader: Reader<&'a [u8]>,
    pace: Pace<'a>,
    row: Row<'a>,
}

impl<'a> Sheet<'a> {
    /// Takes the separator that a `sep=` line names, or else the one that cuts the most rows into one
    /// number of cells.
    pub fn new(text: &'a str) -> Self {
        let fit = |sheet: &Self| {
            let mut counts = HashMap::new();
            for row in sheet.sample().filter(Row::is_split) {
                *counts.entry(row.written.len()).or_insert(0) += 1;
            }
            let is_named = text.as_bytes().starts_with(&[b's', b'e', b'p', b'=', sheet.separator]);
            (is_named, counts.into_values().max())
        };
        let sheets = SEPARATORS.map(|separator| Self::with(text, separator));
        sheets.into_iter().max_by_key(fit).unwrap_or(sheets[0])
    }

    pub fn with(text: &'a str, separator: u8) -> Self {
        Self { text, separator, top: 0, source: &() }
    }

    /// The first row that `is_header` under any separator, and the sheet below it.
    pub fn headed(text: &'a str, is_header: impl Fn(&Row) -> bool) -> Option<(Self, Row<'a>)> {
        let headed = SEPARATORS.into_iter().filter_map(|separator| {
            let sheet = Self::with(text, separator);
            let header = sheet.sample().find(&is_header)?;
            Some((sheet.below(header.line), header))
        });
        headed.max_by_key(|(_, header)| (std::cmp::Reverse(header.line), header.width))
    }

    /// The rows that begin after this line.
    pub fn below(self, line: usize) -> Self {
        Self { top: line, ..self }
    }

    /// Lets `source` stop the reading of rows.
    pub fn polling(self, source: &'a dyn Source) -> Self {
        Self { source, ..self }
    }

    pub fn rows(self) -> Rows<'a> {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.separator);
        let reader = builder.from_reader(self.text.as_bytes());
        Rows { sheet: self, reader, pace: Pace::new(self.source), row: Row::default() }
    }

    /// The number of bytes.
    pub fn size(self) -> usize {
        self.text.len()
    }

    pub fn fault(self, line: usize, cause: impl Into<Cause>) -> InputError {
        InputError::at(line, self.text.lines().nth(line - 1).unwrap_or_default(), cause)
    }

    /// The first rows.
    pub fn sample(self) -> impl Iterator<Item = Row<'a>> {
        self.rows().map_while(Result::ok).take(SAMPLE)
    }
}

impl<'a> Rows<'a> {
    /// The next row. Unlike [`next`](Iterator::next), this reads each into the same memory.
    pub fn read(&mut self) -> Result<Option<&Row<'a>>, InputError> {
        loop {
            let (row, start) = (&mut self.row, self.reader.position().clone());
            // A flexible reader of text in memory has no way to fail.
            if !self.reader.read_record(&mut row.written).unwrap_or(false) {
                return Ok(None);
            }
            let end = self.reader.position().byte() as usize;
            let text = self.sheet.text.get(start.byte() as usize..end).unwrap_or_default();
            self.pace.step(text.len())?;
            row.line = start.line() as usize + text.bytes().take_while(|&own| own == b'\n').count();
            row.text = text.trim_matches('\n');
            if end == self.sheet.text.len() && row.runs_on() {
                return Err(row.fault(phrase!("a quote opens here and never closes")));
            }
            row.interpret();
            if row.line > self.sheet.top && row.has_content() {
                return Ok(Some(&self.row));
            }
        }
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Result<Row<'a>, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().map(Option::<&Row>::cloned).transpose()
    }
}

impl Row<'_> {
    /// A cell's text, less the spaces around it and what keeps a spreadsheet from changing or running
    /// it. It is empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        let cells = if self.meant.is_empty() { &self.written } else { &self.meant };
        cells.get(column).unwrap_or_default().trim()
    }

    /// The number of cells, up to the last that has text.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Whether it has the separator, even if only empty cells follow.
    pub fn is_split(&self) -> bool {
        self.written.len() > 1
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width).map(|column| self.cell(column))
    }

    /// Parses a cell, and if that fails, each other text that it may stand for. An apostrophe can
    /// be a guard or a symbol, and only the game tells which. The error is that of [`cell`](Self::cell).
    pub fn read<T, E>(
        &self,
        column: usize,
        mut parse: impl FnMut(&str) -> Result<T, E>,
    ) -> Result<T, E> {
        let (cell, written) = (self.cell(column), self.written.get(column).unwrap_or_default());
        parse(cell).or_else(|error| {
            let guarded = cell::is_formula(cell).then(|| format!("'{cell}"));
            let others = [Some(written), guarded.as_deref(), cell.strip_prefix('\'')];
            let mut others = others.into_iter().flatten().filter(|&other| other != cell);
            others.find_map(|other| parse(other).ok()).ok_or(error)
        })
    }

    /// Whether a cell is written as `="012"`, which says that it is just this text.
    pub fn is_exact(&self, column: usize) -> bool {
        self.written.get(column).is_some_and(|cell| cell::in_formula(cell.trim()).is_some())
    }

    /// Whether the row begins with `#`. The caller decides, since that may be a symbol of the game.
    pub fn is_remark(&self) -> bool {
        self.text.trim_start().starts_with('#')
    }

    pub fn fault(&self, cause: impl Into<Cause>) -> InputError {
        InputError::at(self.line, self.text.lines().next().unwrap_or_default(), cause)
    }

    fn interpret(&mut self) {
        self.meant.clear();
        if self.written.as_slice().bytes().any(|byte| byte == b'\'' || byte == b'"') {
            self.meant.extend(self.written.iter().map(cell::meant));
        }
        let last = (0..self.written.len()).rfind(|&column| !self.cell(column).is_empty());
        self.width = last.map_or(0, |last| last + 1);
    }

    fn has_content(&self) -> bool {
        let text = self.text;
        let is_markup = self.width == 1 && (text.starts_with("sep=") || text.starts_with("```"));
        let is_rule = text.bytes().all(|byte| b"-|:+ ".contains(&byte))
            && text.contains('|')
            && text.contains("---");
        self.width > 0 && !is_markup && !is_rule
    }

    /// Whether an open quote has made one cell of all the lines that follow it.
    fn runs_on(&self) -> bool {
        let has_lines = |cell: &str| cell.trim_end().contains('\n');
        self.text.matches('"').count() % 2 == 1
            && self.written.iter().next_back().is_some_and(has_lines)
    }
}
