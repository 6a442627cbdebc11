//! CSV that is safe to open in a spreadsheet.

use std::io::{self, Write};

use numball_core::narrow;

/// Writes rows, with an apostrophe in front of each cell that a spreadsheet would run as a formula.
#[doc(hidden)]
pub struct CsvWriter<'a>(csv::Writer<&'a mut dyn Write>);

impl<'a> CsvWriter<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self(csv::Writer::from_writer(out))
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        cells.into_iter().try_for_each(|cell| self.cell(cell.as_ref())).map_err(as_io)?;
        self.0.write_record(None::<&str>).map_err(as_io)
    }

    /// As [`row`](Self::row), but numbers and truth values such as `-1` or `-1,true` stay as they are.
    pub fn row_of_values(&mut self, cells: &[&str]) -> io::Result<()> {
        for cell in cells {
            let is_value = |own: &str| own.parse::<i64>().is_ok() || own.parse::<bool>().is_ok();
            let is_harmless = cell.split(',').all(is_value);
            if is_harmless { self.0.write_field(cell) } else { self.cell(cell) }.map_err(as_io)?;
        }
        self.0.write_record(None::<&str>).map_err(as_io)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }

    fn cell(&mut self, cell: &str) -> csv::Result<()> {
        match is_formula(cell) {
            true => self.0.write_field(format!("'{cell}")),
            false => self.0.write_field(cell),
        }
    }
}

/// Whether a spreadsheet would run this cell.
pub(super) fn is_formula(cell: &str) -> bool {
    matches!(cell.chars().next().map(narrow), Some('=' | '+' | '-' | '@' | '\t' | '\r'))
}

/// Keeps the kind of the error, by which a closed pipe is known.
fn as_io(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
