//! A sheet or JSON as records of cells, before it is known which cells are codes.

use std::fmt;

use numball_core::{Cause, composed, is_selector, narrow, phrase, say};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;

use super::numbers::is_number;
use super::{heads, most};
use crate::input::InputError;
use crate::input::error::excerpt;
use crate::input::json::repeated_key;
use crate::input::sheet::{Row, Sheet, is_footer};

/// How many titles may stand above the data.
pub(super) const MAX_TITLES: usize = 20;

/// How many rows must agree, in their shape or their order, for that to be more than chance.
pub(super) const FEW: usize = 5;

/// A line of a file, or an entry of JSON or of values that were given directly. Both count from 1.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Line(usize),
    Entry(usize),
}

#[derive(Clone)]
pub(super) struct Record {
    pub place: Place,
    /// The line, less its remark. It is empty in JSON.
    pub text: String,
    pub cells: Vec<String>,
}

#[derive(Default)]
pub(super) struct Records {
    /// The name of each column. It is empty until a header is found.
    pub heads: Vec<String>,
    pub rows: Vec<Record>,
    /// Whether only spaces part the cells, so that a title or a phrase has several.
    pub is_spaced: bool,
    /// Whether a program wrote it, so that it has no titles, and a point stands before decimals.
    pub is_exact: bool,
}

impl Records {
    /// `cut` makes records of the rows of a text that is no JSON.
    pub fn read(
        text: &str,
        keeps_decomposed: bool,
        cut: impl FnOnce(Vec<Row>) -> Result<Self, InputError>,
    ) -> Result<Self, InputError> {
        let is_remark = |line: &str| ["#", "//", "```"].iter().any(|mark| line.starts_with(mark));
        let lines = text.lines().map(|line| if is_remark(line) { "" } else { line });
        let json = Vec::from_iter(lines).join("\n");
        // Without these marks, brackets are the symbols of codes.
        if json.trim_start().starts_with(['[', '{']) && json.contains(['"', '\'', ',']) {
            let mut records = Self::from_json(json)?;
            // An escape such as `\u0301` has hidden its letter from the composing of the text.
            let cells = records.rows.iter_mut().flat_map(|row| &mut row.cells);
            cells.filter(|_| !keeps_decomposed).for_each(|cell| *cell = composed(cell).into());
            return Ok(records);
        }
        let text = String::from_iter(
            text.chars().filter(|&c| !is_selector(c) && c != '\u{200B}').map(narrow),
        );
        let mut records = cut(Sheet::new(&text).rows().collect::<Result<_, _>>()?)?;
        drop_sums(&mut records.rows)?;
        Ok(records)
    }

    /// Cuts the rows of a list, at spaces unless most have the separator.
    pub fn of_list(mut rows: Vec<Row>) -> Result<Self, InputError> {
        rows.retain(|row| !row.is_remark());
        Self::of_rows(&rows, !most(&rows, Row::is_split))
    }

    pub fn of_rows(rows: &[Row], is_spaced: bool) -> Result<Self, InputError> {
        if let Some(row) = rows.iter().find(|row| is_spaced && row.text.contains('\n')) {
            return Err(row.fault(phrase!("a quote opens here and does not close on this line")));
        }
        let rows = Vec::from_iter(rows.iter().map(|row| Record::new(row, is_spaced)));
        Ok(Self { rows, is_spaced, ..Self::default() })
    }

    pub fn exact(heads: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let record = |(at, cells)| Record { place: Place::Entry(at), text: String::new(), cells };
        Self {
            heads,
            rows: (1..).zip(rows).map(record).collect(),
            is_spaced: false,
            is_exact: true,
        }
    }

    /// Reads a map, or an array or lines of codes, rows or records. Python prints them with `'`.
    fn from_json(json: String) -> Result<Self, InputError> {
        let json = if json.contains('"') { json } else { json.replace('\'', "\"") };
        if let Ok(Entries(entries)) = serde_json::from_str(&json) {
            return Self::from_map(entries);
        } else if let Some((line, cause)) = repeated_key(&json) {
            return Err(InputError::at(line, "", cause));
        }
        let values = serde_json::Deserializer::from_str(&json).into_iter();
        let mut values = values.collect::<Result<Vec<Value>, _>>().map_err(|error| {
            InputError::at(error.line(), "", say!("this is not valid JSON: {error}", error))
        })?;
        match &mut values[..] {
            [Value::Array(items)] => Self::from_items(items),
            items => Self::from_items(items),
        }
    }

    fn from_map(entries: Vec<(String, Value)>) -> Result<Self, InputError> {
        let columns = entries.iter().map(|(_, value)| items(value)).collect::<Option<Vec<_>>>();
        match (columns, &entries[..]) {
            (_, [(_, Value::Array(items))]) => Self::from_items(items),
            // pandas writes a frame column by column.
            (Some(columns), _) if entries.iter().any(|(key, _)| heads::names_codes(key)) => {
                let height = columns.iter().map(Vec::len).max().unwrap_or(0);
                let row = |at| columns.iter().map(|own| cell(own.get(at).copied())).collect();
                let rows = (0..height).map(row).collect::<Result<Vec<_>, _>>()?;
                Ok(Self::exact(entries.iter().map(|(key, _)| key.clone()).collect(), rows))
            }
            _ => {
                let row = |(key, value): &(String, _)| Ok(vec![key.clone(), cell(Some(value))?]);
                let rows = entries.iter().map(row).collect::<Result<Vec<_>, InputError>>()?;
                Ok(Self::exact(Vec::new(), rows))
            }
        }
    }

    fn from_items(items: &[Value]) -> Result<Self, InputError> {
        let first = items.first().and_then(Value::as_object);
        let heads = Vec::from_iter(first.into_iter().flat_map(|record| record.keys().cloned()));
        let row = |item: &Value| match item {
            Value::Object(record) => heads.iter().map(|key| cell(record.get(key))).collect(),
            Value::Array(values) => values.iter().map(Some).map(cell).collect(),
            _ => Ok(vec![cell(Some(item))?]),
        };
        let rows = items.iter().map(row).collect::<Result<Vec<_>, InputError>>()?;
        Ok(Self::exact(heads, rows))
    }

    /// The number of cells that the middle row has, by that number.
    pub fn width(&self) -> usize {
        let mut widths = Vec::from_iter(self.rows.iter().map(|row| row.cells.len()));
        widths.sort_unstable();
        widths.get(widths.len().saturating_sub(1) / 2).copied().unwrap_or(0)
    }

    pub fn head(&self, column: usize) -> &str {
        self.heads.get(column).map_or("", String::as_str)
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cell(column))
    }

    /// Whether a column counts the rows, from 0 or from 1.
    pub fn counts_rows(&self, column: usize) -> bool {
        let numbers = self.column(column).map(|own| own.trim_end_matches(['.', ')', ':']).parse());
        let counts_from =
            |first: usize| numbers.clone().zip(first..).all(|(own, at)| own == Ok(at));
        self.rows.len() > 1 && (counts_from(0) || counts_from(1))
    }

    /// Whether a column has each number from 1 to the number of rows, too many for that to be chance.
    pub fn is_ranking(&self, column: usize) -> bool {
        let mut numbers = Vec::from_iter(self.column(column).map(|own| own.parse::<usize>().ok()));
        numbers.sort_unstable();
        numbers.len() >= FEW && numbers.into_iter().zip(1..).all(|(own, at)| own == Some(at))
    }

    /// Whether a column counts the rows, or is pandas's index, which has no name.
    pub fn is_index(&self, column: usize) -> bool {
        let is_unnamed = column == 0 && !self.heads.is_empty() && self.head(0).is_empty();
        self.counts_rows(column) || is_unnamed && self.column(0).all(super::is_digits)
    }

    /// A column as a message names it.
    pub fn name(&self, column: usize) -> String {
        match self.head(column) {
            "" => say!("column {column}", column = column + 1),
            head => say!("the column `{head}`", head = excerpt(head)),
        }
    }
}

impl Record {
    pub fn new(row: &Row, is_spaced: bool) -> Self {
        let bare = |text: &'_ str| text.split(" #").next().unwrap_or_default().trim().to_owned();
        let mut cells = Vec::new();
        for (column, cell) in row.cells().enumerate() {
            if column > 0 && cell.starts_with('#') {
                break;
            }
            match is_spaced {
                true => cells.extend(bare(cell).split_whitespace().map(unquoted)),
                false => cells.push(unquoted(&bare(cell))),
            }
            if cell.contains(" #") {
                break;
            }
        }
        Self { place: Place::Line(row.line), text: bare(row.text), cells }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Whether this is the header that pandas gives to columns with no names: `,0,1`.
    pub fn is_unnamed_header(&self) -> bool {
        let mut heads = self.cells.iter().skip(1).zip(0..);
        self.cell(0).is_empty() && heads.all(|(head, at)| head.parse() == Ok(at))
    }

    pub fn fault(&self, cause: impl Into<Cause>) -> InputError {
        self.place.fault(&self.text, cause)
    }
}

impl Place {
    pub fn fault(self, text: &str, cause: impl Into<Cause>) -> InputError {
        match self {
            Self::Line(line) => InputError::at(line, text, cause),
            Self::Entry(_) => InputError::new(Cause::prefixed(format!("{self}:"), cause)),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => f.write_str(&say!("line {line}", line)),
            Self::Entry(entry) => f.write_str(&say!("entry {entry}", entry)),
        }
    }
}

/// Drops a closing row such as `Total,1261`. Only its capital tells it from a word and its count.
fn drop_sums(rows: &mut Vec<Record>) -> Result<(), InputError> {
    while let [above @ .., last] = &rows[..]
        && !above.is_empty()
        && last.cells.iter().any(|cell| is_number(cell))
        && let Some(column) = last.cells.iter().position(|cell| is_footer(cell))
    {
        let mut codes = above.iter().rev().map(|row| row.cell(column));
        if !super::stands_out(last.cell(column), codes.find(|code| !is_footer(code))) {
            return Err(last.fault(phrase!(
                "this may be a row of sums or a code; take it out, or move it up"
            )));
        }
        rows.pop();
    }
    Ok(())
}

/// The first few codes, as in "`a` (line 1), `ant` (line 2), …".
pub(super) fn first_few(entries: &[(Place, String)]) -> String {
    const NAMED: usize = 5;
    let names = entries.iter().take(NAMED).map(|(at, code)| format!("`{}` ({at})", excerpt(code)));
    Vec::from_iter(names.chain((entries.len() > NAMED).then(|| "…".into()))).join(", ")
}

/// A cell less a pair of quotes. A quote with no partner is a symbol, as in `'twas`.
pub(super) fn unquoted(cell: &str) -> String {
    let inside = |quote| cell.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(cell).to_owned()
}

fn items(value: &Value) -> Option<Vec<&Value>> {
    let of_map = || Some(value.as_object()?.values().collect());
    value.as_array().map(|items| items.iter().collect()).or_else(of_map)
}

fn cell(value: Option<&Value>) -> Result<String, InputError> {
    match value {
        None | Some(Value::Null) => Ok(String::new()),
        Some(Value::String(text)) => Ok(text.trim().to_owned()),
        Some(Value::Array(_) | Value::Object(_)) => Err(InputError::new(phrase!(
            "JSON of this shape is not read; give an array of codes, pairs or records, or a map \
             from codes to numbers"
        ))),
        Some(other) => Ok(other.to_string()),
    }
}

/// A JSON object with all its entries. A map would keep only the last of two equal keys.
struct Entries(Vec<(String, Value)>);

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Self)
    }
}
