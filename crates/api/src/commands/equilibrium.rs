//! `numball equilibrium`: both players' best mixed strategies.

use std::path::PathBuf;

use numball_core::Status;
use numball_report::{EquilibriumReport, Save};
use numball_solver::Monitor;

use crate::error::Result;
use crate::files::Outputs;
use crate::files::record::Record;
use crate::options::{ResourceOptions, RuleOptions};
use crate::response::Response;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  numball equilibrium
  numball equilibrium --rules mastermind --out mix.json
  numball equilibrium --rules super-mastermind --time-limit 60";

/// Find how both players should randomise, when the setter wants a long game
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Save both mixes as .json for `verify`, a page as .html, or the chart as .svg; may repeat
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        let (position, resources) =
            (self.rules.open(session)?, self.resources.resources(session.host));
        let whole = "an equilibrium is for the whole game, and takes no clues";
        require!(position.clues().is_empty(), whole);
        let outputs = Outputs::claim(&self.out, EquilibriumReport::FORMATS, false, session)?;

        session.host.begin("");
        let game = position.game();
        let (found, payoffs) = numball_solver::equilibrium(&game.rules, &resources, session)?;
        if found.status() == Status::Bounded
            && session.deadline().is_none()
            && !session.should_stop()
        {
            session.warn(words!("the bounds differ, since the setter's weights had to be rounded"));
        }
        let report = EquilibriumReport::new(&found, &payoffs, game.notation);
        let report = report.stating(game.stated_notation);
        outputs.deliver_mixes(&Record::of_equilibrium(&found).on(report), session)
    }
}
