//! `solve --lies`: a tree against a setter who may give false replies.

use anyhow::{Result, ensure};
use numball_solver::{Error, Resources, Solution, Solver};

use super::Args;
use crate::exit::Exit;
use crate::files::certificate::Written;
use crate::terminal::watch::Watch;

impl Args {
    pub(super) fn run_with_lies(&self, lies: usize) -> Result<Exit> {
        ensure!(
            !self.checkpoint.is_given(),
            "--checkpoint cannot save a search with --lies; --time-limit ends one with the best \
             that it has"
        );
        ensure!(
            !self.certificate.is_given(),
            "a result with --lies has no certificate, since the checker knows only true replies. To \
             check the tree, save it with --out and use `numball verify`"
        );
        let output = self.output.check(&self.request.inputs())?;
        output.files.check_lies(lies)?;
        let (position, mut question) = self.request.load_with_lies()?;

        let (rules, log) = (position.rules().clone().identifying(), &position.log);
        let watch = Watch::start()?;
        let resources = self.resources();
        let solved =
            Solver::solve_with_lies(&rules, &log.clues, lies, &question, &resources, &watch);
        watch.finish();
        let solution = match solved {
            Err(Error::NoCandidates) => return position.contradiction(self.output.json),
            solved => solved?,
        };
        let uncertified = None::<fn(&Solution) -> Result<Written>>;
        let exit = self.deliver(&output, &rules, log, solution, uncertified)?;
        Ok(watch.exit(exit))
    }

    /// What the command would find, with nothing printed or saved. `None` without `--lies`.
    pub fn solve_with_lies(
        &self,
        resources: &Resources,
        watch: &Watch,
    ) -> Result<Option<Solution>> {
        let Some(lies) = self.lies else { return Ok(None) };
        let (position, question) = self.request.load_with_lies()?;
        let (rules, clues) = (position.rules(), &position.log.clues);
        Ok(Some(Solver::solve_with_lies(rules, clues, lies, &question, resources, watch)?))
    }
}
