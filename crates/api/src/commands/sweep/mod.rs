//! `numball sweep`: one question over many games.

mod axes;
mod own;
mod vary;

use numball_core::{Preset, Rules};
use numball_formats::input::{Game, Variant};
use numball_report::{Save, SweepReport};
use numball_solver::{Error, Strategy, Sweep, SweepCell, SweepResults};

use self::axes::AxisOptions;
use crate::error::Result;
use crate::files::TableOptions;
use crate::options::{AimOptions, ResourceOptions, RuleOptions};
use crate::position::Position;
use crate::response::{Outcome, Response};
use crate::session::Session;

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
    axes: AxisOptions,
    /// optimal, minimax, entropy, expected-size, most-parts or first; several with commas, or the
    /// flag repeated [default: optimal]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    strategy: Vec<Strategy>,
    #[command(flatten)]
    out: TableOptions,
    #[command(flatten)]
    aim: AimOptions,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl Args {
    pub fn run(mut self, session: &Session) -> Result<Response> {
        if self.strategy.is_empty() && session.attached.strategies.is_empty() {
            self.strategy.push(Strategy::Optimal);
        }
        let variants = self.axes.variants(&self.rules, session)?;
        let games = Vec::from_iter(variants.iter().map(|own| own.rules.as_ref().ok()));
        let first =
            games.iter().flatten().next().map_or(Preset::Baseball.into(), |&own| own.clone());
        let sweep = self.sweep(first, session)?;
        let outputs = self.out.claim(SweepReport::FORMATS, session)?;
        if games.is_empty() {
            session.warn(words!("no cell has a code; give more --symbols, or --repeats=all"));
        }

        session.host.begin("");
        let mut begin = |game: usize, strategy| {
            session.host.begin(&format!("{} {strategy}", variants[game].name));
        };
        let mut results = match self.strategy.is_empty() {
            true => SweepResults { cells: Vec::new(), not_begun: 0 },
            false => sweep.run(&games, session, &mut begin)?,
        };
        own::add_cells(&mut results, &games, &sweep, session)?;
        let mut refusals =
            Vec::from_iter(results.cells.iter().filter_map(|own| refusal(own, &variants, session)));
        let is_refused = !games.is_empty() && refusals.len() == results.cells.len();
        let (is_grid, as_json) = (self.axes.is_grid(session), session.common.json);
        // The text of variants side by side gives these reasons itself.
        if is_grid || as_json || is_refused {
            refusals.dedup();
            refusals.iter().for_each(|text| session.host.warning(text));
        }
        if as_json && results.not_begun > 0 {
            session.note(words!("interrupted: {} of the cells were not begun", results.not_begun));
        }
        let layout = if is_grid { SweepReport::grid } else { SweepReport::new };
        let is_late = |own: &SweepCell| matches!(own.refusal.as_deref(), Some(Error::Stopped));
        Ok(outputs.deliver(&layout(&variants, &results), session)?.ending(match is_refused {
            true if results.cells.iter().any(is_late) => Outcome::NoAnswer,
            true => Outcome::Refused,
            false => Outcome::Done,
        }))
    }

    /// `rules` serve to read the tree that `--rival` may name.
    fn sweep(&self, rules: Rules, session: &Session) -> Result<Sweep> {
        // --objective is accepted as long as one of the strategies has a use for it.
        let has_optimal = self.strategy.contains(&Strategy::Optimal);
        let lead = self.strategy.first().filter(|_| !has_optimal).copied().unwrap_or_default();
        require!(
            !self.strategy.is_empty() || self.aim.objective.is_none(),
            "--objective does not go with a strategy that is a function"
        );
        let mut game = Game::new(rules, None);
        game.encoding = self.rules.encoding(session);
        Ok(Sweep {
            question: self.aim.load(lead, &Position::new(game), session)?,
            has_random_rival: self.aim.has_random_rival(),
            strategies: self.strategy.clone(),
            resources: self.resources.resources(session.host),
            time_for_each: session.common.time_limit,
        })
    }
}

/// Why a cell has no result, if it has none.
fn refusal(cell: &SweepCell, variants: &[Variant], session: &Session) -> Option<String> {
    let Variant { name, rules, .. } = &variants[cell.game];
    let cause = match rules {
        Ok(_) => session.explain(cell.refusal.as_deref()?),
        Err(cause) => session.explain(cause),
    };
    Some(format!("{name}: {cause}"))
}
