//! A whole question, as it is stored.

use numball_core::{Clue, Objective, RuleSpec, Rules, Ties};
use serde::{Deserialize, Serialize};

use crate::error::{Error, QuestionError};
use crate::question::{Question, Strategy};

/// All that the answer depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Statement {
    rules: RuleSpec,
    /// Each guess and the key of its reply.
    clues: Vec<(String, String)>,
    objective: Objective,
    max_guesses: Option<u32>,
    first: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    then: Vec<String>,
    rival: Vec<u64>,
    #[serde(default, skip_serializing_if = "Ties::is_split")]
    ties: Ties,
}

impl Statement {
    pub fn new(rules: &Rules, clues: &[Clue], question: &Question) -> Result<Self, Error> {
        if question.strategy != Strategy::Optimal {
            return Err(QuestionError::NotAProof.into());
        }
        let is_race = question.objective == Objective::Race;
        let mut opening = question.opening.iter().map(|guess| rules.spell(guess));
        Ok(Self {
            rules: rules.spec().clone(),
            clues: clues
                .iter()
                .map(|clue| (rules.spell(&clue.guess), clue.reply.to_string()))
                .collect(),
            objective: question.objective,
            max_guesses: question.max_guesses,
            first: opening.next(),
            then: opening.collect(),
            rival: if is_race { question.rival.clone() } else { Vec::new() },
            ties: if is_race { question.ties } else { Ties::Split },
        })
    }

    /// The rules, clues and question again. `None` if they make no sense.
    pub fn restate(&self) -> Option<(Rules, Vec<Clue>, Question)> {
        let rules = Rules::new(self.rules.clone()).ok()?;
        let clue = |(guess, reply): &(String, String)| {
            let guess = rules.played(guess).ok()?;
            Some(Clue { guess, reply: rules.reply_from_key(&guess, reply)? })
        };
        let clues = self.clues.iter().map(clue).collect::<Option<_>>()?;
        let question = Question {
            objective: self.objective,
            max_guesses: self.max_guesses,
            opening: (self.first.iter().chain(&self.then))
                .map(|guess| rules.guess(guess).ok())
                .collect::<Option<_>>()?,
            rival: self.rival.clone(),
            ties: self.ties,
            ..Question::default()
        };
        Some((rules, clues, question))
    }

    /// In words, the first thing in which this stored question differs from the one `asked`.
    pub fn difference(&self, asked: &Self) -> Option<String> {
        if self.rules.table != asked.rules.table {
            let how = if self.rules.table.is_some() { "differs in its" } else { "has no" };
            return Some(format!("it {how} table"));
        }
        if self.ties != asked.ties {
            return Some(format!("its rule for ties is `{}`", self.ties));
        }
        let fields = |statement: &Self| {
            // A table is too large to compare as JSON.
            let mut statement = statement.clone();
            statement.rules.table = None;
            let mut fields = serde_json::json!(statement);
            let rules = fields["rules"].take();
            [rules, fields].map(|fields| fields.as_object().cloned().unwrap_or_default())
        };
        fields(self).iter().zip(&fields(asked)).find_map(|(own, other)| {
            let key = own.keys().chain(other.keys()).find(|&key| own.get(key) != other.get(key))?;
            let name = if key == "then" { "opening".into() } else { key.replace('_', "-") };
            Some(match own.get(key).filter(|value| !value.is_null()) {
                Some(value) if value.is_array() => format!("it differs in its {name}"),
                Some(value) => format!("its {name} is {value}"),
                None => format!("it has no {name}"),
            })
        })
    }
}
