//! Rows of text under a header, lined up by their width on a terminal.

mod files;
mod histogram;

use comfy_table::{CellAlignment, presets};
use numball_formats::saved::one_line;

pub use self::histogram::histogram;
use crate::{Emphasis, Paint};

/// A table of plain text.
pub struct Table {
    pub(crate) header: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
    pub(crate) numeric: Vec<usize>,
}

impl Table {
    /// A table with these column heads, and no rows yet.
    pub fn new(header: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { header: cells(header), rows: Vec::new(), numeric: Vec::new() }
    }

    /// Aligns these columns, counted from 0, to the right.
    pub fn numeric(mut self, columns: impl IntoIterator<Item = usize>) -> Self {
        self.numeric.extend(columns);
        self
    }

    pub(crate) fn is_numeric(&self, column: usize) -> bool {
        self.numeric.contains(&column)
    }

    /// Whether any row has text in this column.
    pub(crate) fn is_used(&self, column: usize) -> bool {
        self.rows.iter().any(|row| !row[column].is_empty())
    }

    /// Drops each column but the first in which no row has text.
    pub(crate) fn without_unused(mut self) -> Self {
        for column in (1..self.header.len()).rev() {
            if !self.is_used(column) {
                for row in self.rows.iter_mut().chain([&mut self.header]) {
                    row.remove(column);
                }
                self.numeric.retain(|&own| own != column);
                self.numeric.iter_mut().filter(|own| **own > column).for_each(|own| *own -= 1);
            }
        }
        self
    }

    /// Adds a row, which has a cell for each column.
    pub fn row(&mut self, row: impl IntoIterator<Item = impl ToString>) {
        self.rows.push(cells(row));
    }

    /// The lines of the table, with no last line end.
    pub fn text(&self, paint: Paint) -> String {
        let mut table = comfy_table::Table::new();
        let shown = |row: &Vec<String>| cells(row.iter().map(|cell| one_line(cell)));
        table.load_preset(presets::NOTHING).set_header(shown(&self.header));
        table.add_rows(self.rows.iter().map(shown));
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if self.is_numeric(index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        let mut lines = table.lines();
        let header = paint(Emphasis::Strong, lines.next().unwrap_or_default().trim_end());
        lines.fold(header, |text, line| text + "\n" + line.trim_end())
    }
}

/// A figure as a cell of a table, which is empty if there is none.
pub fn cell(figure: Option<impl ToString>) -> String {
    figure.map(|figure| figure.to_string()).unwrap_or_default()
}

fn cells(row: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    row.into_iter().map(|cell| cell.to_string()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn korean_text_is_two_columns_wide() {
        let mut table = Table::new(["guess", "n"]).numeric([1]);
        table.row(["가나다", "5"]);
        table.row(["abc", "36"]);
        assert_eq!(table.text(&crate::plain), "guess    n\n가나다   5\nabc     36");
    }
}
