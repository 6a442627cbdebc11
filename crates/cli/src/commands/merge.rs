//! `numball merge`: joins the results, and begins the next round or ends the proof.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use numball_core::Status;
use numball_formats::input::Notation;
use numball_solver::{Monitor, Solution, Solver, Strategy};

use crate::exit::Exit;
use crate::files::certificate::CertificateArgs;
use crate::files::proof_folder::{Folder, Round};
use crate::options::resources::{self, ResourceArgs};
use crate::terminal::solution::OutputArgs;
use crate::terminal::timed::Timed;
use crate::terminal::watch::Watch;
use crate::{limit, terminal};

const EXAMPLES: &str = "\
Examples:
  numball merge proof --out tree.json
  while numball merge proof --missing > todo && [ -s todo ]; do
    xargs numball work < todo || break
  done";

/// Join the results of a proof's jobs, and write the next round of jobs if it needs one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder that `split` wrote
    dir: PathBuf,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    certificate: CertificateArgs,
    /// Print only the paths of the jobs to do next, or nothing once the proof is finished
    #[arg(long, conflicts_with_all = ["json", "out", "levels", "certificate"])]
    missing: bool,
    /// How replies are printed, as for `solve`
    #[arg(long, value_name = "NAME", default_value = "sb")]
    notation: Notation,
    /// Stop after this long, with exit 3 and no work lost. A certificate gets what time is left
    #[arg(long, value_name = "SECONDS", value_parser = resources::seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    resources: ResourceArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let output = self.output.check(&[])?;
        let folder = Folder::open(&self.dir)?;
        let mut certificate =
            self.certificate.check(Strategy::Optimal, &folder.files(), &output.files)?;
        let round = folder.current_round()?;
        let watch = Watch::start()?;
        let timed = Timed::new(&watch);
        let Some((round, mut solution)) = self.advance(&folder, round, &timed)? else {
            return Ok(limit::give_up_before("the merge was done, but no work is lost"));
        };
        watch.finish();

        let (status, missing) = (round.status(), round.missing());
        // While jobs remain the proof has not failed, even if no tree meets --max-guesses yet.
        if !missing.is_empty() {
            solution.summary.status = Status::Bounded;
            certificate.take().inspect(|file| file.forgo("the proof is not over"));
        }
        if !missing.is_empty() && !self.output.json {
            terminal::note(&status);
        }
        let exit = if self.missing {
            let mut paths = missing.iter().map(|job| folder.path(job));
            terminal::stream(|out| paths.try_for_each(|path| writeln!(out, "{}", path.display())))?;
            Exit::Done
        } else {
            let plan = &round.plan;
            let certify = certificate.as_ref().map(|file| {
                |solution: &Solution| {
                    let solver =
                        Solver::new(plan.rules(), plan.clues(), &self.resources.resources())?;
                    file.write(&solver, solution, limit::time_left(self.time_limit))
                }
            });
            output.deliver(plan.rules(), plan.clues(), self.notation, solution, status, certify)?
        };
        Ok(watch.exit(exit))
    }

    /// Goes on until there are jobs to do, or the proof is over. `None` if it was stopped.
    fn advance(
        &self,
        folder: &Folder,
        mut round: Round,
        timed: &Timed,
    ) -> Result<Option<(Round, Solution)>> {
        let resources = self.resources.resources();
        while !timed.should_stop()
            && let Some(merged) = match round.plan.merge(&round.results, &resources, timed) {
                Err(numball_solver::Error::Stopped) => None,
                merged => Some(merged?),
            }
        {
            let has_next = merged.next.is_some();
            if let Some(next) = merged.next {
                round = folder.begin(next)?;
            }
            if !has_next || round.plan.jobs() > 0 {
                return Ok(folder.write_jobs(&round, timed)?.then_some((round, merged.solution)));
            }
        }
        Ok(None)
    }
}
