//! What a certificate costs, beside the proof without one.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use numball_core::Status;
use numball_solver::Simd;

use crate::certified::{self, Certified};
use crate::comparison::{RUNS, fastest};
use crate::{common, peer};

const RESOURCES: &str = "--threads 2";

/// The time that a check may take.
const CHECK_SECONDS: u64 = 1800;

const COLUMNS: &[&str] = &[
    "row",
    "total",
    "proof",
    "with --certificate",
    "ratio",
    "size",
    "check",
    "check's memory",
    "older check",
    "ratio",
    "check, 1 thread",
    "older check, 1 thread",
    "ratio",
];

pub struct Optimum {
    pub name: &'static str,
    /// The arguments of `numball solve`.
    work: &'static str,
    total: u64,
}

pub const OPTIMA: &[Optimum] = &[
    Optimum {
        name: "certify-bulls-and-cows",
        work: "--rules bulls-and-cows --objective average",
        total: 26274,
    },
    Optimum {
        name: "certify-5x7-no-repeats",
        work: "--length 5 --alphabet 1-7 --objective average",
        total: 12305,
    },
    Optimum {
        name: "certify-4x9",
        work: "--length 4 --alphabet 1-9 --repeats all --objective average",
        total: 34666,
    },
];

pub fn run(optima: &[&Optimum], out: &mut impl Write) -> Result<()> {
    writeln!(out, "\nCertificates. Wall times of whole processes, on 2 threads unless stated.\n")?;
    writeln!(out, "{}", common::table_head(COLUMNS))?;
    for optimum in optima {
        writeln!(out, "{}", common::table_row(&optimum.cells().context(optimum.name)?))?;
    }
    Ok(())
}

impl Optimum {
    fn cells(&self) -> Result<Vec<String>> {
        let Self { name, work, total } = *self;
        let arguments = format!("{work} {RESOURCES}");
        let (summary, proof) = common::solve(&arguments, Simd::detect(), common::root())?;
        ensure!(
            summary.status == Status::Optimal && summary.total == Some(total),
            "the total is {:?}, and should be {total}",
            summary.total
        );
        let mut cells = vec![name.to_owned(), total.to_string(), common::seconds(proof.wall)];
        match certified::run(work, RESOURCES, total, CHECK_SECONDS)? {
            Ok(Certified { size, solve, check, file }) => {
                let ratio = format!("{:.1}", solve.wall.div_duration_f64(proof.wall));
                let [_, _, memory] = check.cells();
                let ([own, older, gain], alone) = (checks(&file, 2)?, checks(&file, 1)?);
                cells.extend([common::seconds(solve.wall), ratio, size.to_string()]);
                cells.extend([own, memory, older, gain].into_iter().chain(alone));
            }
            Err(limit) => cells.push(format!("not certified: {limit}")),
        }
        cells.resize(COLUMNS.len(), String::new());
        Ok(cells)
    }
}

/// The time to check a file, that of an older numball if one is named, and their ratio.
fn checks(file: &Path, threads: usize) -> Result<[String; 3]> {
    let own = fastest_check(&common::numball(), file, threads)?;
    let Ok(older) = peer::locate("PEER_NUMBALL") else {
        return Ok([common::seconds(own), String::new(), String::new()]);
    };
    let older = fastest_check(&older, file, threads)?;
    Ok([
        common::seconds(own),
        common::seconds(older),
        format!("{:.1}", older.div_duration_f64(own)),
    ])
}

fn fastest_check(program: &Path, file: &Path, threads: usize) -> Result<Duration> {
    let run = || {
        let mut command = Command::new(program);
        command.arg("check").arg(file).args(["--threads", &threads.to_string()]);
        Ok(common::measure(&mut command)?.1)
    };
    Ok(fastest(RUNS, run)?.wall)
}
