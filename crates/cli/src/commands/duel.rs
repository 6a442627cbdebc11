//! `numball duel`: who wins when two players guess each other's secret.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use numball_core::Ties;
use numball_report::DuelReport;

use crate::exit::Exit;
use crate::files::Destinations;
use crate::options::clues::ClueArgs;
use crate::options::position;
use crate::options::resources::{ResourceArgs, seconds};
use crate::options::rules::RuleArgs;
use crate::terminal;
use crate::terminal::watch::Watch;

const EXAMPLES: &str = "\
Each player follows one tree to the end: neither adapts to the other's progress.

Examples:
  numball duel
  numball duel --length 2 --ties split --out duel.json --out duel.html
  numball duel --rules bulls-and-cows --time-limit 60";

/// Find the first player's chance, when two players guess each other's secret in turn
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Who wins when both take as many guesses: first, second or split
    #[arg(long, value_name = "WHO", default_value_t = Ties::First)]
    ties: Ties,
    /// Save both mixes as .json for `verify`, a page as .html, or the chart as .svg; may repeat
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// Print the chance and the mixes as JSON
    #[arg(long)]
    json: bool,
    /// Stop after so many seconds, with both bounds on the chance
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    resources: ResourceArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (game, resources) = (self.rules.load()?, self.resources.resources());
        let inputs = position::inputs(&self.rules, &ClueArgs::default());
        let files = Destinations::check::<DuelReport>(&self.out, &inputs)?;

        let watch = Watch::start()?;

        let found = numball_solver::duel(&game.rules, self.ties, &resources, &watch)?;
        watch.finish();

        if found.is_rounded {
            terminal::warn("the bounds differ, since a mix had to be rounded to fit the search");
        }
        let report = DuelReport::new(&found, game.notation);
        files.write(&report).and(terminal::report(&report, self.json))?;
        Ok(watch.exit(Exit::Done))
    }
}
