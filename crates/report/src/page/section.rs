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
    notes: Vec<String>,
    terms: Vec<Term>,
}

impl Section {
    pub fn text(title: &'static str, paragraphs: Vec<String>) -> Self {
        Self { title, paragraphs, table: None, notes: Vec::new(), terms: Vec::new() }
    }

    pub fn table(title: &'static str, paragraphs: Vec<String>, table: Table) -> Self {
        Self { table: Some(table), ..Self::text(title, paragraphs) }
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
