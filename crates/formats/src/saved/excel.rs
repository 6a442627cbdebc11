//! CSV that Excel opens unchanged, and the way back.
//!
//! Excel takes a file for UTF-8 only if it has a byte order mark, and it turns `012`, `1,1`, `1-1`
//! and `1e3` into numbers or dates. It leaves alone a formula that is just a string: `="012"`.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::name_cells::unguarded;
use super::spreadsheet::is_formula;

/// The columns whose cells are text even if they look like numbers.
const TEXT_COLUMNS: [&str; 6] = ["secret", "guess", "path", "reply", "opening", "first_guess"];

/// The longest string that Excel takes in a formula.
const MAX_STRING: usize = 255;

/// The most digits that Excel shows without an exponent.
const MAX_DIGITS: usize = 11;

/// Rewrites the CSV that passes through it for Excel.
#[doc(hidden)]
pub struct ExcelWriter<'a> {
    out: &'a mut dyn Write,
    /// The cell so far, with its quotes.
    cell: Vec<u8>,
    is_in_quotes: bool,
    column: usize,
    /// For each column that the header has named so far, whether it holds text.
    is_text: Vec<bool>,
}

impl<'a> ExcelWriter<'a> {
    /// Calls `write`, which writes whole rows of CSV; they go to `out` as they are unless `for_excel`.
    pub fn wrap(
        for_excel: bool,
        out: &'a mut dyn Write,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if !for_excel {
            return write(out);
        }
        out.write_all("\u{FEFF}".as_bytes())?;
        write(&mut Self {
            out,
            cell: Vec::new(),
            is_in_quotes: false,
            column: 0,
            is_text: Vec::new(),
        })
    }

    fn end_cell(&mut self, separator: u8) -> io::Result<()> {
        let written = String::from_utf8_lossy(&self.cell);
        let cell = match written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) => Cow::from(inner.replace("\"\"", "\"")),
            None => Cow::from(&*written),
        };
        if self.column == self.is_text.len() {
            self.is_text.push(TEXT_COLUMNS.contains(&&*cell));
        }
        let text = unguarded(&cell);
        if would_change(text) && (self.is_text[self.column] || !is_number(text)) {
            write!(self.out, "\"=\"\"{}\"\"\"", text.replace('"', "\"\"\"\""))?;
        } else {
            self.out.write_all(&self.cell)?;
        }
        self.column = if separator == b'\n' { 0 } else { self.column + 1 };
        self.cell.clear();
        self.out.write_all(&[separator])
    }
}

impl Write for ExcelWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            self.is_in_quotes ^= byte == b'"';
            match byte {
                b',' | b'\n' if !self.is_in_quotes => self.end_cell(byte)?,
                _ => self.cell.push(byte),
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Whether Excel may take this for something other than text. A very long cell is no number or
/// date, and keeps the apostrophe that stops a formula.
fn would_change(text: &str) -> bool {
    let is_truth = ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
    (is_truth || is_formula(text) || text.starts_with('#') || text.contains(char::is_numeric))
        && text.encode_utf16().count() <= MAX_STRING
}

/// Whether this is a figure that Excel shows as it is written, but for zeros after the point.
fn is_number(text: &str) -> bool {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, "0"));
    let is_digits = |own: &str| !own.is_empty() && own.bytes().all(|byte| byte.is_ascii_digit());
    is_digits(whole)
        && is_digits(decimals)
        && whole.len() <= MAX_DIGITS
        && (whole == "0" || !whole.starts_with('0'))
}

/// Turns the cells that [`ExcelWriter`] has rewritten into plain CSV again.
pub(crate) fn without_excel_cells(text: String) -> String {
    static CELL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m)(^|,)"=""((?:[^"]|"""")*)""""#).expect("the pattern is valid")
    });
    if !text.contains("\"=\"\"") {
        return text;
    }
    let plain = |found: &Captures| {
        let (before, cell) = (&found[1], found[2].replace("\"\"\"\"", "\"\""));
        let guard = if is_formula(&cell) { "'" } else { "" };
        let quote = if cell.contains([',', '"', '\n']) { "\"" } else { "" };
        format!("{before}{quote}{guard}{cell}{quote}")
    };
    CELL.replace_all(&text, plain).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::decode;

    #[test]
    fn cells_stay_text_and_come_back() {
        for (column, plain, for_excel) in [
            ("secret", "012", r#""=""012""""#),
            ("secret", "123", r#""=""123""""#),
            ("secret", "사과", "사과"),
            ("reply", "\"1,1\"", r#""=""1,1""""#),
            ("reply", "true", r#""=""true""""#),
            ("reply", r#""'=A1&""x""""#, r#""=""=A1&""""x""""""""#),
            ("total", "2337", "2337"),
            ("average", "4.6369", "4.6369"),
            ("game", "1-9", r#""=""1-9""""#),
            ("game", "1e3", r#""=""1e3""""#),
        ] {
            let file = |cell| format!("{column},{column}\n{cell},{cell}\n");
            let mut written = Vec::new();
            ExcelWriter::wrap(true, &mut written, |out| out.write_all(file(plain).as_bytes()))
                .unwrap();
            assert_eq!(str::from_utf8(&written).unwrap(), format!("\u{FEFF}{}", file(for_excel)));
            assert_eq!(decode(&written).unwrap(), file(plain));
        }
    }
}
