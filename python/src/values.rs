//! Keywords, and the lists and tables that Python gives in place of files.

use std::collections::BTreeMap;

use numball_core::{ReplyTable, TableError};
use numball_formats::input::{Given, Settings};
use pyo3::prelude::*;
use serde_json::{Map, Value};

use crate::host::raised;

/// The values of each flag, as text.
pub type Keywords = BTreeMap<String, Vec<String>>;

pub fn keys(keywords: Keywords) -> Map<String, Value> {
    keywords.into_iter().map(|(key, values)| (key, values.into())).collect()
}

/// What a file would hold, or the values themselves.
#[derive(FromPyObject)]
enum Inline<T> {
    Text(String),
    Values(T),
}

impl<T> From<Inline<T>> for Given<T> {
    fn from(inline: Inline<T>) -> Self {
        match inline {
            Inline::Text(text) => Self::Text(text),
            Inline::Values(values) => Self::Values(values),
        }
    }
}

#[derive(FromPyObject)]
struct Table {
    secrets: Vec<String>,
    guesses: Vec<String>,
    /// The replies for a row and a column.
    reply: Py<PyAny>,
    /// Whether the replies come from a user's function, and not from cells.
    is_function: bool,
}

/// Those of `numball._running.Values`.
#[derive(FromPyObject)]
pub struct Values {
    secrets: Option<Inline<Vec<String>>>,
    guess_list: Option<Inline<Vec<String>>>,
    weights: Option<Inline<Vec<(String, String)>>>,
    costs: Option<Inline<Vec<(String, String)>>>,
    table: Option<Inline<Table>>,
}

/// Why a table could not be made.
struct Failure(PyErr);

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        Self(raised(error))
    }
}

impl Values {
    pub fn into_settings(self, py: Python) -> PyResult<Settings> {
        let mut settings = Settings::default();
        settings.secrets = self.secrets.map(Given::from);
        settings.guess_list = self.guess_list.map(Given::from);
        settings.weights = self.weights.map(Given::from);
        settings.costs = self.costs.map(Given::from);
        match self.table {
            Some(Inline::Values(Table { secrets, guesses, reply, is_function })) => {
                let cell = |row: usize, column: usize| {
                    reply
                        .call1(py, (row, column))
                        .and_then(|own| own.extract::<Vec<String>>(py))
                        .map_err(Failure)
                };
                if is_function {
                    settings.spec.table =
                        Some(ReplyTable::from_fn(secrets, guesses, cell).map_err(|own| own.0)?);
                } else {
                    let table =
                        ReplyTable::with_several(secrets, guesses, cell).map_err(|own| own.0)?;
                    settings.table = Some(Given::Values(table));
                }
            }
            Some(Inline::Text(text)) => settings.table = Some(Given::Text(text)),
            None => {}
        }
        Ok(settings)
    }
}
