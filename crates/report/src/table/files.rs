//! A table as CSV and as Markdown.

use std::io::{self, Write};
use std::iter;

use numball_formats::saved::{CsvWriter, one_line};

use super::Table;
use crate::{Format, Save};

impl Save for Table {
    const FORMATS: &'static [Format] = &[Format::Markdown, Format::Csv];

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Csv => write_csv(self, out),
            Format::Markdown => write_markdown(self, out),
            other => Err(other.unsupported()),
        }
    }
}

fn write_csv(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = CsvWriter::new(out, false)?;
    iter::once(&table.header).chain(&table.rows).try_for_each(|row| writer.row(row))?;
    writer.finish()
}

fn write_markdown(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let line = |row: &[String]| row.iter().map(|cell| escape(cell)).collect::<Vec<_>>().join(" | ");
    let rule = |column| if table.is_numeric(column) { "--:|" } else { "---|" };
    writeln!(out, "| {} |", line(&table.header))?;
    writeln!(out, "|{}", (0..table.header.len()).map(rule).collect::<String>())?;
    table.rows.iter().try_for_each(|row| writeln!(out, "| {} |", line(row)))
}

/// Text that Markdown shows as it is.
fn escape(cell: &str) -> String {
    let mut escaped = String::new();
    for symbol in one_line(cell).chars() {
        if "\\`*_[]<>|&~$".contains(symbol) {
            escaped.push('\\');
        }
        escaped.push(symbol);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_stay_text() {
        let mut table = Table::new(["code", "n"]).numeric([1]);
        table.row(["=a|<b", "2"]);
        for (format, expected) in [
            (Format::Csv, "code,n\n'=a|<b,2\n"),
            (Format::Markdown, "| code | n |\n|---|--:|\n| =a\\|\\<b | 2 |\n"),
        ] {
            let mut written = Vec::new();
            table.write(format, &mut written).unwrap();
            assert_eq!(String::from_utf8(written).unwrap(), expected);
        }
    }
}
