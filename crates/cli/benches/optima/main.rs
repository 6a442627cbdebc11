//! Makes `reports/optima.md`: least totals for which we found no published value.
//!
//! A whole run takes hours, so the report is saved after each game.

#[path = "../common/certified.rs"]
mod certified;
#[path = "../common/mod.rs"]
mod common;
mod games;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use clap::builder::PossibleValuesParser;
use numball_core::Status;
use numball_solver::Simd;

use certified::Certified;
use common::Filter;
use games::{GAMES, Game, TOO_LARGE};

const OBJECTIVE: &str = "--objective average";
const RESOURCES: &str = "--memory 4GiB";

const ENVIRONMENT: &str = "\
Environment (a relative path starts at the root of the repository):
  NUMBALL_PROGRAM  the numball to measure [default: the one that cargo built]
  TMPDIR           where the certificates are kept until they are checked";

/// Prove and certify least totals, and write their table
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench optima --", after_help = ENVIRONMENT)]
struct Args {
    #[command(flatten)]
    filter: Filter,
    /// The time for each check of a certificate
    #[arg(long, value_name = "SECONDS", default_value_t = 1800)]
    check_limit: u64,
    /// Try no certificate for this game; may repeat
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = PossibleValuesParser::new(GAMES.iter().map(|game| game.name)))]
    too_large: Vec<String>,
    /// The report, from the root of the repository. The rows that are not rerun stay.
    #[arg(long, value_name = "FILE", default_value = "reports/optima.md")]
    out: PathBuf,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let games = args.filter.pick(GAMES, |game| game.name)?;
    if games.is_empty() {
        return Ok(());
    }
    let path = common::root().join(&args.out);
    let old = report::read(&path)?;
    ensure!(
        old.is_empty() || old.contains(&common::machine()),
        "{} was not made on this processor; remove it, or name another file with --out",
        args.out.display()
    );
    // A file that cannot be written fails before the first search.
    report::update(&path, &[])?;
    for game in games {
        eprintln!("{}", game.name);
        let row = args.row(game).context(game.name)?;
        report::update(&path, std::slice::from_ref(&row))?;
        writeln!(io::stdout(), "{row}")?;
    }
    Ok(())
}

impl Args {
    fn row(&self, game: &Game) -> Result<String> {
        let question = format!("{} {OBJECTIVE}", game.rules());
        let (summary, cost) =
            common::solve(&format!("{question} {RESOURCES}"), Simd::detect(), common::root())?;
        ensure!(summary.status == Status::Optimal, "the status is {}", summary.status);
        let total = summary.total.context("no tree")?;
        let mut cells = vec![
            game.name.to_owned(),
            summary.secrets.to_string(),
            total.to_string(),
            summary.worst.context("no worst case")?.to_string(),
            summary.first_guess.context("no first guess")?,
        ];
        cells.extend(cost.cells());

        let is_too_large =
            TOO_LARGE.contains(&game.name) || self.too_large.iter().any(|name| name == game.name);
        let certified = if is_too_large {
            Err("not tried".into())
        } else {
            certified::run(&question, RESOURCES, total, self.check_limit)?
        };
        match certified {
            Ok(Certified { size, solve, check, .. }) => {
                cells.extend([size.to_string(), common::seconds(solve.wall)]);
                cells.extend(check.cells());
            }
            Err(limit) => cells.push(format!("**not certified**: {limit}")),
        }
        cells.resize(report::COLUMNS.len(), String::new());
        Ok(common::table_row(&cells))
    }
}
