//! The arguments that `solve` and `split` share: a position, and the tree that is wanted for it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use numball_core::Objective;
use numball_solver::{Question, Resources, Solver};

use super::position::{self, Position};
use crate::options::clues::ClueArgs;
use crate::options::question::QuestionArgs;
use crate::options::rules::RuleArgs;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct RequestArgs {
    #[command(flatten)]
    question: QuestionArgs,
    /// Open with this guess; may repeat, for guesses that are played whatever the replies are
    #[arg(long, value_name = "CODE")]
    first: Vec<String>,
    #[command(flatten)]
    clues: ClueArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
}

impl RequestArgs {
    pub fn load(&self) -> Result<(Position, Question)> {
        let position = Position::load(&self.rules, &self.clues)?;
        let mut question = self.question.load(&position)?;
        let opening = self.first.iter().map(|guess| position.rules().guess(guess));
        question.opening = opening.collect::<Result<Vec<_>, _>>().context("--first")?;
        Ok((position, question))
    }

    /// The solver for what [`load`](Self::load) gave, or `None` if no secret fits the clues. It
    /// completes the question.
    pub fn solver(
        &self,
        position: &Position,
        resources: &Resources,
        question: &mut Question,
    ) -> Result<Option<Solver>> {
        let solver = position.solver(resources, question)?;
        solver.iter().try_for_each(|solver| self.question.meet_rival(solver, question))?;
        Ok(solver)
    }

    /// As [`load`](Self::load), with the objective that `--lies` implies unless another is named.
    pub fn load_with_lies(&self) -> Result<(Position, Question)> {
        self.rules.check_lies()?;
        let (position, mut question) = self.load()?;
        if !self.question.names_objective() {
            question.objective = Objective::Depth;
        }
        Ok((position, question))
    }

    /// The files that these arguments read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut inputs = position::inputs(&self.rules, &self.clues);
        inputs.extend(self.question.input());
        inputs
    }
}
