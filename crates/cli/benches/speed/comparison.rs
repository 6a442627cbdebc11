//! Times both sides of each row, and prints the table.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use numball_core::Status;
use numball_solver::Simd;

use crate::common::{self, Cost};
use crate::rows::{Rival, Row, Setup};
use crate::{inputs, peer};

/// Each side is run this often, or until its runs have taken `PATIENCE`.
pub const RUNS: usize = 5;
const PATIENCE: Duration = Duration::from_secs(10);

const COLUMNS: &[&str] = &[
    "row", "total", "numball", "wall", "CPU", "memory", "against", "wall", "CPU", "memory", "ratio",
];

/// One side's total and its fastest run, or why it could not be run.
type Timing = Result<(u64, Cost), String>;

pub fn run(rows: &[&Row], out: &mut impl Write) -> Result<()> {
    writeln!(
        out,
        "\nWhole processes, each the fastest of {RUNS} runs, or of as many as begin within {} s. \
         Long proofs run once. Ratios are of wall times.\n",
        PATIENCE.as_secs()
    )?;
    writeln!(out, "{}", common::table_head(COLUMNS))?;
    let (mut long_proofs, mut product) = (Vec::new(), 1.0);
    for row in rows {
        let (ours, theirs) = time_both(row).context(row.name)?;
        writeln!(out, "{}", common::table_row(&cells(row, &ours, &theirs)))?;
        if let (true, Ok(speed)) = (row.is_long_proof(), speed(&ours, &theirs)) {
            long_proofs.push(row.name);
            product *= speed;
        }
    }
    if long_proofs.len() > 1 {
        let mean = ratio(product.powf(1.0 / long_proofs.len() as f64));
        writeln!(out, "\nGeometric mean of {}: {mean}.", long_proofs.join(", "))?;
    }
    Ok(())
}

fn time_both(row: &Row) -> Result<(Timing, Timing)> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    if let Some(missing) = inputs::provide(row.work, folder)? {
        return Ok((Err(missing.clone()), Err(missing)));
    }
    let runs = if row.is_long_proof() { 1 } else { RUNS };
    let numball = common::numball();
    let mut timer = Timer { folder, runs, total: row.total };
    let ours = timer.numball(&numball, row.work, row.ours).context("numball")?;
    timer.total = row.total.or(ours.as_ref().ok().map(|&(total, _)| total));
    let theirs = match &row.rival {
        Rival::Numball(setup) => timer.numball(&numball, row.work, *setup),
        Rival::BuiltIn(work) => timer.numball(&numball, work, row.ours),
        Rival::Older { .. } => peer::locate("PEER_NUMBALL").map_or_else(
            |missing| Ok(Err(missing)),
            |older| timer.numball(&older, row.work, row.ours),
        ),
        Rival::Peer(peer, arguments) => peer::locate(peer.variable).map_or_else(
            |missing| Ok(Err(missing)),
            |program| timer.fastest(|| peer.run(&program, arguments, folder)).map(Ok),
        ),
    };
    Ok((ours, theirs.with_context(|| against(row))?))
}

/// What the two sides of a row share.
struct Timer<'a> {
    folder: &'a Path,
    runs: usize,
    /// The total that every run must give. Without one, it is that of the first run.
    total: Option<u64>,
}

impl Timer<'_> {
    fn numball(&self, program: &Path, work: &str, setup: Setup) -> Result<Timing> {
        let simd = setup.simd.unwrap_or_else(Simd::detect);
        if simd > Simd::detect() {
            return Ok(Err(format!("this processor has no {simd}")));
        }
        let arguments = format!("{work} --threads {}", setup.threads);
        let run = || {
            let (summary, cost) = common::solve_with(program, &arguments, simd, self.folder)?;
            let status = summary.status;
            ensure!(
                matches!(status, Status::Optimal | Status::Heuristic),
                "the status is {status}"
            );
            Ok((summary.total.context("no total")?, cost))
        };
        self.fastest(run).map(Ok)
    }

    fn fastest(&self, run: impl Fn() -> Result<(u64, Cost)>) -> Result<(u64, Cost)> {
        let mut expected = self.total;
        let best = fastest(self.runs, || {
            let (total, cost) = run()?;
            let expected = *expected.get_or_insert(total);
            ensure!(total == expected, "the total is {total}, and should be {expected}");
            Ok(cost)
        })?;
        Ok((expected.context("no run")?, best))
    }
}

/// The fastest of so many runs, or of as many as begin within [`PATIENCE`].
pub fn fastest(most: usize, mut run: impl FnMut() -> Result<Cost>) -> Result<Cost> {
    let mut best = run()?;
    let (mut runs, mut spent) = (1, best.wall);
    while runs < most && spent < PATIENCE {
        let cost = run()?;
        (runs, spent) = (runs + 1, spent + cost.wall);
        best = std::cmp::min_by_key(best, cost, |cost| cost.wall);
    }
    Ok(best)
}

fn cells(row: &Row, ours: &Timing, theirs: &Timing) -> Vec<String> {
    let costs = |side: &Timing| side.as_ref().map(|(_, cost)| cost.cells()).unwrap_or_default();
    let total = ours.as_ref().map(|(total, _)| total.to_string()).unwrap_or_default();
    let mut cells = vec![row.name.to_owned(), total, describe(row.ours)];
    cells.extend(costs(ours));
    cells.push(against(row));
    cells.extend(costs(theirs));
    cells.push(speed(ours, theirs).map_or_else(|missing| format!("not run: {missing}"), ratio));
    cells
}

fn against(row: &Row) -> String {
    match &row.rival {
        Rival::Peer(peer, _) => format!("{}, 1 thread", peer.name),
        Rival::Numball(setup) => describe(*setup),
        Rival::BuiltIn(_) => format!("built in, {}", describe(row.ours)),
        Rival::Older { .. } => format!("older numball, {}", describe(row.ours)),
    }
}

fn describe(setup: Setup) -> String {
    let threads = format!("{} thread{}", setup.threads, if setup.threads == 1 { "" } else { "s" });
    setup.simd.map_or(threads.clone(), |simd| format!("{simd}, {threads}"))
}

/// How many times as fast our side is, or why a side could not be run.
fn speed(ours: &Timing, theirs: &Timing) -> Result<f64, String> {
    let (ours, theirs) = (ours.clone()?.1, theirs.clone()?.1);
    Ok(theirs.wall.div_duration_f64(ours.wall))
}

fn ratio(speed: f64) -> String {
    match speed >= 1.0 {
        true => format!("{speed:.2} times as fast"),
        false => format!("{:.2} times as slow", 1.0 / speed),
    }
}
