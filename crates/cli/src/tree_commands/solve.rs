//! `numball solve`: a whole decision tree.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use numball_core::saved::Saved;
use numball_core::{Status, Summary};
use numball_solver::{Question, Resources, Technique};

use super::position::{self, Position};
use crate::exit::Exit;
use crate::export::{Destinations, TreeFormat};
use crate::options::clues::ClueArgs;
use crate::options::question::QuestionArgs;
use crate::options::resources::ResourceArgs;
use crate::options::rules::RuleArgs;
use crate::output::{self, Style, wording};
use crate::watch::Watch;

const EXAMPLES: &str = "\
Examples:
  numball solve
  numball solve --rules mastermind --objective average --out tree.json
  numball solve --clue '123 1 1' --strategy entropy --levels 3";

/// Build a whole decision tree: by default the best one, with a proof
#[derive(clap::Parser)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Save the tree as .json, .csv or .txt; may repeat
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// Levels of replies to print below the first guess
    #[arg(long, value_name = "N", default_value_t = 1)]
    levels: usize,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    question: QuestionArgs,
    /// Open with this guess
    #[arg(long, value_name = "CODE")]
    first: Option<String>,
    #[command(flatten)]
    clues: ClueArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    resources: ResourceArgs,
    /// Search without a technique, to repeat a proof by other means; may repeat
    #[arg(long, value_name = "TECHNIQUE", help_heading = "Advanced", value_parser = technique())]
    without: Vec<Technique>,
}

/// Reads a technique, and lists them all in the help.
fn technique() -> impl TypedValueParser<Value = Technique> {
    let names = Technique::ALL.iter().map(|technique| technique.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Technique>())
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (position, mut question) = self.load()?;
        let mut inputs = position::inputs(&self.rules, &self.clues);
        inputs.extend(self.question.input());
        let files = Destinations::<TreeFormat>::check(&self.out, &inputs)?;

        let mut resources = self.resources.resources();
        resources.without.clone_from(&self.without);
        let watch = Watch::start()?;
        let Some(solver) = position.solver(&resources, &mut question)? else {
            return position.contradiction(self.json);
        };
        let solution = solver.solve(&question, &watch)?;
        watch.finish();

        let summary = solution.summary;
        let (rules, clues) = (position.rules().clone(), position.log.clues.clone());
        let saved = solution.tree.map(|tree| Saved::new(rules, clues, tree, Some(summary.clone())));
        // The files come first, and neither failure may cost the other output of a long search.
        let written = saved.as_ref().map_or(Ok(()), |saved| {
            files.write(|format, out| format.write(saved, position.log.notation, out))
        });
        let printed = self.print(&position, &summary, saved.as_ref());
        written.and(printed)?;
        Ok(watch.exit(match summary.status {
            Status::Infeasible => Exit::No,
            Status::Unknown => Exit::NoAnswer,
            _ => Exit::Done,
        }))
    }

    /// What the command would find, with nothing printed or saved.
    pub fn summary(&self, resources: &Resources, watch: &Watch) -> Result<Summary> {
        let (position, mut question) = self.load()?;
        let solver = position.solver(resources, &mut question)?.context("no secret fits")?;
        Ok(solver.solve(&question, watch)?.summary)
    }

    fn load(&self) -> Result<(Position, Question)> {
        let position = Position::load(&self.rules, &self.clues)?;
        let mut question = self.question.load(position.rules(), &position.log.clues)?;
        question.first = position.guess("--first", self.first.as_deref())?;
        Ok((position, question))
    }

    fn print(&self, position: &Position, summary: &Summary, saved: Option<&Saved>) -> Result<()> {
        if self.json {
            return output::json(summary);
        }
        output::stream(|out| {
            writeln!(out, "{}\n{}", position.describe(), wording::result(summary))?;
            if let Some(counts) = summary.histogram.as_ref().filter(|counts| !counts.is_empty()) {
                writeln!(out, "\n{}", output::histogram(counts))?;
            }
            let Some(saved) = saved else { return Ok(()) };
            writeln!(out, "\n{}", Style::Strong.paint("The tree (reply -> next guess)"))?;
            saved.write_outline(out, self.levels, &|reply| position.log.notation.spell(reply))?;
            if summary.worst.is_some_and(|worst| worst.saturating_sub(1) as usize > self.levels) {
                writeln!(out, "\n--levels N shows more of it, and --out tree.txt saves it all.")?;
            }
            Ok(())
        })
    }
}
