//! The `numball` command. `commands` has a module for each subcommand, `options` the flags that
//! they share, `terminal` what they print, and `files` what they write. `limit` keeps the time
//! limit for them all.
//!
//! This is a library only so that the Python package can hold the command too. It has no API.

mod commands;
mod disk;
mod exit;
mod files;
mod limit;
mod options;
mod remedy;
mod terminal;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;
use crate::exit::Exit;
#[doc(hidden)]
pub use crate::options::resources::{bytes, seconds};

const EXAMPLES: &str = "\
Examples:
  numball solve                       prove the best tree for 3 digits of 1-9
  numball count --clue '123 1 1'      count the secrets that fit a clue
  numball next --clue '123 1 1'       pick the next guess";

/// Count candidates, pick guesses and prove the best decision tree for number baseball, Bulls and
/// Cows, Mastermind and Wordle
#[derive(Parser)]
#[command(name = "numball", version, max_term_width = 100, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// Runs a command line, which begins with the program's name, and returns the exit code. It may
/// also end the process.
#[doc(hidden)]
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = Arguments::command().try_get_matches_from(arguments);
    let matches = matches.unwrap_or_else(|said| terminal::exit_with(&said));
    let Arguments { command } =
        Arguments::from_arg_matches(&matches).unwrap_or_else(|said| terminal::exit_with(&said));
    if let Some((_, flags)) = matches.subcommand() {
        // Looked up by name, so that any command with these flags keeps its limit.
        let time_limit = flags.try_get_one("time_limit").ok().flatten().copied();
        let json = matches!(flags.try_get_one("json"), Ok(Some(true)));
        limit::start(time_limit.filter(|_| command.is_timed_as_a_whole()), json);
    }
    let outcome = command.run();
    limit::keep_result();
    terminal::progress::hide();
    let exit = outcome.unwrap_or_else(|error| match error.downcast_ref() {
        Some(numball_solver::Error::Stopped) => limit::give_up(),
        _ => {
            terminal::error(remedy::explain(error.as_ref()));
            Exit::Refused
        }
    });
    exit as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_well_formed_and_has_an_example() {
        Arguments::command().debug_assert();
        for command in Arguments::command().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains(&format!("numball {}", command.get_name())), "{command}");
            for flag in command.get_arguments().filter(|own| own.get_long() == Some("time-limit")) {
                assert_eq!(flag.get_id(), "time_limit", "{command}");
            }
        }
    }
}
