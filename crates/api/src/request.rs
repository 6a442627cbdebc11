//! A command with its flags.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand};
use numball_formats::input::Settings;
use serde::{Deserialize, Deserializer, de};
use serde_json::{Map, Value};

use crate::commands::Command;
use crate::error::{Error, Result};
use crate::host::Host;
use crate::options::seconds;
use crate::position::Position;
use crate::response::Response;
use crate::words::Spelling;

/// A command with its flags. One grammar reads it from a command line and from keys, so every
/// front end accepts and refuses the same.
///
/// As serde data it is a map: `do` is the command, and the other keys are its flags.
pub struct Request {
    pub(crate) name: String,
    pub(crate) command: Command,
    pub(crate) common: Common,
    /// What goes with it that no flag can hold.
    pub attached: Attached,
}

// The flags that every command has. A doc comment here would replace each command's description.
#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = None)]
pub(crate) struct Common {
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Stop after this long, with the best result so far if there is one
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}

/// What a program can give with a request, beside flags.
#[derive(Default)]
pub struct Attached {
    /// The game and its clues, in place of the flags that state them.
    pub position: Option<Position>,
    /// Lists, weights, costs or a table as values, in place of their files.
    pub settings: Settings,
    /// Files that exist only for this request, by name.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// For `sweep`: the games, in place of axes.
    pub games: Vec<Position>,
    /// For `solve`: the strategy.
    pub strategy: Option<OwnStrategy>,
    /// For `sweep`: strategies to try after the built-in ones that are named, if any are.
    pub strategies: Vec<OwnStrategy>,
    /// Whether the response is to hold the result in every format, to be saved later.
    pub wants_rendered: bool,
    /// For `solve`: is given what a stop would give, as that improves. It serves a host that cannot
    /// ask the work to stop, and can only end it.
    #[allow(clippy::type_complexity)]
    pub on_interim: Option<Box<dyn Fn(Response, &dyn Host) + Send + Sync>>,
}

/// A strategy that is a function.
pub struct OwnStrategy {
    /// What it is called in results.
    pub name: String,
    /// The guess for a position. `None` says that the host has asked to stop.
    #[allow(clippy::type_complexity)]
    pub choose: Box<dyn Fn(Position) -> Option<String> + Send + Sync>,
}

impl Request {
    /// Adds every command, with its flags, to the grammar of a command line.
    pub fn grammar(root: clap::Command) -> clap::Command {
        Command::augment_subcommands(root).mut_subcommands(Common::augment_args)
    }

    /// The request that the [`grammar`](Self::grammar) has read.
    ///
    /// # Errors
    /// When the matches are those of another grammar.
    pub fn from_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let command = Command::from_arg_matches(matches)?;
        let common = Common::from_arg_matches(matches.subcommand().map_or(matches, |own| own.1))?;
        let name = matches.subcommand_name().unwrap_or_default().to_owned();
        Ok(Self { name, command, common, attached: Attached::default() })
    }

    /// Reads a command's flags from keys, with `-` or `_` between their words. A list repeats its
    /// flag, `true` sets a switch, and `null` or `false` leaves a flag out.
    ///
    /// # Errors
    /// When a command line with those flags would be refused.
    pub fn from_keys(command: &str, keys: &Map<String, Value>) -> Result<Self> {
        static GRAMMAR: std::sync::LazyLock<clap::Command> =
            std::sync::LazyLock::new(|| Request::grammar(clap::Command::new("numball")));
        let grammar = GRAMMAR.find_subcommand(command);
        let grammar = grammar.ok_or_else(|| words!("there is no command `{}`", command))?;
        let root = clap::Command::new("numball").subcommand(grammar.clone());
        let line = ["numball".into(), command.into()].into_iter();
        let matches = root.try_get_matches_from(line.chain(crate::keys::flags(grammar, keys)?));
        matches.and_then(|own| Self::from_matches(&own)).map_err(crate::keys::refusal)
    }

    /// Whether the result is wanted as JSON.
    pub fn wants_json(&self) -> bool {
        self.common.json
    }
}

impl<'de> Deserialize<'de> for Request {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut keys = Map::deserialize(deserializer)?;
        let command = keys.remove("do").ok_or_else(|| de::Error::missing_field("do"))?;
        let refusal = |error: Error| de::Error::custom(error.explain(Spelling::Flags));
        Self::from_keys(command.as_str().unwrap_or_default(), &keys).map_err(refusal)
    }
}

#[cfg(test)]
mod tests {
    use numball_core::remedy::Setting;

    use super::*;

    #[test]
    fn every_setting_is_a_flag() {
        let grammar = Request::grammar(clap::Command::new("numball"));
        let solve = grammar.find_subcommand("solve").unwrap();
        for setting in Setting::ALL {
            let is_its_flag = |argument: &clap::Arg| argument.get_long() == Some(setting.name());
            assert!(solve.get_arguments().any(is_its_flag), "{setting}");
        }
    }
}
