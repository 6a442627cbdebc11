//! `numball sweep`: one question over many games.

mod axes;
mod vary;

use std::path::PathBuf;

use anyhow::Result;
use numball_core::{Preset, Rules};
use numball_formats::input::Variant;
use numball_report::SweepReport;
use numball_solver::{Error, Strategy, Sweep, SweepCell};

use self::axes::AxisArgs;
use crate::exit::Exit;
use crate::files::Destinations;
use crate::options::question::AimArgs;
use crate::options::resources::ResourceArgs;
use crate::options::rules::RuleArgs;
use crate::terminal::watch::Watch;
use crate::{remedy, terminal};

const EXAMPLES: &str = "\
--time-limit is for each cell and strategy. Ctrl-C keeps the cells that are done.

Examples:
  numball sweep --vary repeats=none,all --vary feedback=multiset,positional
  numball sweep baseball mastermind configs/numer0n.toml --out games.html
  numball sweep --vary 'reply=[strikes, balls],[strikes, balls, sum(secret)]'
  numball sweep --lengths 2..3 --symbols 4..9
  numball sweep --lengths 2..4 --symbols 2..6 --repeats all --objective average --out grid.csv
  numball sweep --lengths 4..5 --symbols 6..10 --strategy optimal,entropy --time-limit 5";

/// Solve many games side by side: variants of the rules, or a grid of lengths and alphabets
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    axes: AxisArgs,
    /// optimal, minimax, entropy, expected-size, most-parts or first; several with commas, or the
    /// flag repeated
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "optimal")]
    strategy: Vec<Strategy>,
    /// Save the table as .md or .csv, a page as .html, or the charts as .svg; may repeat
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// Write .csv files for Excel, so that it keeps leading zeros and any language
    #[arg(long, requires = "out")]
    excel: bool,
    /// Print a list of summaries as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    aim: AimArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    resources: ResourceArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let games = self.axes.variants(&self.rules)?;
        let first = games.iter().find_map(|own| own.rules.as_ref().ok());
        let sweep = self.sweep(first.unwrap_or(&Preset::Baseball.into()))?;
        let inputs = self.rules.rules.iter().cloned().chain(self.aim.input());
        let inputs = Vec::from_iter(inputs.chain(games.iter().flat_map(files_read)));
        let files =
            Destinations::check::<SweepReport>(&self.out, &inputs)?.for_excel(self.excel)?;
        if games.is_empty() {
            terminal::warn("no cell has a code; give more --symbols, or --repeats all");
        }

        let watch = Watch::start()?;
        let results = sweep.run(&games, &watch, |game, strategy| {
            watch.next_piece(&format!("{} {strategy}", game.name));
        })?;
        watch.finish();

        let is_refused = !games.is_empty() && results.cells.iter().all(|own| own.error().is_some());
        // The text of variants side by side gives these reasons itself.
        if self.axes.is_grid() || self.json || is_refused {
            warn_of_refusals(&results.cells);
        }
        let layout = if self.axes.is_grid() { SweepReport::grid } else { SweepReport::new };
        let report = layout(&results);
        files.write(&report).and(terminal::report(&report, self.json))?;
        if self.json && results.not_begun > 0 {
            let left = results.not_begun;
            terminal::note(format_args!("interrupted: {left} of the cells were not begun"));
        }
        let is_late = |own: &SweepCell| matches!(own.refusal.as_deref(), Some(Error::Stopped));
        Ok(watch.exit(match is_refused {
            true if results.cells.iter().any(is_late) => Exit::NoAnswer,
            true => Exit::Refused,
            false => Exit::Done,
        }))
    }

    /// `rules` serve to read the tree that `--rival` may name.
    fn sweep(&self, rules: &Rules) -> Result<Sweep> {
        // --objective is accepted as long as one of the strategies has a use for it.
        let has_optimal = self.strategy.contains(&Strategy::Optimal);
        let lead = if has_optimal { Strategy::Optimal } else { self.strategy[0] };
        let mut sweep = Sweep::default();
        sweep.question = self.aim.load(lead, rules, &[], self.rules.encoding)?;
        sweep.has_random_rival = self.aim.has_random_rival();
        sweep.strategies.clone_from(&self.strategy);
        sweep.resources = self.resources.resources();
        Ok(sweep)
    }
}

/// The files that state a game, which no output may replace.
fn files_read(variant: &Variant) -> impl Iterator<Item = PathBuf> {
    let (own, mut varied) = (variant.settings.clone(), variant.varied.iter());
    let rule_file = varied.find(|(key, _)| key == "rules").map(|(_, path)| path.into());
    Vec::from_iter(own.files().map(std::path::PathBuf::from)).into_iter().chain(rule_file)
}

/// Warns once for each game that has no result.
fn warn_of_refusals(cells: &[SweepCell]) {
    let warning = |cell: &SweepCell| {
        let cause = remedy::explain(cell.error()?);
        Some(format!("{}: {cause}", cell.variant.name))
    };
    let mut warnings = Vec::from_iter(cells.iter().filter_map(warning));
    warnings.dedup();
    warnings.into_iter().for_each(terminal::warn);
}
