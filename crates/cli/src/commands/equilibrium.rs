//! `numball equilibrium`: both players' best mixed strategies.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use numball_core::Status;
use numball_report::{EquilibriumReport, Report};
use numball_solver::{Monitor, Resources};

use crate::exit::Exit;
use crate::files::Destinations;
use crate::options::clues::ClueArgs;
use crate::options::position;
use crate::options::resources::{ResourceArgs, seconds};
use crate::options::rules::RuleArgs;
use crate::terminal;
use crate::terminal::watch::Watch;

const EXAMPLES: &str = "\
Examples:
  numball equilibrium
  numball equilibrium --rules mastermind --out mix.json
  numball equilibrium --rules super-mastermind --time-limit 60";

/// Find how both players should randomise, when the setter wants a long game
#[derive(clap::Parser)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Save both mixes as .json for `verify`, a page as .html, or the chart as .svg; may repeat
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// Print the value and the mixes as JSON
    #[arg(long)]
    json: bool,
    /// Stop after so many seconds, with both bounds on the value
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    resources: ResourceArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let game = self.rules.load()?;
        let inputs = position::inputs(&self.rules, &ClueArgs::default());
        let files = Destinations::check::<EquilibriumReport>(&self.out, &inputs)?;

        let watch = Watch::start()?;
        let resources = self.resources.resources();
        let (found, payoffs) = numball_solver::equilibrium(&game.rules, &resources, &watch)?;
        watch.finish();

        if found.status() == Status::Bounded && self.time_limit.is_none() && !watch.should_stop() {
            terminal::warn("the bounds differ, since the setter's weights had to be rounded");
        }
        let report = EquilibriumReport::new(&found, &payoffs, game.notation);
        files.write(&report).and(terminal::report(&report, self.json))?;
        Ok(watch.exit(Exit::Done))
    }

    /// What `--json` would print.
    pub fn summary(&self, resources: &Resources, watch: &Watch) -> Result<serde_json::Value> {
        let game = self.rules.load()?;
        let (found, payoffs) = numball_solver::equilibrium(&game.rules, resources, watch)?;
        Ok(EquilibriumReport::new(&found, &payoffs, game.notation).json())
    }
}
