//! Runs one proof in one process, with checkpoints, and as jobs, and prints Markdown tables.
//!
//! It is an error if the three runs prove different values.

#[path = "../common/mod.rs"]
#[allow(dead_code, reason = "this benchmark has no rows to pick")]
mod common;
mod spread;

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use numball_core::{Status, Summary};
use numball_solver::Simd;

use common::seconds;
use spread::Spread;

const WORKERS: [usize; 3] = [10, 100, 1000];

/// One save a minute, the default, costs less than two runs differ by chance. So the benchmark
/// saves every so many seconds, and scales the cost down.
const SAVE_EVERY: f64 = 2.0;

/// Measure what jobs and checkpoints cost
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench jobs --")]
struct Args {
    /// The question, as one argument with the flags of `solve`
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    #[arg(default_value = "--length 4 --alphabet 0-9 --repeats all --objective average")]
    game: String,
    /// The most jobs in a round
    #[arg(long, value_name = "N", default_value_t = 200)]
    jobs: usize,
    /// Leave out the run with checkpoints
    #[arg(long)]
    no_checkpoint: bool,
    /// `cargo bench` passes this, and `cargo test --all-targets` does not.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    if !args.bench {
        return Ok(());
    }
    let mut out = io::stdout();
    writeln!(out, "{}", common::machine())?;
    writeln!(out, "`{}`, `--jobs {}`. Processor times, on one thread.\n", args.game, args.jobs)?;

    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    let game = format!("{} --threads 1", args.game);
    let (summary, alone) = common::solve(&game, Simd::detect(), folder)?;
    ensure!(summary.status == Status::Optimal, "the status is {}", summary.status);
    let saving =
        (!args.no_checkpoint).then(|| checkpointed(&game, &summary, folder)).transpose()?;
    let (merged, spread) = Spread::run(&game, args.jobs, folder)?;
    let value = |summary: &Summary| summary.proof.as_ref().and_then(|proof| proof.value);
    ensure!(merged.status == Status::Optimal, "the jobs end as {}", merged.status);
    ensure!(value(&merged) == value(&summary), "the jobs prove {:?}", value(&merged));

    let alone = alone.processor;
    let tables = [costs(alone, saving, &spread), rounds(&spread), speed_ups(alone, &spread)];
    Ok(writeln!(out, "{}", tables.join("\n\n"))?)
}

fn checkpointed(game: &str, expected: &Summary, folder: &Path) -> Result<Duration> {
    let game = format!("{game} --checkpoint saved --checkpoint-every {SAVE_EVERY}");
    let (summary, cost) = common::solve(&game, Simd::detect(), folder)?;
    ensure!(summary.histogram == expected.histogram, "with a checkpoint, the tree differs");
    Ok(cost.processor)
}

fn table<const N: usize>(
    columns: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows = rows.into_iter().map(|cells| format!("\n{}", common::table_row(&cells)));
    common::table_head(&columns) + &rows.collect::<String>()
}

fn costs(alone: Duration, saving: Option<Duration>, spread: &Spread) -> String {
    let (together, longest) = (spread.time_on(1), spread.jobs().max().unwrap_or_default());
    let overhead = together.div_duration_f64(alone);
    let share = 100.0
        * longest.div_duration_f64(spread.jobs().sum::<Duration>().max(Duration::from_nanos(1)));
    let row = |what: &str, time, comparison: String| [what.into(), seconds(time), comparison];
    let saves = saving.map(|saving| {
        let slower = 100.0 * (saving.div_duration_f64(alone) - 1.0) * SAVE_EVERY / 60.0;
        let what = format!("with a save every {SAVE_EVERY} s");
        row(&what, saving, format!("{slower:+.1}% at one a minute"))
    });
    let rows = [
        Some(row("one process", alone, String::new())),
        saves,
        Some(row("split, jobs and merges", together, format!("{overhead:.2} times one process"))),
        Some(row("the longest job", longest, format!("{share:.1}% of all jobs"))),
    ];
    table(["what", "time", "comparison"], rows.into_iter().flatten())
}

fn rounds(spread: &Spread) -> String {
    let split =
        ["split".into(), String::new(), String::new(), String::new(), seconds(spread.split)];
    let rounds = (1..).zip(&spread.rounds).map(|(number, round): (u32, _)| {
        let (sum, longest) = (round.jobs.iter().sum(), round.jobs.iter().copied().max());
        let [sum, longest, merge] = [sum, longest.unwrap_or_default(), round.merge].map(seconds);
        [number.to_string(), round.jobs.len().to_string(), sum, longest, merge]
    });
    table(
        ["round", "jobs", "their sum", "the longest", "serial step"],
        [split].into_iter().chain(rounds),
    )
}

fn speed_ups(alone: Duration, spread: &Spread) -> String {
    let row = |workers: usize| {
        let time = spread.time_on(workers);
        [workers.to_string(), seconds(time), format!("{:.1}", alone.div_duration_f64(time))]
    };
    table(["workers", "estimated time", "estimated speed-up"], WORKERS.map(row))
}
