//! Errors in words, with their remedies in the terms of one front end.

use std::error::Error;

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{CodeError, Fault, RulesError};
use numball_formats::input::InputError;
use numball_formats::saved::ReadError;
use numball_solver::{QuestionError, Reason};

/// How a user gives a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// As in `--leading-zero none`.
    Flags,
    /// As in `leading_zero="none"`.
    Keywords,
}

impl Spelling {
    /// The message of an error and of each error under it, with the settings that would avoid them.
    pub fn explain(self, error: &(dyn Error + 'static)) -> String {
        let explain_one = |error: &(dyn Error + 'static)| {
            let mut message = error.to_string();
            // The line at fault is quoted below the cause, and the advice belongs before it.
            let end = message.find("\n    ").unwrap_or(message.len());
            message.insert_str(end, &self.advice(error));
            message
        };
        let chain = std::iter::successors(Some(error), |&error| error.source());
        Vec::from_iter(chain.map(explain_one)).join(": ")
    }

    /// What follows the cause in a message. It is empty if no remedy is known.
    pub fn advice(self, error: &(dyn Error + 'static)) -> String {
        let of_solver = error.downcast_ref::<numball_solver::Error>();
        // This remedy is another question, and not a setting.
        let reason = of_solver.and_then(numball_solver::Error::reason);
        if reason == Some(Reason::Question(QuestionError::WeightedEquilibrium)) {
            let question = match self {
                Self::Flags => "solve --objective average",
                Self::Keywords => "solve(objective=\"average\")",
            };
            return format!("; for the best tree against given weights, use `{question}`");
        }
        let remedy = (of_solver.and_then(numball_solver::Error::remedy))
            .or_else(|| error.downcast_ref().and_then(InputError::remedy))
            .or_else(|| error.downcast_ref().and_then(CodeError::remedy))
            .or_else(|| error.downcast_ref().and_then(RulesError::remedy))
            .or_else(|| error.downcast_ref().and_then(ReadError::remedy))
            .or_else(|| error.downcast_ref().and_then(Fault::remedy));
        remedy.map(|remedy| format!("; {}", self.sentence(&remedy))).unwrap_or_default()
    }

    fn sentence(self, remedy: &Remedy) -> String {
        let condition = remedy.condition.map(|words| format!("{words}, ")).unwrap_or_default();
        let link = if self == Self::Flags { " " } else { " with " };
        let choice = |changes: &Vec<_>| {
            Vec::from_iter(changes.iter().map(|own| self.change(own))).join(link)
        };
        let choices = Vec::from_iter(remedy.choices.iter().map(choice));
        let choices = match choices.split_last() {
            Some((last, others)) if !others.is_empty() => {
                format!("{} or {last}", others.join(", "))
            }
            _ => choices.concat(),
        };
        let changes = |setting| remedy.choices.iter().flatten().any(|change| change.0 == setting);
        let note = if changes(Setting::Repeats) {
            let feedback = self.name(Setting::Feedback);
            format!(" (with repeats, check {feedback} too, since the balls then depend on it)")
        } else if changes(Setting::Memory) && changes(Setting::Guesses) {
            let guesses = self.name(Setting::Guesses);
            format!(" ({guesses} helps once there are clues, and `count` needs no memory)")
        } else {
            String::new()
        };
        format!("{condition}use {choices}{note}")
    }

    fn name(self, setting: Setting) -> String {
        match self {
            Self::Flags => format!("--{setting}"),
            Self::Keywords => setting.name().replace('-', "_"),
        }
    }

    fn change(self, &(setting, ref value): &(Setting, Value)) -> String {
        let (name, link) = (self.name(setting), if self == Self::Flags { ' ' } else { '=' });
        match (value, setting) {
            (Value::Number(number), _) => format!("{name}{link}{number}"),
            (Value::Text(text), _) if self == Self::Keywords => format!("{name}={text:?}"),
            (Value::Text(text), _) => format!("{name} {text}"),
            (Value::Example(text), _) if self == Self::Keywords => format!("{name}={text:?}"),
            (Value::Example(text), _) => format!("{name} '{}'", text.replace('\'', r"'\''")),
            (Value::Smaller, _) => format!("a smaller {name}"),
            (Value::Larger, _) => format!("a larger {name}"),
            (_, Setting::Secrets | Setting::GuessList | Setting::Table) => {
                format!("{name}{link}FILE")
            }
            (_, Setting::Encoding) => format!("{name}{link}NAME"),
            (_, Setting::MaxGuesses) => format!("{name}{link}N"),
            (_, Setting::Rules) => format!("other {name}"),
            (_, Setting::Alphabet) => format!("another {name}"),
            _ => name,
        }
    }
}
