//! The commands about clues.

mod count;
pub mod explain;
mod puzzle;
mod rules;
mod score;

use anyhow::{Result, ensure};

use crate::exit::Exit;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Count the secrets that fit some clues
    #[command(after_help = count::EXAMPLES)]
    Count(count::Arguments),
    /// Give the reply to a guess, or test another program's replies
    #[command(after_help = score::EXAMPLES)]
    Score(score::Arguments),
    /// List the presets, or describe one set of rules
    #[command(after_help = rules::EXAMPLES)]
    Rules(rules::Arguments),
    /// Write a set of clues to solve, as their number and then a clue a line
    #[command(after_help = puzzle::EXAMPLES)]
    Puzzle(puzzle::Arguments),
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Count(arguments) => arguments.run(),
            Self::Score(arguments) => arguments.run(),
            Self::Rules(arguments) => arguments.run(),
            Self::Puzzle(arguments) => arguments.run(),
        }
    }
}

/// The most secrets for a command that goes through them at every turn.
pub const MAX_SCANNED: u128 = 200_000_000;

/// Refuses a game with more `things` than a command can go through.
pub fn check_size(size: u128, things: &str, limit: u128) -> Result<()> {
    ensure!(
        size <= limit,
        "this game is too large: it has {size} {things}, and this command's limit is {limit}; \
         use a shorter --length or a smaller --alphabet"
    );
    Ok(())
}
