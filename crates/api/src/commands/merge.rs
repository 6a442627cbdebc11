//! `numball merge`: joins the results, and begins the next round or ends the proof.

use std::path::PathBuf;

use numball_core::Status;
use numball_formats::input::{Game, Notation};
use numball_solver::{Error, Monitor, Resources, Solution, Solver, Strategy};

use crate::error::Result;
use crate::files::certificate::CertificateOptions;
use crate::files::proof_folder::{Folder, Round};
use crate::files::tree_out::SolutionOptions;
use crate::options::ResourceOptions;
use crate::position::Position;
use crate::response::{Response, extend};
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  numball merge proof --out tree.json
  while numball merge proof --missing > todo && [ -s todo ]; do
    tr '\\n' '\\0' < todo | xargs -0 numball work || break
  done";

/// Join the results of a proof's jobs, and write the next round of jobs if it needs one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder that `split` wrote
    dir: PathBuf,
    #[command(flatten)]
    output: SolutionOptions,
    #[command(flatten)]
    certificate: CertificateOptions,
    /// Print only the paths of the jobs to do next, or nothing once the proof is finished
    #[arg(long, conflicts_with_all = ["json", "out", "levels", "certificate"])]
    missing: bool,
    /// How replies are printed, and what a bare `2B` means in a clue to the saved tree [default: that
    /// of `split`]
    #[arg(long, value_name = "NAME")]
    notation: Option<Notation>,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        // The folder does not tell which files stated its game.
        session.note_unnamed_input();
        let folder = Folder::open(&self.dir, session)?;
        let round = folder.current_round()?;
        let stated = round.plan.notation().map(str::parse).transpose()?;
        let game = Game::new(round.plan.rules().clone(), self.notation.or(stated));
        let position = Position::new(game).with_clues(round.plan.clues().to_vec());
        let outputs = self.output.tree.claim(position.rules(), 0, session)?;
        self.certificate.claim(position.rules(), Strategy::Optimal, session)?;

        session.host.begin("");
        let resources = self.resources.resources(session.host);
        let (round, mut solution) = advance(&folder, round, &resources, session)?;
        let (status, missing) = (round.status(), round.missing());
        if !missing.is_empty() && !session.common.json {
            session.note(words!("{}", status));
        }
        if self.missing {
            let paths = missing.iter().map(|job| folder.path(job).display().to_string());
            return Ok(Response::default().listing(paths.collect()));
        }
        let deliver = |solution| {
            let mut response = self.output.deliver(&outputs, &position, solution, session)?;
            extend(&mut response.json, serde_json::json!(status));
            Ok(response)
        };
        if missing.is_empty() {
            let solver =
                || Ok(Solver::prepare(position.rules(), position.clues(), &resources, session)?);
            return self.certificate.add(solver, solution, deliver, session);
        }
        // While jobs remain the proof has not failed, even if no tree meets --max-guesses yet.
        solution.summary.status = Status::Bounded;
        self.certificate.forgo("the proof is not over", session);
        deliver(solution)
    }
}

/// Goes on until there are jobs to do, or the proof is over.
fn advance(
    folder: &Folder,
    mut round: Round,
    resources: &Resources,
    session: &Session,
) -> Result<(Round, Solution)> {
    while !session.must_end() {
        let merged = match round.plan.merge(&round.results, resources, session) {
            Err(Error::Stopped) => break,
            merged => merged?,
        };
        let has_next = merged.next.is_some();
        if let Some(next) = merged.next {
            round = folder.begin(next)?;
        }
        if !has_next || round.plan.jobs() > 0 {
            folder.write_jobs(&round)?;
            return Ok((round, merged.solution));
        }
    }
    Err(session.stopped_before("the merge was done, but no work is lost"))
}
