//! `numball split`: begins a proof as a folder of jobs.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use numball_report::whole;
use numball_solver::{Question, Strategy};

use crate::exit::Exit;
use crate::files::proof_folder::{Folder, Name, Round};
use crate::options::position::Position;
use crate::options::request::RequestArgs;
use crate::options::resources::ResourceArgs;
use crate::terminal::timed::Timed;
use crate::terminal::watch::Watch;
use crate::{limit, terminal};

const EXAMPLES: &str = "\
Example:
  numball split --dir proof --jobs 20 --rules mastermind --objective average

Then `numball work` does each job, and `numball merge proof` joins the results.";

/// How long after `--time-limit` the jobs may still be written.
const OVERRUN: Duration = Duration::from_millis(1750);

/// Split the work of one `solve` into job files, to run on other machines
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder for this proof's files, which is created if it is missing
    #[arg(long, value_name = "DIR")]
    dir: PathBuf,
    /// The most jobs in a round
    #[arg(long, value_name = "N", default_value_t = 200)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    jobs: u32,
    /// Print the round and its jobs as JSON
    #[arg(long)]
    json: bool,
    // Only here to be refused with the reason.
    #[arg(long, value_name = "N", hide = true)]
    lies: Option<usize>,
    #[command(flatten)]
    request: RequestArgs,
    #[command(flatten)]
    resources: ResourceArgs,
}

impl Args {
    pub fn run(mut self) -> Result<Exit> {
        ensure!(
            self.lies.is_none(),
            "a search with --lies cannot be split, since jobs hold only positions with true replies; use \
             `numball solve --lies`"
        );
        self.request.rules.follow_proof(&self.dir.join(Name::Plan { round: 1 }.to_string()));
        let (position, mut question) = self.request.load()?;
        let strategy = question.strategy;
        ensure!(strategy == Strategy::Optimal, "split is for --strategy optimal, not {strategy}");
        let Some(solver) =
            self.request.solver(&position, &self.resources.resources(), &mut question)?
        else {
            return position.contradiction(self.json);
        };
        let dir = || format!("--dir {}", self.dir.display());
        ensure!(!self.dir.is_file(), "{}: it is a file, not a folder", dir());
        fs::create_dir_all(&self.dir).with_context(dir)?;
        let folder = Folder::open(&self.dir)?;
        let begun = self.begun(&folder, &position, &question)?;

        let watch = Watch::start()?;
        let round = match begun {
            Some(round) => round,
            None => {
                whole::probe(&folder.path(Name::Plan { round: 1 })).with_context(dir)?;
                let plan = match solver.plan(&question, self.jobs as usize, &watch) {
                    Err(numball_solver::Error::Stopped) => {
                        return Ok(limit::give_up_before("there was a plan"));
                    }
                    plan => plan?,
                };
                folder.begin(plan)?
            }
        };
        if !folder.write_jobs(&round, &Timed { watch: &watch, overrun: OVERRUN })? {
            terminal::note("the plan is saved, and `numball merge` writes its other jobs");
            return Ok(limit::give_up_before("all jobs were written"));
        }
        watch.finish();
        if round.plan.jobs() == 0 {
            terminal::note("this round needs no job; go on with `numball merge`");
        }
        Ok(watch.exit(self.print(&round)?))
    }

    /// Where this proof stands, if the folder holds it already. Any other work there is an error.
    fn begun(
        &self,
        folder: &Folder,
        position: &Position,
        question: &Question,
    ) -> Result<Option<Round>> {
        let dir = self.dir.display();
        let Some(plan) = folder.latest_plan()? else {
            let Some(file) = folder.any_file() else { return Ok(None) };
            bail!("{dir} holds {file}, but no plan for it; choose another --dir");
        };
        let is_ours = plan.asks(position.rules(), &position.log.clues, question);
        ensure!(is_ours, "{dir} holds the proof of another question; choose another --dir");
        terminal::note(format_args!("{dir} holds this proof already"));
        folder.current_round().map(Some)
    }

    fn print(&self, round: &Round) -> Result<Exit> {
        let status = round.status();
        if self.json { terminal::json(&status) } else { terminal::line(&status) }?;
        Ok(Exit::Done)
    }
}
