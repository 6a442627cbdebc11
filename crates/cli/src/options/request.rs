//! The arguments that `solve` and `split` share: a position, and the tree that is wanted for it.

use std::path::PathBuf;

use anyhow::Result;
use numball_solver::Question;

use super::position::{self, Position};
use crate::options::clues::ClueArgs;
use crate::options::question::QuestionArgs;
use crate::options::rules::RuleArgs;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct RequestArgs {
    #[command(flatten)]
    question: QuestionArgs,
    /// Open with this guess
    #[arg(long, value_name = "CODE")]
    first: Option<String>,
    #[command(flatten)]
    clues: ClueArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

impl RequestArgs {
    pub fn load(&self) -> Result<(Position, Question)> {
        let position = Position::load(&self.rules, &self.clues)?;
        let mut question = self.question.load(position.rules(), &position.log.clues)?;
        question.first = position.guess("--first", self.first.as_deref())?;
        Ok((position, question))
    }

    /// The files that these arguments read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = position::inputs(&self.rules, &self.clues);
        inputs.extend(self.question.input());
        inputs
    }
}
