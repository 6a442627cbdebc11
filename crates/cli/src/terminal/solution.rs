//! How `solve` and `merge` save and print a solution.

use std::path::PathBuf;

use anyhow::Result;
use numball_core::{Clue, Rules, Status, Summary};
use numball_formats::input::Notation;
use numball_formats::saved::Saved;
use numball_report::{SolutionReport, Subject, TreeReport};
use numball_solver::Solution;
use serde::Serialize;

use crate::exit::Exit;
use crate::files::Destinations;
use crate::files::certificate::Written;
use crate::options::tree_out::TreeOutArgs;
use crate::terminal::{self, Style};

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct OutputArgs {
    #[command(flatten)]
    out: TreeOutArgs,
    /// Levels of replies to print below the first guess
    #[arg(long, value_name = "N", default_value_t = 1)]
    levels: usize,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
}

impl OutputArgs {
    /// Makes sure that the files can be written, and are none of the `inputs`.
    pub fn check(&self, inputs: &[PathBuf]) -> Result<Output> {
        let files = Destinations::check::<TreeReport>(&self.out.paths, inputs)?
            .for_excel(self.out.excel)?;
        Ok(Output { files, dot_levels: self.out.dot_levels, levels: self.levels, json: self.json })
    }
}

pub struct Output {
    pub files: Destinations,
    dot_levels: Option<usize>,
    levels: usize,
    json: bool,
}

#[derive(Serialize)]
struct Extended<'a, K> {
    #[serde(flatten)]
    summary: &'a Summary,
    #[serde(flatten)]
    more_keys: K,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<&'a Written>,
}

impl Output {
    /// Saves the tree and prints the result. In JSON, `more_keys` follow those of the summary.
    ///
    /// `certify` may take long, and may fail, so it is called only once the tree is saved.
    pub fn deliver(
        &self,
        rules: &Rules,
        clues: &[Clue],
        notation: Notation,
        mut solution: Solution,
        more_keys: impl Serialize,
        certify: Option<impl FnOnce(&Solution) -> Result<Written>>,
    ) -> Result<Exit> {
        let tree = if certify.is_some() { solution.tree.clone() } else { solution.tree.take() };
        let certify = || certify.map(|certify| certify(&solution)).transpose();
        let summary = &solution.summary;
        let keep = |tree| Saved::new(rules.clone(), clues.to_vec(), tree, Some(summary.clone()));
        let saved = tree.map(keep);
        if saved.is_none() {
            self.files.forgo("there is no tree");
        }
        // A search may have taken hours, so the result is printed even if a file fails.
        let written = saved.as_ref().map_or(Ok(()), |saved| {
            self.files.write(&TreeReport::new(saved, notation).with_dot_levels(self.dot_levels))
        });
        let (printed, certified) = if self.json {
            let certified = certify();
            let certificate = certified.as_ref().ok().and_then(Option::as_ref);
            (terminal::json(&Extended { summary, more_keys, certificate }), certified)
        } else {
            let report = SolutionReport::new(Subject::new(rules, clues, notation), summary);
            let printed = terminal::report(&report, false).and_then(|()| {
                saved.map_or(Ok(()), |saved| self.print_top(&saved, summary, notation))
            });
            (printed, certify())
        };
        if let (Err(first), Err(_)) = (&written, &certified) {
            terminal::error(first);
        }
        certified.and(written).and(printed)?;
        Ok(match summary.status {
            Status::Infeasible => Exit::No,
            Status::Unknown => Exit::NoAnswer,
            _ => Exit::Done,
        })
    }

    /// Prints the first `--levels` of the tree.
    fn print_top(&self, saved: &Saved, summary: &Summary, notation: Notation) -> Result<()> {
        terminal::text(|out| {
            writeln!(out, "\n{}", Style::Strong.paint("The tree (reply -> next guess)"))?;
            saved.write_outline(out, self.levels, notation)?;
            if summary.worst.is_some_and(|worst| worst.saturating_sub(1) as usize > self.levels) {
                writeln!(
                    out,
                    "\n--levels N shows more of it, and --out tree.html saves it all as a page."
                )?;
            }
            Ok(())
        })
    }
}
