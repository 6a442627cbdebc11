//! How far each command overruns a time limit of one second, on games of a million secrets or more.

#[allow(dead_code, reason = "this benchmark needs only a part of it")]
#[path = "../common/mod.rs"]
mod common;

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Parser;

use common::Filter;

const LIMIT: Duration = Duration::from_secs(1);

/// `BIG` in a row: a million secrets.
const BIG: &str = "--length 6 --alphabet 0-9 --repeats all";

const ROWS: &[&str] = &[
    "solve BIG",
    "solve BIG --strategy entropy",
    "solve BIG --objective race --rival random",
    "solve BIG --lies 1",
    "next BIG --clue '012345 1 2' --clue '678901 0 2'",
    "compare BIG",
    "equilibrium BIG",
    "duel BIG",
    "static BIG",
    "review BIG --clue '012345 1 2' --clue '678901 0 2'",
    "split BIG --dir proof",
    "split --rules super-mastermind --dir proof",
    "sweep --lengths 12 --symbols 4 --repeats all",
    "count --length 9 --alphabet 0-9 --repeats all --clue '012345678 1 2'",
];

/// Time commands that are stopped by their limit
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench limits --")]
struct Args {
    #[command(flatten)]
    filter: Filter,
}

fn main() -> Result<()> {
    let rows = Args::parse().filter.pick(ROWS, |row| row)?;
    if rows.is_empty() {
        return Ok(());
    }
    let head = common::table_head(&["command", "exit", "over the limit"]);
    writeln!(io::stdout(), "{}\n\n{head}", common::machine())?;
    for row in rows {
        let arguments = format!("{} --time-limit {}", row.replace("BIG", BIG), LIMIT.as_secs());
        let (folder, mut command) = (tempfile::tempdir()?, Command::new(common::numball()));
        command.args(shlex::split(&arguments).context("a quote is open")?);
        let (status, _, cost) =
            common::measure_any(command.current_dir(&folder).stderr(Stdio::null()))?;
        let exit = status.code().context("a signal ended the command")?.to_string();
        let cells = [format!("`{row}`"), exit, common::seconds(cost.wall.saturating_sub(LIMIT))];
        writeln!(io::stdout(), "{}", common::table_row(&cells))?;
    }
    Ok(())
}
