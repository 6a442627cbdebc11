//! `numball review`: what each guess of a game cost.

mod tree;

use std::path::PathBuf;

use numball_report::ReviewReport;
use numball_solver::{Error, Review};

use crate::error::Result;
use crate::options::{ClueOptions, ResourceOptions, RuleOptions};
use crate::response::Response;
use crate::session::Session;

const EXAMPLES: &str = "\
A guess's loss is how many more guesses it takes on average than the best one. It is exact if
the position is small enough. Otherwise it is an estimate, marked with ~.

Examples:
  numball review --clue '123 1 1' --clue '356 1 0' --clue '327 2 0'
  numball review game.txt --rules bulls-and-cows --exact
  numball review --tree mine.json";

/// Compare each guess of a game, or of a tree, with the one that needs the fewest guesses on average
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Prove every loss, however long that takes
    #[arg(long)]
    exact: bool,
    /// Review this saved tree: where it loses against the least total, which is always proved
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "clue"])]
    tree: Option<PathBuf>,
    /// With --tree, how many positions to print [default: 10]
    #[arg(long, value_name = "N", requires = "tree")]
    top: Option<usize>,
    #[command(flatten)]
    clues: ClueOptions,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    resources: ResourceOptions,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Response> {
        let resources = self.resources.resources(session.host);
        if let Some(path) = &self.tree {
            return tree::run(path, self.top.unwrap_or(10), &self.rules, &resources, session);
        }
        let position =
            self.clues.or_redirected(session).load(self.rules.open(session)?, session)?;
        position.check_playable()?;
        let (rules, log) = (position.rules(), position.log());

        session.host.begin("");
        let moves =
            Review { always_exact: self.exact, resources }.moves(rules, &log.clues, session);
        let moves = position.diagnosed(moves, session)?;
        match log.clues.len() - moves.len() {
            0 if moves.is_empty() => {
                session.note(words!("Give the game as a FILE, through a pipe, or with --clue."));
            }
            0 => {}
            _ if moves.is_empty() => return Err(Error::Stopped.into()),
            left => session.warn(words!("stopped: the last {} of the moves were not judged", left)),
        }
        let mut response = Response::of(&ReviewReport::new(rules, log, &moves));
        if moves.iter().any(|own| !own.is_exact) {
            response
                .document
                .note(session.spell(&words!("--exact proves every loss, which may take long.")));
        }
        Ok(response)
    }
}
