//! Saves a tree, and makes the response to a search for one.

use std::path::{Path, PathBuf};

use numball_core::{Rules, Status, phrase};
use numball_formats::input::read_text;
use numball_formats::saved::Saved;
use numball_report::{Format, Save, SolutionReport, TreeReport, VerifiedTree};
use numball_solver::Solution;

use super::record::Record;
use super::{Outputs, better};
use crate::error::{Error, Result};
use crate::host::Host;
use crate::position::Position;
use crate::response::{Outcome, Response};
use crate::session::Session;

/// The flags that save a tree.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct TreeOptions {
    /// Save the tree as .json, .csv, .txt, .html (a page), .md or .dot, as source in .py, .js or
    /// .cpp, or its chart as .svg; may repeat
    #[arg(long, value_name = "FILE")]
    pub out: Vec<PathBuf>,
    /// Write .csv files for Excel, so that it keeps leading zeros and any language
    #[arg(long, requires = "out")]
    excel: bool,
    /// Levels of replies in a .dot file [default: as many as fit 100 boxes, and at least 1]
    #[arg(long, value_name = "N", requires = "out")]
    dot_levels: Option<usize>,
}

/// The flags that save and show the tree of a search.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct SolutionOptions {
    #[command(flatten)]
    pub tree: TreeOptions,
    /// Levels of replies to print below the first guess
    #[arg(long, value_name = "N", default_value_t = 1)]
    levels: usize,
}

impl TreeOptions {
    /// The files for a tree of this game, with so many lies.
    pub fn claim(&self, rules: &Rules, lies: usize, session: &Session) -> Result<Outputs> {
        let outputs = Outputs::claim(&self.out, TreeReport::FORMATS, self.excel, session)?;
        outputs.check_game(rules, lies)?;
        // Any file of data may be an input whose name is not known, unless it is a saved tree.
        for (path, format) in outputs.filled(session).filter(|_| session.has_unnamed_input()) {
            let is_data =
                matches!(format, Format::Json | Format::Csv | Format::Excel | Format::Text);
            require!(
                !is_data
                    || read_text(session, path, None).is_ok_and(|own| Saved::is_own_format(&own)),
                "--out {}: that file is no saved tree, and may be an input; choose another name",
                path.display()
            );
        }
        Ok(outputs)
    }

    pub fn write(&self, outputs: &Outputs, tree: TreeReport, session: &Session) -> Vec<Error> {
        let (saved, is_from_file) = tree.source();
        let tree = Record::of_tree(saved, is_from_file).on(tree.with_dot_levels(self.dot_levels));
        outputs.write(&|format, out| tree.write(format, out), session)
    }

    /// Saves what a search has found, but not over a better tree if the search was stopped.
    fn write_found(
        &self,
        outputs: &Outputs,
        saved: &Saved,
        position: &Position,
        session: &Session,
    ) -> Vec<Error> {
        let tree = TreeReport::new(saved, position.log().notation);
        if saved.summary.as_ref().is_some_and(|own| own.status == Status::Bounded) {
            return self.write(
                &outputs.sparing(&|old| better::tree(old, saved), session),
                tree,
                session,
            );
        }
        self.write(outputs, tree, session)
    }
}

impl SolutionOptions {
    /// Saves the tree, and makes the response.
    pub fn deliver(
        &self,
        outputs: &Outputs,
        position: &Position,
        Solution { tree, summary, .. }: Solution,
        session: &Session,
    ) -> Result<Response> {
        let mut response = Response::of(&SolutionReport::new(position.subject(), &summary));
        response.outcome = match summary.status {
            Status::Infeasible => Outcome::No,
            Status::Unknown => Outcome::NoAnswer,
            _ => Outcome::Done,
        };
        let Some(tree) = tree else {
            outputs.forgo("there is no tree", session);
            return Ok(response);
        };
        let is_all_shown = summary.worst.unwrap_or(0).saturating_sub(1) as usize <= self.levels;
        let (rules, clues) = (position.rules().clone(), position.clues().to_vec());
        let mut saved = Saved::new(rules, clues, tree, Some(summary));
        saved.notation = position.game().stated_notation;
        response.failures = self.tree.write_found(outputs, &saved, position, session);
        if !session.common.json {
            let mut top = Vec::new();
            saved.write_outline(&mut top, self.levels, position.log().notation)?;
            let document = response.document.heading(phrase!("The tree (reply -> next guess)"));
            document.preformatted(String::from_utf8(top)?.trim_end());
            if !is_all_shown {
                let more = "--levels=N shows more of it, and --out={} saves it all as a page.";
                document.paragraph(session.spell(&words!(more, "tree.html")));
            }
        }
        response.tree = Some((saved, position.clone()));
        Ok(response)
    }
}

/// Saves the [`tree`](Response::tree) of a response, as `--out` would have. A tree that
/// `is_imported` was read from a file, so its pages say that its status is only claimed.
///
/// # Errors
/// When the tree has no such format, or the file is one of the `inputs` or cannot be
/// written.
pub fn save_tree(
    (saved, position): (Saved, &Position),
    is_imported: bool,
    path: &Path,
    (excel, dot_levels): (bool, Option<usize>),
    inputs: &[PathBuf],
    host: &dyn Host,
) -> Result<()> {
    Session::run(host, |session| {
        inputs.iter().for_each(|input| session.protect(input));
        let options = TreeOptions { out: vec![path.to_owned()], excel, dot_levels };
        let outputs = options.claim(&saved.rules, saved.lies, session)?;
        let mut failures = if is_imported {
            let stop = || session.is_overdue();
            let verified = VerifiedTree::new(saved, position.log().notation, &stop)?;
            options.write(&outputs, verified.tree(), session)
        } else {
            options.write_found(&outputs, &saved, position, session)
        };
        failures.pop().map_or(Ok(()), Err)
    })
}
