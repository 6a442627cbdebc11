//! One question of a sweep on one of its games.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use numball_core::{Status, Summary};
use numball_formats::input::Variant;
use numball_solver::{Error as SolverError, Solution, Solver, Sweep, SweepCell, SweepResults};
use serde_json::{Value, json};

use super::questions::Asked;
use crate::error::Result;
use crate::files::certificate;
use crate::files::record::Checksum;
use crate::session::Session;

/// The most letters of a case's name in the name of its certificate.
const NAME_LENGTH: usize = 50;

pub struct Case<'a> {
    /// The game, under a name that also tells the question.
    pub variant: Variant,
    asked: &'a Asked,
    /// The question, apart from its opening, which each game reads in its own way.
    sweep: &'a Sweep,
}

impl<'a> Case<'a> {
    pub fn new(game: &Variant, asked: &'a Asked, sweep: &'a Sweep) -> Self {
        let mut variant = game.clone();
        let stated = asked.varied.iter().filter(|own| !own.1.is_empty());
        let words = Vec::from_iter(stated.map(|(key, value)| format!("{key}={value}"))).join(", ");
        match variant.name.as_str() {
            _ if words.is_empty() => {}
            "unchanged" => variant.name = words,
            _ => variant.name += &format!(", {words}"),
        }
        variant.varied.extend_from_slice(&asked.varied);
        if asked.lies.is_some() {
            variant.rules = variant.rules.map(|own| own.identifying());
        }
        Self { variant, asked, sweep }
    }

    /// Where its certificate goes. The checksum keeps those of other games and questions apart.
    pub fn certificate(&self, folder: &Path) -> Option<PathBuf> {
        let (rules, question) = (self.variant.rules.as_ref().ok()?, &self.sweep.question);
        let aim = (question.objective, question.max_guesses, &question.rival, question.ties);
        let all = json!([rules.spec(), aim, self.asked.first]).to_string();
        let words = self.variant.name.split(|own: char| !own.is_alphanumeric());
        let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
        let name = String::from_iter(name.chars().take(NAME_LENGTH));
        let sum = Checksum::default().with(all.as_bytes());
        Some(folder.join(format!("{name}_{sum}.cert").trim_start_matches('_')))
    }

    /// A cell for each strategy, and what became of the certificate, if one was wanted and due.
    pub fn run(
        &self,
        certificate: Option<&Path>,
        session: &Session,
    ) -> Result<(SweepResults, Option<Result<Value>>)> {
        let (rules, mut sweep) = (self.variant.rules.as_ref().ok(), self.sweep.clone());
        let opening = rules.map(|rules| self.asked.first.iter().map(|own| rules.guess(own).ok()));
        sweep.question.opening = match opening.map(Iterator::collect) {
            Some(None) => return Ok((self.with_no_such_guess(session), None)),
            opening => opening.flatten().unwrap_or_default(),
        };
        let mut begin =
            |_, strategy| session.host.begin(&format!("{} {strategy}", self.variant.name));
        let mut written = None;
        let mut certify = |solver: &Solver, solution: &Solution| {
            if matches!(solution.summary.status, Status::Optimal | Status::Infeasible) {
                written =
                    certificate.map(|path| certificate::write(path, solver, solution, session));
            }
        };
        let mut results = match sweep.strategies.is_empty() {
            true => SweepResults { cells: Vec::new(), not_begun: 0 },
            false => sweep.run_showing(&[rules], session, &mut begin, &mut certify)?,
        };
        super::own::add_cells(&mut results, rules, &sweep, session)?;
        Ok((results, written))
    }

    fn with_no_such_guess(&self, session: &Session) -> SweepResults {
        let built_in = self.sweep.strategies.iter().map(|own| -> &str { own.name() });
        let names = built_in.chain(session.attached.strategies.iter().map(|own| own.name.as_str()));
        let cells = names.map(|name| SweepCell {
            game: 0,
            summary: Summary::without_tree(0, name, Status::Unknown),
            time: Duration::ZERO,
            refusal: Some(Arc::new(SolverError::UnknownGuess)),
        });
        SweepResults { cells: cells.collect(), not_begun: 0 }
    }
}
