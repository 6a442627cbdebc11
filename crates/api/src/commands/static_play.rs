//! `numball static`: guesses that are all chosen before any reply is seen.

use numball_report::StaticReport;

use crate::error::Result;
use crate::options::{ClueOptions, ResourceOptions, RuleOptions};
use crate::response::Response;
use crate::session::Session;

const EXAMPLES: &str = "\
Examples:
  numball static
  numball static --rules mastermind --size 3
  numball static --guess 123 --guess 456
  numball static --rules super-mastermind --time-limit 60";

/// Find the fewest guesses, all chosen in advance, whose replies tell every secret apart
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Find instead the K guesses that sort the secrets into the most classes
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    size: Option<u32>,
    /// Search for nothing, and score these guesses; may repeat
    #[arg(long, value_name = "CODE", conflicts_with = "size")]
    guess: Vec<String>,
    #[command(flatten)]
    clues: ClueOptions,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        let position = self.clues.load(self.rules.open(session)?, session)?;
        let guesses = position.read_guesses("--guess", &self.guess)?;
        let solver = position.solver(&self.resources.resources(session.host), session)?;
        let set = match self.size {
            Some(size) => solver.static_of_size(size as usize, session),
            None if guesses.is_empty() => solver.static_fewest(session),
            None => solver.static_score(&guesses, session),
        }?;
        Ok(Response::of(&StaticReport::new(position.subject(), &set)))
    }
}
