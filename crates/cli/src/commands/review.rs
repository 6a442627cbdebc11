//! `numball review`: what each guess of a game cost.

use std::time::Duration;

use anyhow::Result;
use numball_core::Rules;
use numball_formats::input::Log;
use numball_report::ReviewReport;
use numball_solver::{Error, Move, Review};

use crate::exit::Exit;
use crate::options::clues::ClueArgs;
use crate::options::position::Position;
use crate::options::resources::{ResourceArgs, seconds};
use crate::options::rules::RuleArgs;
use crate::options::size::{MAX_SCANNED, check_size};
use crate::terminal::watch::Watch;
use crate::{limit, terminal};

const EXAMPLES: &str = "\
A guess's loss is how many more guesses it takes on average than the best one. It is exact if
the position is small enough. Otherwise it is an estimate, marked with ~.

Examples:
  numball review --clue '123 1 1' --clue '356 1 0' --clue '327 2 0'
  numball review game.txt --rules bulls-and-cows --exact";

/// Compare each guess of a game with the one that needs the fewest guesses on average
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Prove every loss, however long that takes
    #[arg(long)]
    exact: bool,
    /// Print the moves as JSON
    #[arg(long)]
    json: bool,
    /// Stop after this long, with the moves judged so far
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
        let (rules, log) = (position.rules(), &position.log);
        check_size(rules.secret_count(), "secrets", MAX_SCANNED)?;
        let mut review = Review::default();
        (review.always_exact, review.resources) = (self.exact, self.resources.resources());

        let watch = Watch::start()?;
        // The review stops by itself, and any move that it has judged is a result.
        limit::keep_result();
        let moves = match review.moves(rules, &log.clues, &watch) {
            Err(Error::NoCandidates) => return position.contradiction(self.json),
            moves => moves?,
        };
        watch.finish();

        let left = log.clues.len() - moves.len();
        if moves.is_empty() && left > 0 {
            return Err(Error::Stopped.into());
        }
        print(rules, log, &moves, self.json)?;
        if left > 0 {
            terminal::note(format_args!("stopped: the last {left} of the moves were not judged"));
        }
        if !self.clues.is_given() {
            terminal::note("Give the game as a FILE, as `-` for standard input, or with --clue.");
        }
        Ok(watch.exit(Exit::Done))
    }
}

pub fn print(rules: &Rules, log: &Log, moves: &[Move], as_json: bool) -> Result<()> {
    terminal::report(&ReviewReport::new(rules, log, moves), as_json)?;
    if !as_json && moves.iter().any(|own| !own.is_exact) {
        terminal::line("`review --exact` proves every loss, which may take long.")?;
    }
    Ok(())
}
