//! Times numball beside other solvers, beside itself and alone, and prints Markdown tables.
//!
//! A wrong total or worst case is an error.

mod certificates;
#[path = "../common/certified.rs"]
mod certified;
#[path = "../common/mod.rs"]
mod common;
mod comparison;
mod general;
mod inputs;
mod peer;
mod rows;
mod worst_cases;

use std::io::{self, Write};

use anyhow::Result;
use clap::Parser;

use certificates::OPTIMA;
use common::Filter;
use rows::ROWS;
use worst_cases::CASES;

const ENVIRONMENT: &str = "\
Environment (a relative path starts at the root of the repository):
  NUMBALL_PROGRAM  the numball to measure [default: the one that cargo built]
  PEER_NUMBALL     an older numball
  PEER_MMSTRAT     mmstrat, from github.com/widmaN/mastermind-strategy
  PEER_MAGRUDER    github.com/mikemag/Mastermind, compiled for one game: SolverCPUFaster, Knuth,
                   5 pins and 8 colors. valid_solutions.json and ACReduced.json lie beside it.
  PEER_SELBY       wordle, from github.com/alex1770/wordle
  WORDLE_LISTS     a folder with the original lists as secrets.txt and guesses.txt";

/// Time numball beside other solvers
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench speed --", after_help = ENVIRONMENT)]
struct Args {
    #[command(flatten)]
    filter: Filter,
}

fn main() -> Result<()> {
    let names = ROWS.iter().map(|row| row.name).chain(CASES.iter().map(|case| case.name));
    let names = names.chain(general::CASES.iter().map(|case| case.name));
    let names = Vec::from_iter(names.chain(OPTIMA.iter().map(|optimum| optimum.name)));
    let picked = Args::parse().filter.pick(&names, |name| name)?;
    if picked.is_empty() {
        return Ok(());
    }
    let rows = Vec::from_iter(ROWS.iter().filter(|row| picked.contains(&&row.name)));
    let cases = Vec::from_iter(CASES.iter().filter(|case| picked.contains(&&case.name)));
    let optima = Vec::from_iter(OPTIMA.iter().filter(|own| picked.contains(&&own.name)));
    let general = Vec::from_iter(general::CASES.iter().filter(|own| picked.contains(&&own.name)));

    let mut out = io::stdout();
    writeln!(out, "{}", common::machine())?;
    if !rows.is_empty() {
        comparison::run(&rows, &mut out)?;
    }
    if !cases.is_empty() {
        worst_cases::run(&cases, &mut out)?;
    }
    if !general.is_empty() {
        general::run(&general, &mut out)?;
    }
    if !optima.is_empty() {
        certificates::run(&optima, &mut out)?;
    }
    Ok(())
}
