//! Writes CSV that is safe to open in a spreadsheet, and that reads back.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use super::cell::{as_formula, guarded, loosely, would_run};

/// The columns whose cells are text even if they look like numbers.
const TEXT_COLUMNS: [&str; 6] = ["secret", "guess", "path", "reply", "opening", "first_guess"];

/// The longest string that Excel takes in a formula.
const MAX_STRING: usize = 255;

/// The most digits that Excel shows without an exponent.
const MAX_DIGITS: usize = 11;

/// Writes rows, of which the first is the header. No spreadsheet runs any of their cells.
pub struct CsvWriter<'a> {
    out: csv::Writer<&'a mut dyn Write>,
    for_excel: bool,
    header: Vec<String>,
    /// Each reply so far, and whether it could be taken for a slip of an earlier one.
    replies: HashMap<String, bool>,
    loose_replies: HashSet<String>,
}

impl<'a> CsvWriter<'a> {
    /// With `for_excel`, Excel also opens the file unchanged: it has a byte order mark, and a cell
    /// that would become a number or a date is written as `="012"`.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn new(out: &'a mut dyn Write, for_excel: bool) -> io::Result<Self> {
        if for_excel {
            out.write_all("\u{FEFF}".as_bytes())?;
        }
        let (header, replies, loose_replies) = Default::default();
        Ok(Self { out: csv::Writer::from_writer(out), for_excel, header, replies, loose_replies })
    }

    /// Writes a row.
    ///
    /// # Errors
    /// When `out` fails, or the row is not as wide as the header.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        for (column, cell) in cells.into_iter().enumerate() {
            if column == self.header.len() {
                self.header.push(cell.as_ref().to_owned());
            }
            let spelled = self.spell(column, cell.as_ref());
            self.out.write_field(&*spelled).map_err(as_io)?;
        }
        self.out.write_record(None::<&str>).map_err(as_io)
    }

    /// Writes what is still in the buffer.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn finish(mut self) -> io::Result<()> {
        self.out.flush()
    }

    fn spell<'t>(&mut self, column: usize, text: &'t str) -> Cow<'t, str> {
        let head = self.header[column].as_str();
        let (is_reply, is_text) = (head == "reply", TEXT_COLUMNS.contains(&head));
        let must_be_exact = self.for_excel && would_change(text) && (is_text || !is_figure(text))
            || is_reply && self.looks_like_a_slip(text);
        let is_value = |part: &str| part.parse::<i64>().is_ok() || part.parse::<bool>().is_ok();
        // A very long cell is no number or date.
        if must_be_exact && text.encode_utf16().count() <= MAX_STRING {
            as_formula(text).into()
        } else if would_run(text) && !(is_reply && text.split(',').all(is_value)) {
            guarded(text).into()
        } else {
            text.into()
        }
    }

    /// The reader of tables refuses `No` after `no`, unless the cell says that it is meant.
    fn looks_like_a_slip(&mut self, reply: &str) -> bool {
        self.replies.get(reply).copied().unwrap_or_else(|| {
            let is_alike = !self.loose_replies.insert(loosely(reply));
            self.replies.insert(reply.to_owned(), is_alike);
            is_alike
        })
    }
}

/// Whether Excel may take this for something other than text.
fn would_change(text: &str) -> bool {
    let is_truth = ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
    is_truth || would_run(text) || text.starts_with('#') || text.contains(char::is_numeric)
}

/// Whether this is a figure that Excel shows as it is written, but for zeros after the point.
fn is_figure(text: &str) -> bool {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, "0"));
    let is_digits = |own: &str| !own.is_empty() && own.bytes().all(|byte| byte.is_ascii_digit());
    is_digits(whole)
        && is_digits(decimals)
        && whole.len() <= MAX_DIGITS
        && (whole == "0" || !whole.starts_with('0'))
}

/// Keeps the error of the output intact, since a closed pipe is known by it.
fn as_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::Sheet;
    use super::*;
    use crate::input::decode;

    fn written(head: &str, cell: &str, for_excel: bool) -> String {
        let mut out = Vec::new();
        let mut writer = CsvWriter::new(&mut out, for_excel).unwrap();
        writer.row(["n", head]).and_then(|()| writer.row(["x", cell])).unwrap();
        writer.finish().unwrap();
        assert_eq!(out.starts_with("\u{FEFF}".as_bytes()), for_excel);
        decode(out, None).unwrap()
    }

    #[test]
    fn cells_stay_text() {
        for (head, cell, plain, for_excel) in [
            ("secret", "012", "012", r#""=""012""""#),
            ("secret", "사과", "사과", "사과"),
            ("secret", "-1", "'-1", r#""=""-1""""#),
            ("secret", "'=a", "''=a", r#""=""'=a""""#),
            ("secret", "a;=PI()", "a;'=PI()", r#""=""a;""&""=PI()""""#),
            ("reply", "-1,true", "\"-1,true\"", r#""=""-1,true""""#),
            ("reply", "=\"x\"", r#""'=""x""""#, r#""=""=""""x""""""""#),
            ("total", "2337", "2337", "2337"),
            ("average", "4.6369", "4.6369", "4.6369"),
            ("game", "1e3", "1e3", r#""=""1e3""""#),
        ] {
            assert_eq!(written(head, cell, false), format!("n,{head}\nx,{plain}\n"));
            assert_eq!(written(head, cell, true), format!("n,{head}\nx,{for_excel}\n"));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_cell_reads_back_and_never_runs(
            symbols in prop::collection::vec(prop::sample::select(&b"='\";,&-a1|"[..]), 1..7),
            for_excel: bool,
        ) {
            let cell = String::from_utf8(symbols).unwrap();
            let text = written("secret", &cell, for_excel);
            let row = Sheet::new(&text).sample().last().unwrap();
            prop_assert_eq!(row.cell(1), &cell);
            let cut_at_semicolons = Sheet::with(&text, b';').sample().last().unwrap();
            prop_assert!(cut_at_semicolons.written.iter().all(|own| !own.starts_with(['=', '-'])));
        }
    }
}
