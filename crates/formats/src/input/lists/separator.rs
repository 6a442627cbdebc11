//! Settles what parts a name from its number, once for the whole file.
//!
//! `cylinder 2,70` is `cylinder 2` and 70 in a sheet, but `cylinder` and 2.7 where a space, `:` or `=`
//! stands before each number. A header or the other rows show which the file is, or else the game's
//! names do. What they leave open is refused.

use numball_core::{Rules, say};

use super::numbers::is_number;
use super::pairs::Kind;
use super::records::{Record, Records, unquoted};
use super::{heads, most};
use crate::input::InputError;
use crate::input::error::excerpt;
use crate::input::sheet::Row;

/// A row, cut in both ways.
struct Line {
    /// Its cells as a row of a sheet.
    record: Record,
    /// Whether it has the sheet's separator.
    is_split: bool,
    /// Its cells if it is just a name and a number.
    pair: Option<Vec<String>>,
}

/// Tells the names of a game from other text.
#[derive(Clone, Copy)]
pub(super) struct Cutter<'a> {
    pub kind: Kind,
    pub rules: &'a Rules,
}

impl Cutter<'_> {
    pub fn records(self, mut rows: Vec<Row>) -> Result<Records, InputError> {
        rows.retain(|row| !row.is_remark() || self.names(&self.line(row)).contains(&true));
        let mut lines = Vec::from_iter(rows.iter().map(|row| self.line(row)));
        // In two columns, an empty cell only lines up the numbers.
        if lines.iter().all(|line| line.filled().count() <= 2) {
            for line in lines.iter_mut().filter(|line| line.is_split) {
                if let Some(pair) = line.pair.as_ref().filter(|own| line.filled().eq(*own)) {
                    line.record.cells.clone_from(pair);
                }
            }
        }
        let is_sheet = self.is_sheet(&lines)?;
        let is_spaced = !is_sheet.unwrap_or_else(|| most(&rows, Row::is_split));
        let mut file = Records::of_rows(&rows, is_spaced)?;
        for (row, line) in file.rows.iter_mut().zip(lines) {
            // A line that was added by hand may lack the separator.
            if !is_spaced && (line.is_split || self.is_name(&row.text)) {
                row.cells = line.record.cells;
            } else if let Some(pair) = line.pair {
                row.cells = pair;
            }
        }
        Ok(file)
    }

    /// Whether the sheet's separator parts the cells. `None` if no row tells, and none depends on it.
    fn is_sheet(self, lines: &[Line]) -> Result<Option<bool>, InputError> {
        let by_sheet = lines.iter().any(|line| self.shows_sheet(line));
        let by_spaces = lines.iter().any(|line| self.shows_spaces(line));
        if by_sheet && !by_spaces {
            return Ok(Some(true));
        }
        let doubtful = || lines.iter().filter(|line| line.is_doubtful());
        let with = |names| doubtful().find(|line| self.names(line) == names);
        match (with([true, false]), with([false, true]), with([true, true])) {
            (Some(_), None, _) => Ok(Some(true)),
            (None, Some(_), _) => Ok(Some(false)),
            (None, None, None) => Ok(None),
            (None, None, Some(_)) if by_spaces && !by_sheet => Ok(Some(false)),
            (Some(_), Some(line), _) | (None, None, Some(line)) => Err(line.doubt(self.kind)),
        }
    }

    /// Whether this is a header or an entry that only the separator cuts.
    fn shows_sheet(self, line: &Line) -> bool {
        let is_head = |cell: &String| !cell.contains(' ') && self.kind.claim(cell) > 0;
        let rest = || line.record.cells.iter().skip(1);
        rest().any(is_head)
            || !line.is_doubtful() && rest().any(|cell| is_number(cell)) && self.names(line)[0]
    }

    /// Whether this is a header or an entry without the separator.
    fn shows_spaces(self, line: &Line) -> bool {
        let is_header = |(code, number): (&str, &str)| {
            heads::is_known(code) && !number.trim().contains(' ') && self.kind.claim(number) > 0
        };
        !line.is_split
            && (line.record.text.split_once(' ').is_some_and(is_header)
                || self.names(line) == [false, true])
    }

    /// Whether the line begins with a name of the game as a row of a sheet, and as a pair.
    fn names(self, line: &Line) -> [bool; 2] {
        let of_pair = line.pair.as_ref().is_some_and(|pair| self.is_name(&pair[0]));
        [self.is_name(line.record.cell(0)), of_pair]
    }

    fn is_name(self, text: &str) -> bool {
        self.kind.code(text, self.rules).is_ok()
    }

    fn line(self, row: &Row) -> Line {
        let record = Record::new(row, false);
        let is_split = row.is_split() && record.cell(0) != record.text;
        Line { pair: self.pair(&record.text), is_split, record }
    }

    /// Cuts before a closing number, so `batch 0,25`, `123: 40` and `heavy coin = 3` are two cells each.
    fn pair(self, line: &str) -> Option<Vec<String>> {
        let parts = |c: char| c.is_whitespace() || ":=;".contains(c);
        let line = line.replace(" %", "%");
        // A decimal comma follows a digit.
        let is_last = |number: &str| is_number(number) && !number.starts_with(',');
        let (code, number) = line.rsplit_once(parts).filter(|(_, number)| is_last(number))?;
        let codes = [code.trim_end(), code.trim_end_matches(parts)].map(unquoted);
        let is_word = |code: &String| !code.contains(|c| parts(c) || ",|".contains(c));
        let is_name = |code: &&String| !code.contains(',') && self.is_name(code);
        let word = Some(&codes[1]).filter(|code| is_word(code));
        // A code may itself have spaces, or end in `=`.
        let may_be_name = word.is_none() || codes[0] != codes[1];
        let code = codes.iter().filter(|_| may_be_name).find(is_name).or(word)?;
        Some(vec![code.clone(), number.to_owned()])
    }
}

impl Line {
    fn filled(&self) -> impl Iterator<Item = &String> {
        self.record.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// Whether it has both readings, and they differ.
    fn is_doubtful(&self) -> bool {
        let cells = || self.record.cells.iter().map(|cell| cell.replace(" %", "%"));
        self.is_split && self.pair.as_ref().is_some_and(|pair| !cells().eq(pair.iter().cloned()))
    }

    fn doubt(&self, kind: Kind) -> InputError {
        let show = |cells: &[String]| {
            Vec::from_iter(cells.iter().map(|cell| format!("`{}`", excerpt(cell)))).join(" ")
        };
        self.record.fault(say!(
            "this line may be {one} or {other}; use one separator in all lines, and show it in a \
             header such as `{header}`",
            one = show(&self.record.cells),
            other = show(self.pair.as_deref().unwrap_or_default()),
            header = if kind == Kind::Costs { "guess,cost" } else { "secret,weight" }
        ))
    }
}
