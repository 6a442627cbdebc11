//! Why a request has no result.

use std::error::Error as StdError;
use std::fmt::Display;
use std::path::Path;

use numball_core::{CodeError, Fault, RulesError, WorkError, say};
use numball_formats::input::InputError;
use numball_formats::saved::ReadError;
use numball_solver::{Error as SolverError, QuestionError};
use serde_json::{Value, json};

use crate::response::Outcome;
use crate::words::{Spelling, Words};

/// The result of work that may fail with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of failure an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// Bad input, or a limit.
    Refused,
    /// A tree or a certificate is understood, and wrong.
    Wrong,
    /// No secret fits the clues.
    Contradiction,
    /// The time ran out.
    OutOfTime,
    /// The host asked to stop.
    Interrupted,
}

/// A cause, and the places where it arose. Any standard error converts to it.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    /// The innermost comes first.
    places: Vec<Words>,
    cause: Box<dyn StdError + Send + Sync>,
    /// The keys that join `error` in the JSON, if the error has any JSON.
    keys: Option<Box<Value>>,
}

impl<E: StdError + Send + Sync + 'static> From<E> for Error {
    fn from(cause: E) -> Self {
        Self { kind: ErrorKind::Refused, places: Vec::new(), cause: Box::new(cause), keys: None }
    }
}

impl Error {
    /// A refusal in these words.
    pub fn new(cause: impl Display) -> Self {
        words!("{}", cause).into()
    }

    pub(crate) fn of_kind(self, kind: ErrorKind, keys: Value) -> Self {
        Self { kind, keys: Some(Box::new(keys)), ..self }
    }

    /// The same cause, as mere bad input.
    pub(crate) fn refused(self) -> Self {
        Self { kind: ErrorKind::Refused, keys: None, ..self }
    }

    /// For a failure after some output, which JSON could only garble.
    pub(crate) fn without_json(self) -> Self {
        Self { keys: None, ..self }
    }

    pub(crate) fn wrong(fault: Fault) -> Self {
        let keys = json!({ "secret": fault.secret });
        Self::from(fault).of_kind(ErrorKind::Wrong, keys)
    }

    pub(crate) fn within(mut self, place: Words) -> Self {
        self.places.push(place);
        self
    }

    /// The cause, if it has this type.
    pub fn cause<E: StdError + 'static>(&self) -> Option<&E> {
        self.cause.downcast_ref()
    }

    /// Gives the cause up if it has this type and `is_wanted`.
    pub(crate) fn into_cause<E: StdError + 'static>(
        self,
        is_wanted: impl Fn(&E) -> bool,
    ) -> Result<E> {
        if !self.cause().is_some_and(is_wanted) {
            return Err(self);
        }
        self.cause.downcast().map(|own| *own).map_err(|cause| Self { cause, ..self })
    }

    /// What kind of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// How the request ends.
    pub fn outcome(&self) -> Outcome {
        match self.kind {
            ErrorKind::Refused => Outcome::Refused,
            ErrorKind::Wrong | ErrorKind::Contradiction => Outcome::No,
            ErrorKind::OutOfTime => Outcome::NoAnswer,
            ErrorKind::Interrupted => Outcome::Interrupted,
        }
    }

    /// The places, the cause, and the settings that would avoid it. It may quote a user's text, with
    /// any control characters in it.
    pub fn explain(&self, spelling: Spelling) -> String {
        let places = self.places.iter().rev().map(|place| spelling.spell(place));
        Vec::from_iter(places.chain([explain(&*self.cause, spelling)])).join(": ")
    }

    /// What a program gets in place of the result. Bad input has none.
    pub fn json(&self, spelling: Spelling) -> Option<Value> {
        let mut json = Value::clone(self.keys.as_ref()?);
        if json.get("error").is_none() {
            json["error"] = self.explain(spelling).into();
        }
        Some(json)
    }
}

/// The message of an error, with its remedy.
pub(crate) fn explain(error: &(dyn StdError + 'static), spelling: Spelling) -> String {
    if let Some(words) = error.downcast_ref() {
        return spelling.spell(words);
    }
    let mut message = error.to_string();
    // These name settings. With a file or a line, a message is about what is written there.
    if matches!(error.downcast_ref(), Some(SolverError::Question(_)))
        || error.downcast_ref::<InputError>().is_some_and(|own| own.cause() == message)
    {
        message = spelling.respell_keys(message);
    }
    // The line at fault is quoted below the cause, and the advice belongs before it.
    let end = message.find("\n    ").unwrap_or(message.len());
    let quoted = message.split_off(end);
    match advice(error, spelling) {
        Some(advice) => say!("{cause}; {advice}", cause = message, advice) + &quoted,
        None => message + &quoted,
    }
}

fn advice(error: &(dyn StdError + 'static), spelling: Spelling) -> Option<String> {
    let of_solver = error.downcast_ref::<SolverError>();
    // This remedy is another question, and not a setting.
    if let Some(SolverError::Question(QuestionError::WeightedEquilibrium)) = of_solver {
        let advice =
            "for the best tree against given weights, use `numball solve` with --objective=average";
        return Some(spelling.spell(&words!(advice)));
    }
    let remedy = (of_solver.and_then(SolverError::remedy))
        .or_else(|| error.downcast_ref().and_then(InputError::remedy))
        .or_else(|| error.downcast_ref().and_then(CodeError::remedy))
        .or_else(|| error.downcast_ref().and_then(RulesError::remedy))
        .or_else(|| error.downcast_ref().and_then(ReadError::remedy))
        .or_else(|| error.downcast_ref().and_then(WorkError::remedy))
        .or_else(|| error.downcast_ref().and_then(Fault::remedy));
    let advice = spelling.advise(&remedy?);
    Some(match of_solver {
        Some(SolverError::TreeTooLarge { .. }) => {
            let others = "{}. With a heuristic, `numball next` and `numball play` need no tree";
            spelling.spell(&words!(others, advice))
        }
        _ => advice,
    })
}

/// Says where a failure arose.
pub(crate) trait Place<T>: Sized {
    fn within(self, place: Words) -> Result<T>;

    fn in_file(self, path: &Path) -> Result<T> {
        self.within(words!("{}", path.display()))
    }
}

impl<T, E: Into<Error>> Place<T> for Result<T, E> {
    fn within(self, place: Words) -> Result<T> {
        self.map_err(|error| error.into().within(place))
    }
}
