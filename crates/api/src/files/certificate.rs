//! `--certificate`: the evidence for a solution, for `solve` and `merge`.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use numball_core::{Objective, Rules, Status, Summary, phrase, say};
use numball_solver::{Certificate, Claim, Monitor, Solution, Solver, Strategy};
use serde_json::{Value, json};
use unit_prefix::NumberPrefix;

use super::better;
use crate::error::{Place, Result};
use crate::response::Response;
use crate::session::Session;
use crate::words::in_units;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct CertificateOptions {
    /// Also save the evidence for the result, which `numball check` confirms without the solver
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
}

impl CertificateOptions {
    /// Makes sure that the file, if one is named, can be written and serves no other purpose.
    pub fn claim(&self, rules: &Rules, strategy: Strategy, session: &Session) -> Result<()> {
        let Some(path) = &self.certificate else { return Ok(()) };
        require!(
            strategy == Strategy::Optimal,
            "--certificate is for --strategy=optimal; {} proves no bound. To check its tree, save \
             it and use `numball verify`",
            strategy
        );
        Certificate::admit(rules)?;
        claim("--certificate", path, session)
    }

    /// Tells the user that the file is not written, and why.
    pub fn forgo(&self, reason: &str, session: &Session) {
        if let Some(path) = &self.certificate {
            session.note(words!("did not write {}: {}", path.display(), reason));
        }
    }

    /// Makes the response with `deliver`, and then the certificate if one is wanted. That may take
    /// long, and may fail, so the tree is saved first.
    pub fn add(
        &self,
        solver: impl FnOnce() -> Result<Solver>,
        solution: Solution,
        deliver: impl FnOnce(Solution) -> Result<Response>,
        session: &Session,
    ) -> Result<Response> {
        let Some(path) = &self.certificate else { return deliver(solution) };
        let mut response = deliver(solution.clone())?;
        match solver().and_then(|solver| write(path, &solver, &solution, session)) {
            Ok(written) => response.json["certificate"] = written,
            Err(failure) => response.failures.push(failure),
        }
        Ok(response)
    }
}

/// Makes sure that `flag` may write a certificate to this file.
pub fn claim(flag: &'static str, path: &Path, session: &Session) -> Result<()> {
    session.claim(flag, path)?;
    require!(
        session.files().size(path).unwrap_or(0) == 0 || claim_in(path, session).is_some(),
        format!(
            "{flag} {{}}: this names the file to write, and that holds something other than a \
             certificate. Choose another name"
        ),
        path.display()
    );
    Ok(())
}

/// What the certificate at `path` claims, if there is one.
fn claim_in(path: &Path, session: &Session) -> Option<Claim> {
    Claim::read(&mut BufReader::new(session.files().open(path).ok()?.reader))
}

/// Works out the evidence and saves it, unless the file has better. Returns what the file proves.
pub fn write(
    path: &Path,
    solver: &Solver,
    solution: &Solution,
    session: &Session,
) -> Result<Value> {
    let file = path.display().to_string();
    session.host.begin("certifying");
    let certificate =
        solver.certify(solution, session).within(words!("cannot work out {}", file))?;
    let size = || session.files().size(path).unwrap_or(0);
    let described = |claim: &Summary| {
        let (status, bound, worst_bound) = reach(claim);
        json!({ "file": file, "bytes": size(), "status": status, "bound": bound, "worst_bound": worst_bound })
    };
    let claim = certificate.summary();
    if let Some(old) = claim_in(path, session)
        && old.is_about(solver.rules(), solver.clues(), claim)
        && better::summary(&old.summary, claim)
    {
        better::tell_kept(path, session);
        return Ok(described(&old.summary));
    }
    let saved = session.files().save(path, &|out| certificate.write(out));
    saved.within(words!("cannot write {}", file))?;
    session.note(words!("wrote {} ({})", file, in_units(NumberPrefix::decimal(size() as f64))));

    if reach(claim) != reach(&solution.summary) {
        let cause = match session.deadline() {
            _ if session.should_stop() => "a signal stopped the work on it",
            Some(_) => "--time-limit or --memory ran out",
            None => "--memory ran out",
        };
        let (template, cause) =
            ("{} proves less than the search: {}. {}", session.spell(&words!(cause)));
        session.warn(words!(template, file, cause, bounds_in_words(claim)));
    } else if !matches!(claim.status, Status::Optimal | Status::Infeasible) {
        session.note(words!("The search was stopped before its end. {}", bounds_in_words(claim)));
    }
    Ok(described(claim))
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
        let rival =
            if is_depth_first { phrase!("tree that is no deeper") } else { phrase!("tree") };
        let bound = proof.bound.filter(|_| proof.objective != Objective::Depth);
        let least = proof.worst_bound.filter(|&least| least > 1);
        facts.extend(proof.value.map(|value| say!("the tree has the value {value}", value)));
        facts.extend(bound.map(|bound| say!("no {rival} beats {bound}", rival, bound)));
        facts.extend(least.map(|least| say!("some secret needs at least {least} guesses", least)));
    }
    let facts = if facts.is_empty() { phrase!("no bound").into() } else { facts.join("; ") };
    say!(
        "The certificate's status is {status}, and it certifies: {facts}.",
        status = claim.status,
        facts
    )
}
