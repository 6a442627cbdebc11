//! Rows lined up in columns. A field may be empty or hold spaces, which a row's cell cannot.

use std::collections::BTreeMap;

use super::numbers::is_number;
use super::rows::{Row, most, narrowed, without_quotes};
use crate::input::InputError;
use crate::input::error::excerpt;

/// A row, cut only at its file's own separator.
pub(super) struct Record<'a> {
    pub row: Row<'a>,
    pub fields: Vec<String>,
}

impl Record<'_> {
    pub fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }

    pub fn has_number(&self) -> bool {
        self.fields.iter().any(|field| is_number(field))
    }

    /// Whether this is the header that pandas gives to columns with no names: `,0,1`.
    pub fn is_unnamed_header(&self) -> bool {
        matches!(&self.fields[..], [corner, heads @ ..] if corner.is_empty()
            && !heads.is_empty()
            && heads.iter().zip(0..).all(|(head, at)| head.parse() == Ok(at)))
    }
}

/// What separates the fields of one line. The comma in `batch 0,25` does not.
pub(super) fn separator(line: &str) -> char {
    let line = narrowed(line);
    let unquoted = String::from_iter(line.trim_matches(' ').split('"').step_by(2));
    let is_in_number = |(code, rest): (&str, &str)| {
        !code.contains(',') && rest.split(' ').all(|part| !part.contains(',') || is_number(part))
    };
    let has_commas = unquoted.contains(',') && !unquoted.split_once(' ').is_some_and(is_in_number);
    let own = ['\t', ';', '|'].into_iter().find(|&own| unquoted.contains(own));
    own.unwrap_or(if has_commas { ',' } else { ' ' })
}

/// What separates the fields of most rows.
pub(super) fn usual_separator(rows: &[Row]) -> char {
    commonest(rows.iter().map(|row| separator(row.text))).unwrap_or(' ')
}

/// The commonest item, or the greatest of several.
fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0) += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(item, _)| item)
}

fn split(line: &str, separator: char) -> Vec<String> {
    let line = narrowed(line).replace('\u{200B}', "");
    let line =
        line.split(" # ").next().filter(|own| own.matches('"').count() % 2 == 0).unwrap_or(&line);
    let fields: Vec<String> = if separator == ' ' {
        return without_quotes(
            line.split_whitespace().take_while(|own| !own.starts_with('#')).collect(),
        );
    } else if line.contains('"') {
        let mut csv = csv::ReaderBuilder::new();
        csv.has_headers(false).delimiter(separator as u8).buffer_capacity(line.len());
        let record = csv.from_reader(line.as_bytes()).into_records().flatten().next();
        record.iter().flatten().map(str::to_owned).collect()
    } else {
        line.split(separator).map(str::to_owned).collect()
    };
    fields.iter().map(|field| without_quotes(vec![field.trim()]).concat()).collect()
}

/// Cuts the rows into fields, and drops the rules of a Markdown table.
pub(super) fn records(rows: Vec<Row>) -> Result<Vec<Record>, InputError> {
    let separator = usual_separator(&rows);
    let is_rule =
        |row: &Row| row.text.contains("--") && row.text.chars().all(|c| "-|:+ ".contains(c));
    let is_open = |text: &str| text.matches('"').count() % 2 == 1;
    let mut rows = rows.into_iter().filter(|row| !is_rule(row));
    let mut records = Vec::new();
    while let Some(row) = rows.next() {
        let mut text = row.text.to_owned();
        // In CSV, a field in quotes may run over several lines.
        if matches!(separator, ',' | ';')
            && is_open(&text)
            && text.contains(&format!("{separator}\""))
        {
            loop {
                let next = rows.next().ok_or_else(|| row.fault("a quote is never closed"))?;
                text.extend([" ", next.text]);
                if is_open(next.text) {
                    break;
                }
            }
        }
        let fields = if text.is_empty() { row.cells.clone() } else { split(&text, separator) };
        records.push(Record { row, fields });
    }
    Ok(records)
}

/// Records under a header, with no column that is empty throughout.
pub(super) struct Sheet<'a> {
    /// The name of each column. It is empty if there is no header.
    pub heads: Vec<String>,
    pub body: Vec<Record<'a>>,
    /// The number of fields in the header, or in most records.
    pub width: usize,
}

impl<'a> Sheet<'a> {
    pub fn new(header: Option<Record>, body: Vec<Record<'a>>) -> Self {
        let heads = header.map(|header| header.fields).unwrap_or_default();
        let width = commonest(body.iter().map(|record| record.fields.len())).unwrap_or(0);
        let mut sheet = Self { heads, body, width };
        // R and pandas may print row numbers with no head above them.
        if sheet.heads.len() + 1 == width && width > 2 && sheet.counts_rows(0) {
            sheet.heads.insert(0, String::new());
        }
        let mut is_used = Vec::new();
        for fields in sheet.body.iter().map(|record| &record.fields).chain([&sheet.heads]) {
            is_used.resize(is_used.len().max(fields.len()), false);
            is_used.iter_mut().zip(fields).for_each(|(used, field)| *used |= !field.is_empty());
        }
        for fields in
            sheet.body.iter_mut().map(|record| &mut record.fields).chain([&mut sheet.heads])
        {
            let mut is_used = is_used.iter();
            fields.retain(|_| is_used.next() == Some(&true));
        }
        sheet.width = is_used[..width].iter().filter(|&&used| used).count().max(sheet.heads.len());
        sheet
    }

    /// The number of fields in the longest record.
    pub fn widest(&self) -> usize {
        self.body.iter().map(|record| record.fields.len()).max().unwrap_or(0)
    }

    pub fn head(&self, column: usize) -> &str {
        self.heads.get(column).map_or("", String::as_str)
    }

    /// The fields of a column that are not empty.
    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> {
        self.body.iter().map(move |record| record.field(column)).filter(|field| !field.is_empty())
    }

    pub fn holds_numbers(&self, column: usize) -> bool {
        most(self.column(column), is_number)
    }

    /// Whether a column counts the rows, from 0 or from 1.
    pub fn counts_rows(&self, column: usize) -> bool {
        let counts_from = |first: usize| {
            let mut rows = self.body.iter().zip(first..);
            rows.all(|(record, at)| {
                record.field(column).trim_end_matches(['.', ')', ':']) == at.to_string()
            })
        };
        self.body.len() > 1 && (counts_from(0) || counts_from(1))
    }

    /// Whether a column is the index of pandas, which has no name, or else counts the rows.
    pub fn is_index(&self, column: usize) -> bool {
        let is_unnamed = column == 0 && self.heads.len() > 1 && self.head(0).is_empty();
        self.counts_rows(column) || is_unnamed && self.holds_numbers(0)
    }

    /// A column as a message names it.
    pub fn name(&self, column: usize) -> String {
        match self.head(column) {
            "" => format!("column {}", column + 1),
            head => format!("the column `{}`", excerpt(head)),
        }
    }
}
