//! `numball split`: begins a proof as a folder of jobs.

use std::path::PathBuf;

use numball_formats::input::read_stored;
use numball_solver::{Error, Question, Strategy};
use serde_json::json;

use crate::error::{Place, Result};
use crate::files::proof_folder::{Folder, Name, Round};
use crate::files::start_tree::StartOptions;
use crate::options::{ResourceOptions, TreeQuestion};
use crate::position::Position;
use crate::response::Response;
use crate::session::Session;

const EXAMPLES: &str = "\
Example:
  numball split --dir proof --jobs 20 --rules mastermind --objective average

Then `numball work` does each job, and `numball merge proof` joins the results.";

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
    // Only here to be refused with the reason.
    #[arg(long, value_name = "N", hide = true)]
    lies: Option<usize>,
    #[command(flatten)]
    asked: TreeQuestion,
    #[command(flatten)]
    start: StartOptions,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        require!(
            self.lies.is_none(),
            "a search with --lies cannot be split, since jobs hold only positions with true \
             replies; use `numball solve`"
        );
        let first_plan = self.dir.join(Name::Plan { round: 1 }.to_string());
        let stored =
            session.files().size(&first_plan).and_then(|_| read_stored(session, &first_plan).ok());
        let (position, mut question) = self.asked.load(stored.as_deref(), session)?;
        let strategy = question.strategy;
        require!(
            strategy == Strategy::Optimal,
            "split is for --strategy=optimal, not {}",
            strategy
        );
        question.start_from =
            self.start.load(&position, &question, 0, session)?.map(|own| own.tree);
        let resources = self.resources.resources(session.host);
        let solver = position.solver(&resources, session)?;
        self.asked.question.add_rival(&solver, &mut question, session);

        let dir = || words!("--dir {}", self.dir.display());
        require!(
            session.files().size(&self.dir).is_none(),
            "{}: it is a file, not a folder",
            dir()
        );
        session.files().create_folder(&self.dir).within(dir())?;
        let folder = Folder::open(&self.dir, session)?;
        let round = match self.begun(&folder, &position, &question, session)? {
            Some(round) => round,
            None => {
                session.files().check_writable(&first_plan).within(dir())?;
                let notation = position.game().stated_notation.map(|own| own.name());
                match solver.plan(&question, self.jobs as usize, notation, session) {
                    Err(Error::Stopped) => return Err(session.stopped_before("there was a plan")),
                    plan => folder.begin(plan?)?,
                }
            }
        };
        folder.write_jobs(&round)?;
        if round.plan.jobs() == 0 {
            session.note(words!("this round needs no job; go on with `numball merge`"));
        }
        let status = round.status();
        Ok(Response::saying(json!(status), status.to_string()))
    }

    /// Where this proof stands, if the folder holds it already. Any other work there is an error.
    fn begun(
        &self,
        folder: &Folder,
        position: &Position,
        question: &Question,
        session: &Session,
    ) -> Result<Option<Round>> {
        let dir = self.dir.display();
        let Some(plan) = folder.latest_plan()? else {
            let Some(file) = folder.any_file() else { return Ok(None) };
            return Err(
                words!("{} holds {}, but no plan for it; choose another --dir", dir, file).into()
            );
        };
        let is_ours = plan.asks(position.rules(), position.clues(), question);
        require!(is_ours, "{} holds the proof of another question; choose another --dir", dir);
        require!(
            question.start_from.is_none(),
            "{} holds this proof already, and only a new one can take --start-from; choose another \
             --dir, or leave the tree out",
            dir
        );
        session.note(words!("{} holds this proof already", dir));
        folder.current_round().map(Some)
    }
}
