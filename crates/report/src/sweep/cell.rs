//! One strategy on one game of a sweep, and its figures as they are shown.

use std::collections::BTreeMap;
use std::error::Error as StdError;

use numball_core::{Alphabet, Rules, Status, Summary, phrase};
use numball_formats::input::Variant;
use numball_solver::{Error, QuestionError, Strategy, SweepCell};
use serde_json::{Value, json};

use super::{key, rules};
use crate::glossary::{self, Term};
use crate::{Subject, prose};

fn no_game() -> Term {
    (phrase!("no game"), phrase!("These rules do not make a game that can be played."))
}
fn too_large() -> Term {
    (phrase!("too large"), phrase!("The game is over a limit on size, so it was not solved."))
}
fn out_of_time() -> Term {
    (phrase!("out of time"), phrase!("The time ran out before any strategy was built."))
}

#[derive(Clone, Debug)]
pub struct Cell<'a> {
    pub variant: &'a Variant,
    /// Each file that is varied, and what people are shown for it.
    files: Vec<(&'a str, &'a str)>,
    /// The length of a code and the number of symbols. A table has neither.
    pub size: Option<(usize, usize)>,
    /// Wider than the summary's count, since a game that is refused may have any size.
    pub secrets: Option<u128>,
    pub summary: &'a Summary,
    pub seconds: f64,
    /// Why there is no result.
    pub refusal: Option<&'a dyn StdError>,
    /// The same in a word. Both are worded only when they are shown, in that reader's language.
    obstacle: Option<fn() -> Term>,
}

/// How many symbols the secrets are made of. A wider alphabet for guesses does not count.
pub fn symbols(rules: &Rules) -> usize {
    let own = rules.spec().alphabet.as_ref().and_then(|text| text.parse::<Alphabet>().ok());
    own.as_ref().unwrap_or(rules.alphabet()).symbols().len()
}

/// The values of those varied keys that may name a file.
pub fn varied_files(variant: &Variant) -> impl Iterator<Item = &str> {
    let keys = ["rules", "secrets", "guess-list", "weights", "table"];
    variant.varied.iter().filter(move |own| keys.contains(&&*own.0)).map(|own| &*own.1)
}

impl<'a> Cell<'a> {
    pub fn new(cell: &'a SweepCell, variant: &'a Variant, short: &BTreeMap<&str, &'a str>) -> Self {
        let rules = variant.rules.as_ref().ok();
        let has_places = rules.filter(|rules| rules.table().is_none());
        Self {
            variant,
            files: varied_files(variant).map(|path| (path, short[path])).collect(),
            size: has_places.map(|rules| (rules.length(), symbols(rules))),
            secrets: rules.map(Rules::secret_count),
            summary: &cell.summary,
            seconds: cell.time.as_secs_f64(),
            refusal: match &variant.rules {
                Err(cause) => Some(cause),
                Ok(_) => cell.refusal.as_deref().map(|own| own as &dyn StdError),
            },
            obstacle: match (rules, cell.refusal.as_deref()) {
                (None, _) | (_, Some(Error::Formula(_))) => Some(no_game),
                (_, Some(Error::UnknownGuess | Error::ForbiddenGuess { .. })) => Some(no_game),
                (_, Some(Error::Question(cause))) if *cause != QuestionError::SumTooLarge => {
                    Some(no_game)
                }
                (_, Some(Error::Stopped)) => Some(out_of_time),
                (_, Some(_)) => Some(too_large),
                (_, None) => None,
            },
        }
    }

    /// The game's name for a person.
    pub fn name(&self) -> String {
        self.with_short_paths(self.variant.name.clone())
    }

    pub fn with_short_paths(&self, text: String) -> String {
        self.files.iter().fold(text, |text, (path, short)| text.replace(path, short))
    }

    pub fn subject(&self) -> Option<Subject<'a>> {
        Some(Subject::new(
            self.variant.rules.as_ref().ok()?,
            &[],
            self.variant.settings.reply_notation(),
        ))
    }

    /// The length and the symbols of a cell in a grid, which has both.
    pub fn place(&self) -> (usize, usize) {
        self.size.unwrap_or_default()
    }

    pub fn is_proved(&self) -> bool {
        matches!(self.summary.status, Status::Optimal | Status::Infeasible)
    }

    pub fn is_stopped(&self) -> bool {
        self.summary.status == Status::Bounded
    }

    /// The status, or why there is no result.
    pub fn status(&self) -> Term {
        self.obstacle.map_or_else(|| glossary::status(self.summary), |term| term())
    }

    /// The strategy for a person, to whom “optimal” would read as a claim.
    pub fn player(&self) -> &'a str {
        let name = &self.summary.strategy;
        if name == Strategy::Optimal.name() { key::full_search().0 } else { name }
    }

    /// In a race, how many guesses the rival takes on average.
    pub fn rival(&self) -> Option<String> {
        prose::rival_average(self.summary.proof.as_ref()?)
    }

    /// How many secrets take at most so many guesses. A histogram cannot tell their weight.
    pub fn found_within(&self, guesses: u32) -> Option<u64> {
        self.subject().filter(|own| !own.rules.is_weighted())?;
        Some(self.summary.histogram.as_ref()?.iter().take(guesses as usize).sum())
    }

    /// Whether an exact search has left open that a shorter worst case exists.
    pub fn is_worst_open(&self) -> bool {
        self.summary.proof.as_ref().is_some_and(|proof| proof.worst_bound < self.summary.worst)
    }

    pub fn worst(&self) -> Option<String> {
        let mark = if self.is_worst_open() { key::at_most().0 } else { "" };
        self.summary.worst.map(|worst| format!("{mark}{worst}"))
    }

    /// The value of the objective and its name, unless it is the worst case or the total.
    pub fn score(&self) -> Option<(String, &'static str)> {
        self.subject()?.score(self.summary)
    }

    /// What a grid shows: the value of the objective or, for a heuristic, the total.
    pub fn figure(&self) -> Option<String> {
        let value = self.summary.proof.as_ref().map_or(self.summary.total, |proof| proof.value);
        let mark = if self.is_stopped() { "*" } else { "" };
        Some(format!("{mark}{}", self.subject()?.scaled(self.summary, value?)))
    }

    /// The first counts of the histogram.
    pub fn histogram(&self, most: usize) -> String {
        let counts = self.summary.histogram.as_deref().unwrap_or_default();
        let shown = counts.iter().take(most).map(u64::to_string);
        Vec::from_iter(shown.chain((counts.len() > most).then(|| "...".into()))).join(", ")
    }

    pub fn json(&self) -> Value {
        let mut entry = json!(self.summary);
        let count = |count: u128| u64::try_from(count).map_or(json!(count as f64), Value::from);
        entry["secrets"] = json!(self.secrets.map(count));
        entry["length"] = json!(self.size.map(|(length, _)| length));
        entry["symbols"] = json!(self.size.map(|(_, symbols)| symbols));
        if let Some(cause) = &self.refusal {
            entry["error"] = json!(cause.to_string());
        }
        entry["name"] = json!(self.variant.name);
        entry["varied"] = self.variant.varied.iter().cloned().collect();
        entry["seconds"] = json!(self.seconds);
        entry["rules"] = rules::json(self.variant, rules::ROOM_IN_JSON);
        entry
    }
}
