//! `numball reproduce`: works out known results again, and sets them beside what is expected.

mod evidence;
mod exercises;
mod published;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use numball_report::Table;
use numball_solver::Monitor;
use serde::Serialize;

use self::evidence::Evidence;
use crate::exit::Exit;
use crate::files::Destinations;
use crate::options::resources::ResourceArgs;
use crate::terminal::watch::Watch;
use crate::terminal::{self, Style, paint};

const EXAMPLES: &str = "\
Examples:
  numball reproduce
  numball reproduce --only Knuth
  numball reproduce --only Goddard --certify
  numball reproduce --all --out results.md";

/// Recompute the known results, and compare them with the published figures
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Add the slow results
    #[arg(long)]
    all: bool,
    /// Only the results whose name or source contains this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Also make a certificate for each optimum, and check it
    #[arg(long)]
    certify: bool,
    /// Save the table as .md or .csv; may repeat
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// Write .csv files for Excel, so that it keeps leading zeros and any language
    #[arg(long, requires = "out")]
    excel: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: ResourceArgs,
}

/// A known result, and what numball makes of it.
#[derive(Serialize)]
struct Check {
    name: String,
    expected: String,
    found: String,
    ok: bool,
    source: String,
    /// Only with `--certify`.
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<Evidence>,
}

impl Check {
    fn new(name: &str, source: &str, expected: &str, found: String) -> Self {
        let ok = found == expected;
        Self {
            name: name.into(),
            expected: expected.into(),
            found,
            ok,
            source: source.into(),
            certificate: None,
        }
    }
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let files = Destinations::check::<Table>(&self.out, &[])?.for_excel(self.excel)?;
        let watch = Watch::start()?;
        let checks = self.checks(&watch)?;
        watch.finish();

        let table = table(&checks, self.certify);
        for Check { name, certificate, .. } in &checks {
            if let Some(error) = certificate.as_ref().and_then(Evidence::error) {
                terminal::error(format_args!("{name}: the optimum is not confirmed: {error}"));
            }
        }
        let differing = checks.iter().filter(|check| !check.ok).count();
        if self.json {
            terminal::json(&checks)?;
        } else {
            let style = if differing == 0 { Style::Good } else { Style::Bad };
            let tally = format!("{} of {} results agree.", checks.len() - differing, checks.len());
            terminal::line(format_args!("{}\n\n{}", table.text(&paint), style.paint(tally)))?;
        }
        if watch.should_stop() {
            terminal::note(
                "interrupted: the other results were not checked, and no file is written",
            );
            return Ok(Exit::Interrupted);
        }
        files.write(&table)?;
        Ok(if differing == 0 { Exit::Done } else { Exit::No })
    }

    fn checks(&self, watch: &Watch) -> Result<Vec<Check>> {
        let mut checks = exercises::checks()?;
        checks.retain(|check| self.wants(&check.name, &check.source));
        let mut known = published::results(self.all)?;
        known.retain(|known| self.wants(&known.arguments, &known.source));
        ensure!(checks.len() + known.len() > 0, "--only matches no result; --all adds slow ones");
        for (number, result) in (1..).zip(&known) {
            watch.next_piece(&format!("{number}/{}", known.len()));
            let check = result.check(self.certify, &self.resources.resources(), watch)?;
            if watch.should_stop() {
                break;
            }
            checks.push(check);
        }
        for check in checks.iter_mut().filter(|_| self.certify) {
            check.certificate.get_or_insert(Evidence::None);
        }
        Ok(checks)
    }

    fn wants(&self, name: &str, source: &str) -> bool {
        let wanted = self.only.as_deref().unwrap_or_default().to_lowercase();
        [name, source].iter().any(|text| text.to_lowercase().contains(&wanted))
    }
}

fn table(checks: &[Check], certified: bool) -> Table {
    let evidence = Evidence::COLUMNS.into_iter().filter(|_| certified);
    let columns = ["ok", "expected", "found"].into_iter().chain(evidence);
    let mut table = Table::new(columns.chain(["source", "result"]));
    for Check { name, expected, found, ok, source, certificate } in checks {
        let mut cells =
            vec![if *ok { "yes" } else { "NO" }.into(), expected.clone(), found.clone()];
        cells.extend(certificate.iter().flat_map(Evidence::cells));
        cells.extend([source.clone(), name.clone()]);
        table.row(cells);
    }
    table
}
