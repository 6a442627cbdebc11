//! `numball static`: guesses that are all chosen before any reply is seen.

use std::time::Duration;

use anyhow::{Context, Result};
use numball_report::{Report, StaticReport};
use numball_solver::{Question, Resources, Solver, StaticSet};

use crate::exit::Exit;
use crate::options::clues::ClueArgs;
use crate::options::position::Position;
use crate::options::resources::{ResourceArgs, seconds};
use crate::options::rules::RuleArgs;
use crate::terminal;
use crate::terminal::watch::Watch;

const EXAMPLES: &str = "\
Examples:
  numball static
  numball static --rules mastermind --size 3
  numball static --guess 123 --guess 456
  numball static --rules super-mastermind --time-limit 60";

/// Find the fewest guesses, all chosen in advance, whose replies tell every secret apart
#[derive(clap::Parser)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Find instead the K guesses that sort the secrets into the most classes
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    size: Option<u32>,
    /// Search for nothing, and score these guesses; may repeat
    #[arg(long, value_name = "CODE", conflicts_with = "size")]
    guess: Vec<String>,
    /// Print the guesses and their figures as JSON
    #[arg(long)]
    json: bool,
    /// Stop after so many seconds, with the best set so far and a bound
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    clues: ClueArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    resources: ResourceArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let position = Position::load(&self.rules, &self.clues)?;
        let mut question = Question::default();

        let Some(solver) = position.solver(&self.resources.resources(), &mut question)? else {
            return position.contradiction(self.json);
        };
        let watch = Watch::start()?;
        let set = self.answer(&solver, &watch)?;
        watch.finish();

        terminal::report(&StaticReport::new(position.shown(), &set), self.json)?;
        Ok(watch.exit(Exit::Done))
    }

    /// What `--json` would print.
    pub fn summary(&self, resources: &Resources, watch: &Watch) -> Result<serde_json::Value> {
        let position = Position::load(&self.rules, &self.clues)?;
        let solver = Solver::prepare(position.rules(), &position.log.clues, resources, watch)?;
        let set = self.answer(&solver, watch)?;
        Ok(StaticReport::new(position.shown(), &set).json())
    }

    fn answer(&self, solver: &Solver, watch: &Watch) -> Result<StaticSet> {
        let guesses = self.guess.iter().map(|text| solver.rules().guess(text));
        let guesses = guesses.collect::<Result<Vec<_>, _>>().context("--guess")?;
        Ok(match self.size {
            Some(size) => solver.static_of_size(size as usize, watch)?,
            None if guesses.is_empty() => solver.static_fewest(watch)?,
            None => solver.static_score(&guesses, watch)?,
        })
    }
}
