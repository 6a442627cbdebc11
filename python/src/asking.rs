//! Runs a request, and saves its result later.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use numball_api::{Attached, Host, OwnStrategy, Rendered, Request, Response, Result};
use numball_formats::saved::Saved;
use numball_report::plain;
use pyo3::prelude::*;

use crate::host::{Interpreter, raised};
use crate::position::Position;
use crate::values::{Keywords, Values, keys};

/// What goes with the keywords.
#[derive(FromPyObject)]
pub struct Attachments {
    position: Option<Position>,
    values: Values,
    /// The text of some trees, by name.
    trees: BTreeMap<PathBuf, String>,
    games: Vec<Position>,
    /// Its name, and a function from a position to a guess.
    strategy: Option<(String, Py<PyAny>)>,
    strategies: Vec<(String, Py<PyAny>)>,
}

/// A result as plain data, which Python can keep, show and pickle.
#[derive(IntoPyObject)]
pub struct Answer {
    json: String,
    text: String,
    html: String,
    files: Rendered,
    /// The JSON file of the tree, if there is one, and the position that it plays.
    tree: Option<String>,
    position: Option<Position>,
    inputs: Vec<PathBuf>,
}

/// Answers a request. If an interrupt or a callback raises an exception, the work is stopped, and
/// what it has by then is that exception's attribute `_answer`.
#[pyfunction]
pub fn ask(
    py: Python,
    command: &str,
    keywords: Keywords,
    attachments: Attachments,
    progress: Option<Py<PyAny>>,
) -> PyResult<Answer> {
    let Attachments { position, values, trees, games, strategy, strategies } = attachments;
    let mut request = Request::from_keys(command, &keys(keywords)).map_err(raised)?;
    let host = Interpreter::new(progress);
    let own = |(name, function): (String, Py<PyAny>)| {
        let host = Arc::clone(&host);
        let choose = move |at| host.call(|py| function.call1(py, (Position(at),))?.extract(py));
        OwnStrategy { name, choose: Box::new(choose) }
    };
    request.attached = Attached {
        position: position.map(|own| own.0),
        settings: values.into_settings(py)?,
        files: trees.into_iter().map(|(name, text)| (name, text.into())).collect(),
        games: games.into_iter().map(|own| own.0).collect(),
        strategy: strategy.map(own),
        strategies: strategies.into_iter().map(own).collect(),
        wants_rendered: true,
        on_interim: None,
    };
    let answer = py.detach(|| answer(numball_api::run(request, &*host)?, &*host));
    let Some(exception) = host.finish(py) else { return answer.map_err(raised) };
    // An exception that takes no attributes goes without.
    _ = exception.value(py).setattr("_answer", answer.ok());
    Err(exception)
}

fn answer(response: Response, host: &dyn Host) -> Result<Answer> {
    let Response { mut json, document, data, failures, tree, rendered, inputs, .. } = response;
    // A search may have taken hours, so its result outlasts a file that fails.
    failures.iter().for_each(|failure| host.warning(&failure.explain(host.spelling())));
    let mut file = Vec::new();
    if let Some((saved, _)) = &tree {
        saved.write_json(&mut file)?;
        // Of a tree that was read, the status and the bounds are as its file claims them.
        if let serde_json::Value::Object(claims) = serde_json::json!(saved.summary) {
            claims.into_iter().for_each(|(key, own)| {
                _ = json.as_object_mut().map(|all| all.entry(key).or_insert(own))
            });
        }
    }
    // Only as text does the JSON hold a count beyond 64 bits.
    let mut exact = Vec::new();
    data.map(|write| write(&mut exact, host)).transpose()?;
    Ok(Answer {
        json: if exact.is_empty() { json.to_string() } else { String::from_utf8(exact)? },
        text: document.text(&plain),
        html: document.fragment(),
        files: rendered,
        tree: tree.is_some().then(|| String::from_utf8(file)).transpose()?,
        position: tree.map(|own| Position(own.1)),
        inputs,
    })
}

/// Saves the JSON file `tree` of a position, in the format that the path's extension names.
#[pyfunction]
pub fn save_tree(
    py: Python,
    position: Position,
    tree: String,
    is_imported: bool,
    path: PathBuf,
    options: (bool, Option<usize>),
    inputs: Vec<PathBuf>,
) -> PyResult<()> {
    Interpreter::run(py, |host| {
        let saved = Saved::read(&tree, position.0.rules(), &[], &())?;
        numball_api::save_tree((saved, &position.0), is_imported, &path, options, &inputs, host)
    })
}

#[pyfunction]
pub fn save_rendered(
    py: Python,
    files: Rendered,
    path: PathBuf,
    excel: bool,
    inputs: Vec<PathBuf>,
) -> PyResult<()> {
    Interpreter::run(py, |host| numball_api::save_rendered(&files, &path, excel, &inputs, host))
}
