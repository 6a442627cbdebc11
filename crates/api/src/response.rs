//! What a request gives back.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use numball_formats::saved::Saved;
use numball_report::{Document, Emphasis, Report, Text};
use numball_solver::Monitor;
use serde::Serialize;
use serde_json::Value;

use crate::error::{Error, ErrorKind, Result};
use crate::host::Host;
use crate::position::Position;
use crate::request::{Attached, Common};
use crate::session::Session;

/// How a request ends. The numbers are the command's exit codes, which scripts rely on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outcome {
    /// The work is done.
    #[default]
    Done = 0,
    /// The answer is no: a tree is wrong, a figure differs, no strategy exists, or no secret fits.
    No = 1,
    /// Bad input or usage, or a limit.
    Refused = 2,
    /// There was no answer in the time.
    NoAnswer = 3,
    /// The host stopped the work.
    Interrupted = 130,
}

/// Writes output for a program, which may be too long to hold in memory.
pub type Data = Box<dyn FnOnce(&mut dyn Write, &dyn Host) -> Result<()> + Send>;

/// A result in each of its formats, by extension. Its CSV for Excel is under `excel`.
pub type Rendered = BTreeMap<String, Vec<u8>>;

/// The result of a request.
#[derive(Default)]
pub struct Response {
    /// How it ended.
    pub outcome: Outcome,
    /// The result for a program.
    pub json: Value,
    /// The result for a person.
    pub document: Document,
    /// What follows the document. If JSON was asked for, it takes the place of `json`.
    pub data: Option<Data>,
    /// What went wrong once the result was found, such as a file that could not be written.
    pub failures: Vec<Error>,
    /// The tree that was found or read, and the position that it plays.
    pub tree: Option<(Saved, Position)>,
    /// See [`Attached::wants_rendered`](crate::Attached::wants_rendered).
    pub rendered: Rendered,
    /// The files that were read, which a later save must not replace.
    pub inputs: Vec<PathBuf>,
}

impl Response {
    pub(crate) fn new(json: Value, document: Document) -> Self {
        Self { json, document, ..Self::default() }
    }

    pub(crate) fn of(report: &dyn Report) -> Self {
        Self::new(report.json(), report.document())
    }

    /// A result that is one paragraph.
    pub(crate) fn saying(json: Value, text: impl Into<Text>) -> Self {
        let mut response = Self { json, ..Self::default() };
        response.document.paragraph(text);
        response
    }

    /// Adds output that is written later, within what is left of the request's time.
    pub(crate) fn streaming(
        self,
        write: impl FnOnce(&mut dyn Write, &Session) -> Result<()> + Send + 'static,
        session: &Session,
    ) -> Self {
        let deadline = session.deadline();
        let data: Data = Box::new(move |out, host| {
            let session =
                Session::new(host, Common::default(), Attached::default()).until(deadline);
            write(out, &session).map_err(|error| session.settle(error).without_json())
        });
        Self { data: Some(data), ..self }
    }

    /// Sets JSON that may have numbers beyond 64 bits, which only text can hold.
    pub(crate) fn with_json(self, json: &impl Serialize, session: &Session) -> Result<Self> {
        Ok(match serde_json::to_value(json) {
            Ok(json) => Self { json, ..self },
            Err(_) if session.common.json => {
                self.listing(vec![serde_json::to_string_pretty(json)?])
            }
            Err(_) => self,
        })
    }

    /// Adds lines for a program.
    pub(crate) fn listing(self, lines: Vec<String>) -> Self {
        let write = move |out: &mut dyn Write, _: &dyn Host| {
            Ok(lines.iter().try_for_each(|line| writeln!(out, "{line}"))?)
        };
        Self { data: Some(Box::new(write)), ..self }
    }

    pub(crate) fn ending(self, outcome: Outcome) -> Self {
        Self { outcome, ..self }
    }

    /// For a command whose very question is whether a file is right, a fault is the answer.
    pub(crate) fn of_fault(error: Error, verdict: &str, session: &Session) -> Result<Self> {
        if error.kind() != ErrorKind::Wrong {
            return Err(error);
        }
        let spelling = session.host.spelling();
        let text = Text::marked(Emphasis::Bad, verdict).and(" ").and(error.explain(spelling));
        Ok(Self::saying(error.json(spelling).unwrap_or_default(), text).ending(Outcome::No))
    }
}

/// Adds the keys of one JSON object to another.
pub(crate) fn extend(object: &mut Value, more: Value) {
    if let (Value::Object(object), Value::Object(more)) = (object, more) {
        object.extend(more);
    }
}
