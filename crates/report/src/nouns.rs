//! What the players of a game call its codes and their symbols. The symbols themselves tell.

use numball_core::wording::translated;
use numball_core::{Feedback, Rules, phrase};

use crate::wording::counted;

/// The initials that pages draw as pegs; `assets/scripts/moves.js` has the same test.
const COLOURS: &str = "RGBYOPVCMNWK";
const PRIMARY_COLOURS: &str = "RGBY";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nouns {
    Digits,
    Colours,
    Letters,
    /// Letters, in codes that come from a list.
    Words,
    Symbols,
}

impl Nouns {
    pub fn of(rules: &Rules) -> Self {
        let symbols = rules.alphabet().symbols();
        let among =
            |all: &str| symbols.iter().filter(|own| all.contains(own.to_ascii_uppercase())).count();
        let has_tiles = rules.built_in_feedback() == Some(Feedback::Positional);
        if symbols.iter().all(char::is_ascii_digit) {
            Self::Digits
        } else if !symbols.iter().all(|own| own.is_alphabetic()) {
            Self::Symbols
        } else if rules.spec().secrets.is_some() {
            Self::Words
        } else if !has_tiles && among(COLOURS) == symbols.len() && among(PRIMARY_COLOURS) >= 2 {
            Self::Colours
        } else {
            Self::Letters
        }
    }

    fn english(self) -> &'static str {
        match self {
            Self::Digits => "digit",
            Self::Colours => "colour",
            Self::Letters | Self::Words => "letter",
            Self::Symbols => "symbol",
        }
    }

    /// What one place of a code holds.
    pub fn symbol(self) -> &'static str {
        translated(self.english())
    }

    /// Such as `3 digits`.
    pub fn symbols(self, count: usize) -> String {
        counted(count as u64, self.english())
    }

    /// What a secret or a guess is.
    pub fn code(self) -> &'static str {
        if self == Self::Words { phrase!("word") } else { phrase!("code") }
    }
}
