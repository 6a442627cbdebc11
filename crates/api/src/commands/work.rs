//! `numball work`: turns a job into its result.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use numball_formats::input::read_stored;
use numball_solver::{Error, Monitor};
use serde_json::json;

use crate::error::{Place, Result};
use crate::host::StandardInput;
use crate::options::ResourceOptions;
use crate::response::Response;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  numball work proof/round-01-0000.job
  numball work proof/*.job
  numball work - < round-01-0000.job > round-01-0000.result";

/// Do a job that `split` or `merge` wrote
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file X.job, whose result is written beside it as X.result; `-` reads the job from
    /// standard input and writes the result to standard output
    #[arg(value_name = "JOB", required = true)]
    jobs: Vec<PathBuf>,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        if self.jobs == [Path::new("-")] {
            let is_typed = session.files().standard_input() == StandardInput::Terminal;
            require!(!is_typed, "give the job on standard input: numball work - < X.job");
            let result =
                self.work(&read_stored(session, &self.jobs[0])?, "standard input", session)?;
            let write = move |out: &mut dyn Write, _: &Session| Ok(out.write_all(&result)?);
            return Ok(Response::default().streaming(write, session));
        }
        let results = Vec::from_iter(self.jobs.iter().map(|job| job.with_extension("result")));
        let mut folders = BTreeSet::new();
        for (path, beside) in self.jobs.iter().zip(&results) {
            let job = read_stored(session, path)?;
            let unwritable = || words!("cannot write {}", beside.display());
            // The check goes through the folder, which may hold very many jobs.
            if folders.insert(beside.parent()) {
                session.files().check_writable(beside).within(unwritable())?;
            }
            let result = self.work(&job, &path.display().to_string(), session)?;
            let saved = session.files().save(beside, &|out| out.write_all(&result));
            saved.within(unwritable())?;
        }
        let results = Vec::from_iter(results.iter().map(|path| path.display().to_string()));
        Ok(Response { json: json!({ "results": results }), ..Response::default() })
    }

    fn work(&self, job: &[u8], name: &str, session: &Session) -> Result<Vec<u8>> {
        session.host.begin(name);
        let resources = self.resources.resources(session.host);
        match (!session.must_end()).then(|| numball_solver::work(job, &resources, session)) {
            None | Some(Err(Error::Stopped)) => {
                Err(session.stopped_before(&format!("{name} was done")))
            }
            Some(Err(Error::File(reason))) => {
                let cause = "{}: {}. `numball merge` rewrites each job that has no result";
                Err(words!(cause, name, reason).into())
            }
            Some(outcome) => outcome.within(words!("{}", name)),
        }
    }
}
