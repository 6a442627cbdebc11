//! Where a search starts: a game and the clues so far.

use std::path::PathBuf;

use anyhow::{Context, Result};
use numball_core::{Code, Rules};
use numball_formats::input::{Encoding, Game, Log};
use numball_solver::{Error, Question, Resources, Solver};

use crate::exit::Exit;
use crate::limit;
use crate::options::clues::ClueArgs;
use crate::options::rules::RuleArgs;
use crate::terminal;
use crate::terminal::explain::Explanation;
use crate::terminal::watch::Watch;

/// The files that these arguments read, which no output may replace.
pub fn inputs(rules: &RuleArgs, clues: &ClueArgs) -> Vec<PathBuf> {
    let lists = rules.settings().unwrap_or_default();
    let files = [
        rules.rules.clone(),
        clues.file.clone(),
        lists.secrets.and_then(|own| own.file().map(Into::into)),
        lists.guess_list.and_then(|own| own.file().map(Into::into)),
        lists.weights.and_then(|own| own.file().map(Into::into)),
        lists.table.and_then(|own| own.file().map(Into::into)),
    ];
    files.into_iter().flatten().collect()
}

pub struct Position {
    game: Game,
    pub log: Log,
}

impl Position {
    pub fn load(rules: &RuleArgs, clues: &ClueArgs) -> Result<Self> {
        Self::in_game(rules.load()?, clues)
    }

    pub fn in_game(game: Game, clues: &ClueArgs) -> Result<Self> {
        Ok(Self { log: clues.load(&game)?, game })
    }

    pub fn rules(&self) -> &Rules {
        &self.game.rules
    }

    /// The encoding that was asked for.
    pub fn encoding(&self) -> Option<Encoding> {
        self.game.encoding
    }

    /// Reads the guess that `flag` gives, if it is given.
    pub fn guess(&self, flag: &'static str, text: Option<&str>) -> Result<Option<Code>> {
        text.map(|text| self.rules().guess(text)).transpose().context(flag)
    }

    /// Prepares the search, and takes the time spent so far off the question's limit. `None`
    /// when no secret fits the clues.
    pub fn solver(&self, resources: &Resources, question: &mut Question) -> Result<Option<Solver>> {
        let (rules, clues) = (self.rules(), &self.log.clues);
        let time = limit::time_left(question.time_limit);
        let solver = match Solver::prepare_within(rules, clues, resources, time, &Watch::start()?) {
            Err(Error::NoCandidates) => return Ok(None),
            prepared => prepared?,
        };
        question.time_limit = limit::time_left(question.time_limit);
        Ok(Some(solver))
    }

    /// Ends a command that found no secret to fit the clues, and says which could be wrong.
    pub fn contradiction(&self, json: bool) -> Result<Exit> {
        let explanation = Explanation::new(self.rules(), &self.log);
        let explanation = explanation.context("the solver and the plain scorer disagree")?;
        terminal::note(&explanation);
        if json {
            let mut result = explanation.json();
            result["error"] = Error::NoCandidates.to_string().into();
            result["count"] = 0.into();
            terminal::json(&result)?;
        }
        Ok(Exit::No)
    }

    /// The position as a report takes it.
    pub fn shown(&self) -> numball_report::Subject<'_> {
        numball_report::Subject::new(self.rules(), &self.log.clues, self.log.notation)
    }
}
