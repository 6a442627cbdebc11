//! Errors, with their remedies as flags.

use std::error::Error;

use numball_formats::input::InputError;
use numball_report::Spelling;

/// The message of an error and of each error under it, with the flags that would avoid them.
pub fn explain(error: &(dyn Error + 'static)) -> String {
    Spelling::Flags.explain(error)
}

/// The cause of an input error and its remedy, without the file and the line.
pub fn explain_cause(error: &InputError) -> String {
    format!("{}{}", error.cause(), Spelling::Flags.advice(error))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;
    use numball_core::remedy::Setting;
    use numball_formats::input::{Log, Settings};

    use super::*;

    #[test]
    fn every_setting_is_a_flag() {
        let command = crate::Arguments::command();
        let solve = command.find_subcommand("solve").unwrap();
        for setting in Setting::ALL {
            let is_its_flag = |argument: &clap::Arg| argument.get_long() == Some(setting.name());
            assert!(solve.get_arguments().any(is_its_flag), "{setting}");
        }
    }

    #[test]
    fn the_remedy_of_a_nested_error_stands_before_the_quoted_line() {
        let game = Settings::default().load(&()).unwrap();
        let error = anyhow::Error::new(Log::read("012 1 1", &game).unwrap_err()).context("--clue");
        assert_eq!(
            explain(error.as_ref()),
            "--clue: line 1: the guess `012` has `0`, which is not in the alphabet 1-9; \
             for such a game, use --rules baseball-zero or --alphabet 0-9\n    012 1 1"
        );
    }
}
