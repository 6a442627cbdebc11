//! The `numball` command. It turns flags into a request of `numball-api`, and prints the response.
//! Only `play`, which talks with the user, and `completions` are its own.
//!
//! This is a library only so that the Python package can hold the command too. It has no API.

mod host;
mod play;
mod terminal;

use std::ffi::OsString;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use numball_api::{Error, ErrorKind, Outcome, Request, Response, Result, Spelling};

use crate::host::Terminal;

const ABOUT: &str = "Count candidates, pick guesses and prove the best decision tree for number \
                     baseball, Bulls and Cows, Mastermind and Wordle";

const EXAMPLES: &str = "\
Examples:
  numball solve                       prove the best tree for 3 digits of 1-9
  numball count --clue '123 1 1'      count the secrets that fit a clue
  numball next --clue '123 1 1'       pick the next guess";

/// The commands that are no requests.
#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "one value is made, once")]
enum OwnCommand {
    Play(play::Args),
    /// Print a script that completes numball's commands and flags in a shell
    #[command(after_help = "Example:\n  source <(numball completions bash)")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

// The flag of `work` that is about the process. A doc comment here would replace its description.
#[derive(Args)]
#[command(next_help_heading = None)]
struct Heartbeat {
    /// Quit if the program that started this one is gone. To notice that, write an empty line to
    /// standard error every second, and quit when the write fails
    #[arg(long)]
    heartbeat: bool,
}

// A flag of every request that is about the terminal.
#[derive(Args)]
#[command(next_help_heading = None)]
struct Watching {
    /// Write a line of progress now and then, even if standard error is no terminal
    #[arg(long)]
    progress: bool,
}

fn grammar() -> clap::Command {
    let requests =
        Request::grammar(clap::Command::new("numball")).mut_subcommands(Watching::augment_args);
    OwnCommand::augment_subcommands(requests.mut_subcommand("work", Heartbeat::augment_args))
        .about(ABOUT)
        .long_about(None)
        .after_help(EXAMPLES)
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
}

/// Runs a command line, which begins with the program's name, and returns the exit code. It may
/// also end the process.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = match grammar().try_get_matches_from(arguments) {
        Ok(matches) => matches,
        // A bad value is told in the same words as in Python and the app.
        Err(said) if said.kind() == clap::error::ErrorKind::ValueValidation => {
            return complain(&numball_api::refusal(said)) as u8;
        }
        Err(said) => terminal::exit_with(&said),
    };
    let outcome = match matches.subcommand_name() {
        Some(name) if OwnCommand::has_subcommand(name) => run_own(&matches),
        _ => run_request(&matches),
    };
    outcome.unwrap_or_else(|error| complain(&error)) as u8
}

fn run_own(matches: &ArgMatches) -> Result<Outcome> {
    match OwnCommand::from_arg_matches(matches)? {
        OwnCommand::Play(game) => game.run(&Terminal::default()),
        OwnCommand::Completions { shell } => {
            // The generator panics when a write fails, so it is given memory to write to.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut grammar(), "numball", &mut script);
            terminal::stream(|out| Ok(out.write_all(&script)?)).map(|()| Outcome::Done)
        }
    }
}

fn run_request(matches: &ArgMatches) -> Result<Outcome> {
    let work = matches.subcommand_matches("work").map(Heartbeat::from_arg_matches).transpose()?;
    let host = Terminal::default().with_heartbeat(work.is_some_and(|own| own.heartbeat));
    if let Some((_, flags)) = matches.subcommand()
        && Watching::from_arg_matches(flags)?.progress
    {
        terminal::progress::log();
    }
    let request = Request::from_matches(matches)?;
    let as_json = request.wants_json();
    let response = numball_api::run(request, &host);
    host.finish();
    match response {
        Ok(response) => print(response, as_json, &host),
        Err(error) => {
            let outcome = complain(&error);
            let json = error.json(Spelling::Flags).filter(|_| as_json);
            json.map_or(Ok(()), |json| terminal::json(&json)).map(|()| outcome)
        }
    }
}

fn print(response: Response, as_json: bool, host: &Terminal) -> Result<Outcome> {
    let Response { outcome, json, document, data, failures, .. } = response;
    let outcome = failures.iter().fold(outcome, |_, failure| complain(failure));
    match (as_json, &data) {
        (true, None) => terminal::json(&json)?,
        (true, Some(_)) => {}
        (false, _) => terminal::show(&document)?,
    }
    data.map_or(Ok(()), |write| terminal::stream(|out| write(out, host))).map(|()| outcome)
}

fn complain(error: &Error) -> Outcome {
    let text = error.explain(Spelling::Flags);
    // Clues that contradict each other are an answer, and no mistake in the command.
    if error.kind() == ErrorKind::Contradiction {
        terminal::note(&text)
    } else {
        terminal::error(&text)
    }
    error.outcome()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_command_is_well_formed_and_has_an_example() {
        super::grammar().debug_assert();
        for command in super::grammar().get_subcommands().filter(|own| !own.is_hide_set()) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains(&format!("numball {}", command.get_name())), "{command}");
            assert!(command.get_about().is_some(), "{command}");
        }
    }
}
