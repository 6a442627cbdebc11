//! The games that have a name.

use super::spec::{RuleSpec, Scope};
use crate::keywords;

keywords! {
    /// A built-in game.
    Preset "preset" {
        /// 3 different digits of 1-9.
        Baseball = "baseball",
        /// 3 different digits of 0-9.
        BaseballZero = "baseball-zero",
        /// 4 different digits of 0-9, told as strikes and balls.
        Baseball4 = "baseball-4",
        /// 4 different digits of 0-9, told as bulls and cows.
        BullsAndCows = "bulls-and-cows",
        /// 4 of 1-6, with repeats.
        Mastermind = "mastermind",
        /// 5 of 1-8, with repeats.
        SuperMastermind = "super-mastermind",
    }
}

impl Preset {
    /// What the game is called on pages and in reports.
    pub fn title(self) -> &'static str {
        match self {
            Self::Baseball => "Number baseball",
            Self::BaseballZero => "Number baseball with 0",
            Self::Baseball4 => "Four-digit number baseball",
            Self::BullsAndCows => "Bulls and Cows",
            Self::Mastermind => "Mastermind",
            Self::SuperMastermind => "Super Mastermind",
        }
    }

    /// The game's settings.
    pub fn spec(self) -> RuleSpec {
        let (length, alphabet, repeats) = match self {
            Self::Baseball => (3, "1-9", Scope::None),
            Self::BaseballZero => (3, "0-9", Scope::None),
            Self::Baseball4 | Self::BullsAndCows => (4, "0-9", Scope::None),
            Self::Mastermind => (4, "1-6", Scope::All),
            Self::SuperMastermind => (5, "1-8", Scope::All),
        };
        RuleSpec {
            length: Some(length),
            alphabet: Some(alphabet.to_owned()),
            repeats: Some(repeats),
            ..RuleSpec::default()
        }
    }
}
