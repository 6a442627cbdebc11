//! `numball compare`: every strategy on one game, side by side.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use numball_core::Fault;
use numball_report::ComparisonReport;
use numball_solver::{Compare, Incomparable, Player, Question};

use crate::exit::Exit;
use crate::files::Destinations;
use crate::options::clues::ClueArgs;
use crate::options::position::{self, Position};
use crate::options::resources::{self, ResourceArgs};
use crate::options::rules::RuleArgs;
use crate::options::tree_file;
use crate::terminal::watch::Watch;
use crate::{limit, terminal};

const EXAMPLES: &str = "\
Examples:
  numball compare
  numball compare knuth.json --rules mastermind --out table.md
  numball compare --rules super-mastermind --time-limit 30";

/// Compare the heuristics, the optimal trees, a random player and any saved trees
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Saved trees of the same game, in any format that `verify` reads
    #[arg(value_name = "TREE")]
    trees: Vec<PathBuf>,
    /// Save the table as .md or .csv, a page as .html, or the charts as .svg; may repeat
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// Write .csv files for Excel, so that it keeps leading zeros and any language
    #[arg(long, requires = "out")]
    excel: bool,
    /// Print a list of summaries as JSON
    #[arg(long)]
    json: bool,
    /// Stop after about this long in all, with the best trees found so far
    #[arg(long, value_name = "SECONDS", value_parser = resources::seconds)]
    time_limit: Option<Duration>,
    /// The seed of the random player, if the game is too large for exact figures
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Start after this guess and reply, such as "123 1 1"; may repeat
    #[arg(long, value_name = "CLUE")]
    clue: Vec<String>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    resources: ResourceArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let clues = ClueArgs::from_flags(self.clue.clone());
        let position = Position::load(&self.rules, &clues)?;
        let inputs = [position::inputs(&self.rules, &clues), self.trees.clone()].concat();
        let files =
            Destinations::check::<ComparisonReport>(&self.out, &inputs)?.for_excel(self.excel)?;
        let mut saved = Vec::new();
        for path in &self.trees {
            match saved_player(path, &position)? {
                Ok(player) => saved.push(player),
                Err(fault) => return self.reject(path, &fault),
            }
        }

        let Some(solver) =
            position.solver(&self.resources.resources(), &mut Question::default())?
        else {
            return position.contradiction(self.json);
        };
        if self.time_limit.is_none() && !solver.is_quick() {
            terminal::note(
                "The proofs may take long: --time-limit or Ctrl-C gives the best so far.",
            );
        }
        let (watch, mut compare) = (Watch::start()?, Compare::default());
        compare.seed = self.seed;
        compare.time_limit = limit::time_left(self.time_limit);
        let mut comparison = compare.run(&solver, &watch, |name| watch.next_piece(name))?;
        watch.finish();
        comparison.players.extend(saved);

        let report = ComparisonReport::new(position.shown(), &comparison);
        files.write(&report).and(terminal::report(&report, self.json))?;
        Ok(watch.exit(Exit::Done))
    }

    fn reject(&self, path: &Path, fault: &Fault) -> Result<Exit> {
        let cause = crate::remedy::explain(fault);
        let error = format!("{}: the tree is wrong: {cause}", path.display());
        terminal::error(&error);
        if self.json {
            terminal::json(&serde_json::json!({ "error": error, "secret": fault.secret }))?;
        }
        Ok(Exit::No)
    }
}

/// Replays a saved tree. The outer error is bad input, and the inner one a wrong tree.
fn saved_player(path: &Path, position: &Position) -> Result<Result<Player, Fault>> {
    let (rules, log) = (position.rules(), &position.log);
    let name = path.display().to_string();
    let saved = match tree_file::read(path, rules, &log.clues, position.encoding())
        .context("cannot compare a tree")?
    {
        Ok(saved) => saved,
        Err(fault) => return Ok(Err(fault)),
    };
    let player = Player::saved(&name, &saved, rules, &log.clues);
    // A replay that met a failing formula says nothing about the tree.
    match player {
        Ok(player) => Ok(Ok(player)),
        Err(Incomparable::Wrong(numball_core::WorkError::Fault(fault))) => Ok(Err(fault)),
        Err(_) => bail!(
            "{name} was saved under other rules or clues; give `compare` the same ones, with the \
             same lists and weights\nThe file has\n{}\nand this command has\n{}",
            numball_report::Subject::new(&saved.rules, &saved.clues, log.notation).describe(),
            position.shown().describe()
        ),
    }
}
