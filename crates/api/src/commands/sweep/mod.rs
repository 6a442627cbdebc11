//! `numball sweep`: one question over many games.

mod axes;
mod case;
mod own;
mod questions;
mod vary;

use std::path::PathBuf;

use numball_formats::input::Variant;
use numball_report::{Save, SweepReport};
use numball_solver::{Error, Strategy, SweepCell, SweepResults};
use serde_json::json;

use self::axes::AxisOptions;
use self::case::Case;
use self::questions::{Asked, MAX_CELLS};
use crate::error::{Place, Result};
use crate::files::record::{Figures, Record};
use crate::files::{Outputs, TableOptions, certificate};
use crate::options::{ResourceOptions, RuleOptions};
use crate::response::{Outcome, Response};
use crate::session::Session;

const EXAMPLES: &str = "\
--time-limit is for each cell and strategy. Ctrl-C keeps the cells that are done.

Examples:
  numball sweep --vary repeats=none,all --vary feedback=multiset,positional
  numball sweep baseball mastermind configs/numer0n.toml --out games.html
  numball sweep --vary 'reply=[strikes, balls],[strikes, balls, sum(secret)]'
  numball sweep --objective average --vary max-guesses=5,6,7 --certificates proofs --out t.tex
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
    /// Save a certificate for each proved cell in this folder, for `numball check`
    #[arg(long, value_name = "DIR")]
    certificates: Option<PathBuf>,
    #[command(flatten)]
    asked: Asked,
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
        let questions = self.asked.combinations(&self.axes.vary)?;
        let games = self.axes.variants(&self.rules, session)?;
        games.iter().flat_map(|own| &own.rules).try_for_each(|rules| session.admit(rules))?;
        let sweeps = questions.iter().map(|asked| self.sweep(asked, &games, session));
        let sweeps = sweeps.collect::<Result<Vec<_>>>()?;
        let count = games.len().saturating_mul(questions.len());
        require!(
            count <= MAX_CELLS,
            "the axes make {} cells, and the limit is {}",
            count,
            MAX_CELLS
        );
        let cases = Vec::from_iter(games.iter().flat_map(|game| {
            questions.iter().zip(&sweeps).map(move |(asked, sweep)| Case::new(game, asked, sweep))
        }));
        let outputs = self.out.claim(SweepReport::FORMATS, session)?;
        let certificates = self.claim_certificates(&cases, session)?;
        if games.is_empty() {
            session.warn(words!("no cell has a code; give more --symbols, or --repeats=all"));
        }

        session.host.begin("");
        let (mut results, mut written) =
            (SweepResults { cells: Vec::new(), not_begun: 0 }, Vec::new());
        for (game, (case, path)) in cases.iter().zip(&certificates).enumerate() {
            let (own, certificate) = case.run(path.as_deref(), session)?;
            let exact = own.cells.iter().position(|cell| cell.summary.proof.is_some());
            written.extend(exact.map(|place| results.cells.len() + place).zip(certificate));
            results.cells.extend(own.cells.into_iter().map(|cell| SweepCell { game, ..cell }));
            results.not_begun += own.not_begun;
        }
        let variants = Vec::from_iter(cases.into_iter().map(|case| case.variant));
        let mut response = self.deliver(&variants, &results, &outputs, session)?;
        for (row, certificate) in written {
            match certificate {
                Ok(described) => response.json[row]["certificate"] = described,
                Err(failure) => response.failures.push(failure),
            }
        }
        Ok(response)
    }

    /// Saves the table, and makes the response.
    fn deliver(
        &self,
        variants: &[Variant],
        results: &SweepResults,
        outputs: &Outputs,
        session: &Session,
    ) -> Result<Response> {
        let mut refusals =
            Vec::from_iter(results.cells.iter().filter_map(|own| refusal(own, variants, session)));
        let is_refused = !variants.is_empty() && refusals.len() == results.cells.len();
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
        let report = self.record(variants, results).on(layout(variants, results));
        Ok(outputs.deliver(&report, session)?.ending(match is_refused {
            true if results.cells.iter().any(is_late) => Outcome::NoAnswer,
            true => Outcome::Refused,
            false => Outcome::Done,
        }))
    }

    /// The file for each case's certificate, if they are wanted.
    fn claim_certificates(
        &self,
        cases: &[Case],
        session: &Session,
    ) -> Result<Vec<Option<PathBuf>>> {
        let Some(folder) = &self.certificates else { return Ok(vec![None; cases.len()]) };
        require!(
            self.strategy.contains(&Strategy::Optimal),
            "--certificates is for --strategy=optimal; a heuristic proves no bound"
        );
        session
            .files()
            .create_folder(folder)
            .within(words!("--certificates {}", folder.display()))?;
        let paths = Vec::from_iter(cases.iter().map(|case| case.certificate(folder)));
        for path in paths.iter().flatten() {
            certificate::claim("--certificates", path, session)?;
        }
        Ok(paths)
    }

    /// The games stand in the record as data, in place of the axes that made them.
    fn record(&self, variants: &[Variant], results: &SweepResults) -> Record {
        let Asked { aim, first, lies, .. } = &self.asked;
        let axes = self.axes.vary.iter();
        let vary = axes
            .filter_map(|own| Some(format!("{}={}", own.key_of_question()?, own.values.join(","))));
        let mut record = Record::new(json!({
            "do": "sweep",
            "strategy": Vec::from_iter(self.strategy.iter().map(|own| own.name())),
            "objective": aim.objective,
            "max-guesses": aim.max_guesses,
            "first": first,
            "lies": lies,
            "vary": Vec::from_iter(vary),
        }));
        for cell in &results.cells {
            match variants[cell.game].rules.as_ref().ok().filter(|_| cell.refusal.is_none()) {
                Some(rules) => record.add(rules, &[], Figures::Tree(cell.summary.clone().into())),
                None => record.results.push(None),
            }
        }
        record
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
