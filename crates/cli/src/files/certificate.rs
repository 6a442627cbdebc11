//! `--certificate`: the evidence for a solution, for `solve` and `merge`.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::DecimalBytes;
use numball_core::{Objective, Status, Summary};
use numball_report::whole;
use numball_solver::{Certificate, Monitor, Solution, Solver, Strategy};
use serde::Serialize;

use crate::files::Destinations;
use crate::terminal;
use crate::terminal::watch::Watch;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct CertificateArgs {
    /// Also save the evidence for the result, which `numball check` confirms without the solver
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

impl CertificateArgs {
    pub fn is_given(&self) -> bool {
        self.certificate.is_some()
    }

    /// Makes sure that the file, if one is named, can be written and serves no other purpose.
    pub fn check(
        &self,
        strategy: Strategy,
        inputs: &[PathBuf],
        outputs: &Destinations,
    ) -> Result<Option<CertificateFile>> {
        let Some(path) = &self.certificate else { return Ok(None) };
        ensure!(
            strategy == Strategy::Optimal,
            "--certificate is for --strategy optimal; {strategy} proves no bound. To check its \
             tree, save it with --out and use `numball verify`"
        );
        let open = || {
            ensure!(path.as_os_str() != "-", "name a file; standard output is for the summary");
            let target = whole::target(path, inputs)?;
            whole::probe(&target).context("cannot write in its folder")?;
            ensure!(!outputs.include(&target), "--out names the same file");
            Ok(Some(CertificateFile { path: path.clone(), target }))
        };
        open().with_context(|| format!("--certificate {}", path.display()))
    }
}

pub struct CertificateFile {
    /// As the user wrote it.
    path: PathBuf,
    pub target: PathBuf,
}

/// What `--json` tells of a certificate.
#[derive(Serialize)]
pub struct Written {
    file: String,
    bytes: u64,
    status: Status,
    bound: Option<u64>,
    worst_bound: Option<u32>,
}

impl CertificateFile {
    /// Tells the user that the file is not written, and why.
    pub fn forgo(&self, reason: &str) {
        terminal::note(format_args!("did not write {}: {reason}", self.path.display()));
    }

    /// Works out the evidence, saves it whole or not at all, and says how far it goes.
    pub fn write(
        &self,
        solver: &Solver,
        solution: &Solution,
        time_limit: Option<Duration>,
    ) -> Result<Written> {
        let (file, watch) = (self.path.display().to_string(), Watch::start()?);
        let certificate = certify(solver, solution, &watch);
        watch.finish();
        let certificate = certificate.with_context(|| format!("cannot work out {file}"))?;
        let bytes = whole::replace(&self.target, |out| certificate.write(out))
            .and_then(|()| fs::metadata(&self.target))
            .with_context(|| format!("cannot write {file}"))?
            .len();
        terminal::note(format_args!("wrote {file} ({})", DecimalBytes(bytes)));

        let claim = certificate.summary();
        let (status, bound, worst_bound) = reach(claim);
        if reach(claim) != reach(&solution.summary) {
            let cause = match time_limit {
                _ if watch.should_stop() => "a signal stopped the work on it",
                Some(_) => "--time-limit or --memory ran out",
                None => "--memory ran out",
            };
            let words = bounds_in_words(claim);
            terminal::warn(format_args!("{file} proves less than the search: {cause}. {words}"));
        } else if !matches!(status, Status::Optimal | Status::Infeasible) {
            let words = bounds_in_words(claim);
            terminal::note(format_args!("The search was stopped before its end. {words}"));
        }
        Ok(Written { file, bytes, status, bound, worst_bound })
    }
}

/// A signal stops the work. If one has stopped the search, the work gets a moment all the same.
pub fn certify(solver: &Solver, solution: &Solution, watch: &Watch) -> Result<Certificate> {
    watch.label("certifying");
    Ok(solver.certify(solution, watch)?)
}

/// How far a proof goes: its status, its bound, and its bound on the worst case.
fn reach(summary: &Summary) -> (Status, Option<u64>, Option<u32>) {
    let proof = summary.proof.as_ref();
    (summary.status, proof.and_then(|own| own.bound), proof.and_then(|own| own.worst_bound))
}

fn bounds_in_words(claim: &Summary) -> String {
    let mut facts = Vec::new();
    if let Some(proof) = &claim.proof {
        let is_depth_first = matches!(proof.objective, Objective::Worst | Objective::Last);
        let rival = if is_depth_first { "tree that is no deeper" } else { "tree" };
        let bound = proof.bound.filter(|_| proof.objective != Objective::Depth);
        let least = proof.worst_bound.filter(|&least| least > 1);
        facts.extend(proof.value.map(|value| format!("the tree has the value {value}")));
        facts.extend(bound.map(|bound| format!("no {rival} beats {bound}")));
        facts.extend(least.map(|least| format!("some secret needs at least {least} guesses")));
    }
    let facts = if facts.is_empty() { "no bound".into() } else { facts.join("; ") };
    format!("The certificate's status is {}, and it certifies: {facts}.", claim.status)
}
