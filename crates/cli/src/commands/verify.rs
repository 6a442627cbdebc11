//! `numball verify`: plays a saved tree against every secret.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use numball_core::duel::Duel;
use numball_core::equilibrium::Equilibrium;
use numball_core::{Fault, NEVER, Rules, WorkError};
use numball_formats::saved::{MixFile, ReadError, Saved};
use numball_report::{DuelReport, EquilibriumReport, TreeReport, VerifiedTree};
use serde_json::json;

use crate::exit::Exit;
use crate::files::Destinations;
use crate::options::clues::ClueArgs;
use crate::options::position::{self, Position};
use crate::options::rules::RuleArgs;
use crate::options::tree_file;
use crate::options::tree_out::TreeOutArgs;
use crate::terminal::{self, Style};

const EXAMPLES: &str = "\
A JSON file has its own rules and clues. For the other formats, give them here.

Examples:
  numball verify tree.json
  numball verify theirs.csv --rules mastermind
  numball verify knuth.txt --rules mastermind --out knuth.json";

/// Play a saved tree against every secret, and check what it claims
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// JSON, CSV, one path a line, Knuth's notation or Selby's format, or a saved equilibrium or duel; `-` is standard input
    tree: PathBuf,
    #[command(flatten)]
    out: TreeOutArgs,
    /// Print the figures, or the fault, as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    clues: ClueArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        self.rules.follow_tree(&self.tree);
        let given = Position::load(&self.rules, &self.clues)?;
        let inputs = [position::inputs(&self.rules, &self.clues), vec![self.tree.clone()]].concat();
        let files = Destinations::check::<TreeReport>(&self.out.paths, &inputs)?
            .for_excel(self.out.excel)?;

        let text = tree_file::text(&self.tree, given.encoding())?;
        let notation = given.log.notation;
        if let Some(read) =
            Equilibrium::read(&text, &()).map(|own| own.map(|own| own.0)).transpose()
        {
            let show = |found: &_, payoffs: &_| {
                terminal::report(&EquilibriumReport::verified(found, payoffs, notation), self.json)
            };
            return self.check_mixes(
                ("an", "equilibrium"),
                &given,
                read,
                |own| &own.rules,
                |own| own.verify(NEVER),
                show,
            );
        }
        if let Some(read) = Duel::read(&text, &()).map(|own| own.map(|own| own.0)).transpose() {
            let show = |duel: &_, replay: &_| {
                terminal::report(&DuelReport::verified(duel, replay, notation), self.json)
            };
            return self.check_mixes(
                ("a", "duel"),
                &given,
                read,
                |own| &own.rules,
                |own| own.verify(NEVER),
                show,
            );
        }
        let read = tree_file::parse(&self.tree, &text, given.rules(), &given.log.clues)?;
        files.check_lies(read.as_ref().map_or(0, |saved| saved.lies))?;
        let checked = read.map_err(WorkError::from).and_then(|saved| {
            self.warn_of_unused_flags(&given, &saved);
            VerifiedTree::new(saved, given.log.notation)
        });
        let verified = match checked {
            Ok(verified) => verified,
            Err(WorkError::Fault(fault)) => return self.reject("tree", &fault),
            Err(other) => return Err(other).with_context(|| self.tree.display().to_string()),
        };
        terminal::report(&verified, self.json)?;
        files.write(&verified.tree().with_dot_levels(self.out.dot_levels))?;
        Ok(Exit::Done)
    }

    /// Replays a file of mixes, which is `what` after the `article`, and prints what `show` makes of
    /// it.
    fn check_mixes<T, Found>(
        &self,
        (article, what): (&str, &str),
        given: &Position,
        read: Result<T, ReadError>,
        rules: fn(&T) -> &Rules,
        verify: fn(&T) -> Result<Found, WorkError>,
        show: impl Fn(&T, &Found) -> Result<()>,
    ) -> Result<Exit> {
        let read = tree_file::sort_errors(&self.tree, read)?;
        ensure!(
            self.out.paths.is_empty(),
            "--out converts a single tree, and this is {article} {what}"
        );
        ensure!(
            !self.clues.is_given(),
            "{article} {what} is for the whole game, and takes no clues"
        );
        let rules = read.as_ref().map_or(given.rules(), rules).clone();
        let checked = read.map_err(WorkError::from).and_then(|mixes| Ok((verify(&mixes)?, mixes)));
        let (found, mixes) = match checked {
            Ok(checked) => checked,
            Err(WorkError::Fault(fault)) => return self.reject(what, &fault),
            Err(other) => return Err(other).with_context(|| self.tree.display().to_string()),
        };
        self.warn_of_unused_rules(given, &rules);
        show(&mixes, &found)?;
        Ok(Exit::Done)
    }

    fn warn_of_unused_rules(&self, given: &Position, own: &Rules) {
        if self.rules.is_given() && own != given.rules() {
            terminal::warn(tree_file::OWN_RULES);
        }
    }

    fn warn_of_unused_flags(&self, given: &Position, saved: &Saved) {
        self.warn_of_unused_rules(given, &saved.rules);
        if self.clues.is_given() && saved.clues != given.log.clues {
            terminal::warn("the file has its own clues, which are used; those given differ");
        }
    }

    fn reject(&self, what: &str, fault: &Fault) -> Result<Exit> {
        let error = crate::remedy::explain(fault);
        if self.json {
            terminal::json(&json!({ "error": error, "secret": fault.secret }))?;
        } else {
            terminal::line(format_args!(
                "{} {error}",
                Style::Bad.paint(format!("The {what} is wrong:"))
            ))?;
        }
        Ok(Exit::No)
    }
}
