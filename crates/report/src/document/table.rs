//! Rows of text under a header.

use std::io::{self, Write};
use std::iter;

use numball_formats::saved::CsvWriter;

use crate::render::{markdown, terminal};
use crate::{Document, Format, Paint, Save};

/// A table of plain text.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub(crate) title: Option<String>,
    pub(crate) columns: Vec<Column>,
    pub(crate) rows: Vec<Vec<String>>,
    /// The columns that a page puts first.
    pub(crate) leading: &'static [usize],
}

#[derive(Clone, Debug)]
pub struct Column {
    pub head: String,
    pub is_numeric: bool,
    /// If its cells are bars made of blocks, the blocks in the longest.
    pub longest_bar: Option<u64>,
}

impl Table {
    /// A table with these column heads, and no rows yet.
    pub fn new(header: impl IntoIterator<Item = impl ToString>) -> Self {
        let heads = header.into_iter().map(|head| head.to_string());
        let columns =
            heads.map(|head| Column { head, is_numeric: false, longest_bar: None }).collect();
        Self { columns, ..Self::default() }
    }

    /// Aligns these columns, counted from 0, to the right.
    #[must_use]
    pub fn numeric(mut self, columns: impl IntoIterator<Item = usize>) -> Self {
        for index in columns {
            self.columns.get_mut(index).into_iter().for_each(|own| own.is_numeric = true);
        }
        self
    }

    /// Says that the cells of this column are bars of up to so many blocks. A page draws them.
    pub(crate) fn with_bars(mut self, column: usize, longest: u64) -> Self {
        self.columns[column].longest_bar = Some(longest);
        self
    }

    /// Puts a sentence directly above the table.
    #[must_use]
    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Adds a row, which has a cell for each column. Those that it lacks at its end are empty.
    pub fn row(&mut self, row: impl IntoIterator<Item = impl ToString>) {
        let cells = row.into_iter().map(|cell| cell.to_string()).chain(iter::repeat(String::new()));
        self.rows.push(cells.take(self.columns.len()).collect());
    }

    /// The lines of the table, with no last line end.
    pub fn text(&self, paint: Paint) -> String {
        terminal::table(self, paint)
    }

    pub(crate) fn header(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.head.clone()).collect()
    }

    /// Drops each column but the first in which no row has text.
    pub(crate) fn without_unused(mut self) -> Self {
        for column in (1..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_empty()) {
                self.columns.remove(column);
                self.rows.iter_mut().for_each(|row| _ = row.remove(column));
            }
        }
        self
    }
}

impl Save for Table {
    const FORMATS: &'static [Format] = &[Format::Markdown, Format::Csv, Format::Html];

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Csv | Format::Excel => {
                let mut writer = CsvWriter::new(out, format == Format::Excel)?;
                iter::once(&self.header()).chain(&self.rows).try_for_each(|row| writer.row(row))?;
                writer.finish()
            }
            Format::Markdown => writeln!(out, "{}", markdown::table(self)),
            _ => Document::new("A table").table(self.clone()).write(format, out),
        }
    }
}
