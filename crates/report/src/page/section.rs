//! A card of a report: paragraphs, perhaps a table, and what its words mean.

use askama::Template;
use unicode_width::UnicodeWidthStr;

use crate::glossary::{self, Term};
use crate::table::Table;

/// A cell of more letters may wrap. A shorter one never does.
const SHORT: usize = 16;

#[derive(Template)]
#[template(path = "section.html")]
pub struct Section {
    title: &'static str,
    paragraphs: Vec<String>,
    /// Its empty columns are left out.
    table: Option<Table>,
    /// Paragraphs that each begin with a name.
    entries: Vec<(String, String)>,
    notes: Vec<String>,
    terms: Vec<Term>,
}

impl Section {
    pub fn text(title: &'static str, paragraphs: Vec<String>) -> Self {
        let (entries, notes, terms) = Default::default();
        Self { title, paragraphs, table: None, entries, notes, terms }
    }

    pub fn table(title: &'static str, paragraphs: Vec<String>, table: Table) -> Self {
        Self { table: Some(table), ..Self::text(title, paragraphs) }
    }

    /// Adds a paragraph for each name. A phone has no room for these in a table.
    pub fn listing(self, entries: Vec<(String, String)>) -> Self {
        Self { entries, ..self }
    }

    /// Adds remarks below the table, where a long one cannot squeeze the figures.
    pub fn noting(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    pub fn defining(self, terms: impl IntoIterator<Item = Term>) -> Self {
        Self { terms: glossary::distinct(terms), ..self }
    }

    fn is_long(cell: &str) -> bool {
        cell.width() > SHORT
    }
}
