//! A game and the clues so far.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use numball_core::{Clue, Code, Reply, Rules};
use numball_formats::input::{Game, Log, Settings};
use numball_formats::saved::Saved;
use numball_report::{Spelling, Subject, outside_secrets};
use numball_solver::{Error, Monitor, Opponent, Resources, Solver};
use pyo3::prelude::*;

use crate::error::{Failure, Result, ensure};
use crate::keywords::Keywords;
use crate::supervisor::supervise;

/// The most codes that are gone through, and the most that are put in a list.
const MAX_SCANNED: u128 = 10_000_000_000;
const MAX_LISTED: usize = 10_000_000;

#[pyclass(frozen, from_py_object, module = "numball._native")]
#[derive(Clone)]
pub struct Position {
    pub game: Arc<Game>,
    /// Only the preset and the notation, which say how clues are read.
    pub reading: Arc<Settings>,
    pub log: Log,
    /// Set in the positions that a strategy of the user's own is shown.
    solver: Option<Solver>,
}

impl Position {
    pub fn new(game: Game, settings: &Settings) -> Result<Self> {
        let mut reading = Settings::default();
        (reading.preset, reading.notation) = (settings.preset, settings.notation);
        let log = Log::read("", &game)?;
        Ok(Self { game: Arc::new(game), reading: Arc::new(reading), log, solver: None })
    }

    /// The position of a saved tree, whose clues are read as this one's are.
    pub fn of_saved(&self, saved: &Saved) -> Self {
        let mut game = Game::clone(&self.game);
        game.rules = saved.rules.clone();
        Self { game: Arc::new(game), ..self.with_clues(saved.clues.clone()) }
    }

    pub fn with_clues(&self, clues: Vec<Clue>) -> Self {
        let mut log = self.log.clone();
        (log.lines, log.clues) = ((1..=clues.len()).collect(), clues);
        Self { game: Arc::clone(&self.game), reading: Arc::clone(&self.reading), log, solver: None }
    }

    /// The position that a solver of this game has come to.
    pub fn at(&self, solver: &Solver) -> Self {
        Self { solver: Some(solver.clone()), ..self.with_clues(solver.clues().to_vec()) }
    }

    pub fn rules(&self) -> &Rules {
        &self.game.rules
    }

    pub fn subject(&self) -> Subject<'_> {
        Subject::new(self.rules(), &self.log.clues, self.log.notation)
    }

    pub fn solver(
        &self,
        resources: &Resources,
        time_limit: Option<Duration>,
        monitor: &dyn Monitor,
    ) -> Result<Solver> {
        let (rules, clues) = (self.rules(), &self.log.clues);
        let prepare = || Solver::prepare_within(rules, clues, resources, time_limit, monitor);
        self.solver.clone().map_or_else(prepare, Ok).map_err(|error| self.explain(error))
    }

    /// Adds, when no secret fits, that the real one may be outside the game's secrets.
    pub fn explain(&self, error: Error) -> Failure {
        let is_empty = matches!(error, Error::NoCandidates);
        let diagnosis = is_empty.then(|| self.rules().diagnose(&self.log.clues)).flatten();
        match diagnosis.and_then(|own| outside_secrets(self.rules(), &own)) {
            Some(outside) => anyhow::anyhow!("{error}. {outside}").into(),
            None => error.into(),
        }
    }

    /// The guesses that a keyword names.
    pub fn read_guesses(&self, keywords: &Keywords, key: &'static str) -> Result<Vec<Code>> {
        let texts = keywords.texts(key)?.unwrap_or_default();
        let guesses = texts.iter().map(|text| self.rules().guess(text));
        Ok(guesses.collect::<std::result::Result<_, _>>().context(key)?)
    }

    pub fn check_size(&self) -> Result<()> {
        let count = self.rules().secret_count();
        ensure!(
            count <= MAX_SCANNED,
            "this game has {count} secrets, and the limit here is {MAX_SCANNED}"
        );
        Ok(())
    }

    fn list(&self, codes: impl Iterator<Item = Code>) -> Result<Vec<String>> {
        let codes = Vec::from_iter(codes.take(MAX_LISTED + 1));
        self.rules().check_formula()?;
        ensure!(codes.len() <= MAX_LISTED, "there are more than {MAX_LISTED} codes to list");
        Ok(codes.iter().map(|code| self.rules().spell(code)).collect())
    }
}

#[pymethods]
impl Position {
    /// The position after a clue, and a warning if its word is in no list.
    fn after(&self, guess: &str, reply: &str) -> Result<(Self, Vec<String>)> {
        let guess = self.rules().played(guess)?;
        let warning = (!self.rules().is_guess(&guess)).then(|| {
            let word = self.rules().spell(&guess);
            format!("`{word}` is in neither list of codes, so it may be a typo; its clue is used")
        });
        let clue = Clue { guess, reply: Log::read_reply(reply, &guess, &self.game)? };
        let solver = self.solver.as_ref().and_then(|solver| solver.after(clue).ok());
        let position = Self { solver, ..self.with_clues([&self.log.clues[..], &[clue]].concat()) };
        Ok((position, Vec::from_iter(warning)))
    }

    /// The position after the clues of a log, and the log's warnings.
    fn after_log(&self, text: &str) -> Result<(Self, Vec<String>)> {
        let read = Log::read(text, &self.game)?;
        let mut position = self.with_clues([&self.log.clues[..], &read.clues].concat());
        position.log.notation = read.notation;
        Ok((position, read.warnings.iter().map(|own| Spelling::Keywords.explain(own)).collect()))
    }

    fn count(&self, keywords: Keywords) -> Result<u128> {
        let (own, lies) = (self.clone(), keywords.number("lies")?.unwrap_or(0));
        match &self.solver {
            Some(solver) if lies == 0 => return Ok(solver.candidates() as u128),
            _ if self.log.clues.is_empty() => return Ok(self.rules().secret_count()),
            _ => self.check_size()?,
        }
        supervise(&keywords, move |watch| {
            let steps = own.rules().steps_while(&own.log.clues, lies, |share| watch.done(share));
            own.rules().check_formula()?;
            Ok(steps.and_then(|steps| steps.last().copied()).ok_or(Error::Stopped)?)
        })
    }

    /// For clues that no secret fits: a warning if some other code does.
    fn outside(&self, keywords: Keywords) -> Result<Vec<String>> {
        let own = self.clone();
        supervise(&keywords, move |_| {
            let (rules, clues) = (own.rules(), &own.log.clues);
            let may_fit = rules.is_listed() || rules.guess_count() > rules.secret_count();
            let diagnosis = may_fit.then(|| rules.diagnose(clues)).flatten();
            let diagnosis = diagnosis.filter(|own| !own.fitting_guesses.is_empty());
            let outside = diagnosis.and_then(|own| outside_secrets(rules, &own));
            Ok(Vec::from_iter(outside.map(|text| format!("{}. {text}", Error::NoCandidates))))
        })
    }

    fn candidates(&self, keywords: Keywords) -> Result<Vec<String>> {
        let (own, lies) = (self.clone(), keywords.number("lies")?.unwrap_or(0));
        if let Some(solver) = self.solver.as_ref().filter(|_| lies == 0) {
            return self.list(solver.candidate_codes().into_iter());
        }
        self.check_size()?;
        supervise(&keywords, move |_| {
            own.list(own.rules().candidates_with_lies(&own.log.clues, lies))
        })
    }

    fn guesses(&self, keywords: Keywords) -> Result<Vec<String>> {
        let own = self.clone();
        self.check_size()?;
        supervise(&keywords, move |watch| {
            let guesses = own.rules().guesses().take_while(|_| !watch.should_stop());
            own.list(guesses.filter(|guess| own.rules().allows(guess, &own.log.clues)))
        })
    }

    fn score(&self, secret: &str, guess: &str) -> Result<String> {
        let rules = self.rules();
        Ok(rules.try_score(&rules.secret(secret)?, &rules.guess(guess)?)?.to_string())
    }

    /// Each reply that a guess can get, and how many candidates give it.
    fn split(&self, guess: &str, keywords: Keywords) -> Result<Vec<(String, u64)>> {
        let (rules, guess) = (self.rules(), self.rules().guess(guess)?);
        let solver = self.solver.as_ref().filter(|_| !rules.is_weighted());
        let spell = |(reply, size): (Reply, u64)| (reply.to_string(), size);
        if let Some(split) = solver.and_then(|solver| solver.split(&guess).ok()) {
            return Ok(split.parts.into_iter().map(spell).collect());
        }
        let own = self.clone();
        self.check_size()?;
        supervise(&keywords, move |_| {
            let parts =
                Opponent::new(own.rules(), &Resources::default()).replies(&own.log.clues, &guess);
            own.rules().check_formula()?;
            Ok(parts.into_iter().map(spell).collect())
        })
    }

    fn clues(&self) -> Vec<(String, String)> {
        let spell = |clue: &Clue| (self.rules().spell(&clue.guess), clue.reply.to_string());
        self.log.clues.iter().map(spell).collect()
    }

    fn describe(&self) -> String {
        self.subject().describe()
    }

    /// All that `restore_game` needs beside the clues: the rules as JSON, and some keywords.
    fn state(&self) -> Result<(String, [Option<String>; 3])> {
        let Settings { preset, notation, .. } = &*self.reading;
        let (preset, notation) =
            (preset.map(|own| own.to_string()), notation.map(|own| own.to_string()));
        let name = self.rules().name().map(String::from);
        Ok((serde_json::to_string(self.rules().spec())?, [preset, notation, name]))
    }
}
