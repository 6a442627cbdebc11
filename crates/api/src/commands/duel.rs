//! `numball duel`: who wins when two players guess each other's secret.

use std::path::PathBuf;

use numball_core::Ties;
use numball_report::{DuelReport, Save};

use crate::error::Result;
use crate::files::Outputs;
use crate::files::record::Record;
use crate::options::{ResourceOptions, RuleOptions};
use crate::response::Response;
use crate::session::Session;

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
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        let (position, resources) =
            (self.rules.open(session)?, self.resources.resources(session.host));
        require!(position.clues().is_empty(), "a duel is for the whole game, and takes no clues");
        let outputs = Outputs::claim(&self.out, DuelReport::FORMATS, false, session)?;

        session.host.begin("");
        let game = position.game();
        let found = numball_solver::duel(&game.rules, self.ties, &resources, session)?;
        if found.is_rounded {
            session
                .warn(words!("the bounds differ, since a mix had to be rounded to fit the search"));
        }
        let report = DuelReport::new(&found, game.notation).stating(game.stated_notation);
        outputs.deliver_mixes(&Record::of_duel(&found.duel).on(report), session)
    }
}
