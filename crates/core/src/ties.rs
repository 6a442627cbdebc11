//! Who wins when two players take as many guesses.

use crate::keywords;

keywords! {
    /// Who wins a race or a duel in which both players take as many guesses.
    #[derive(Default)]
    Ties "rule for ties" {
        /// The first player, as when the two guess in turn. In a race, that is we.
        First = "first",
        /// The second player. In a race, that is the rival.
        Second = "second",
        /// Each gets half a win.
        #[default]
        Split = "split",
    }
}

impl Ties {
    /// The first player's points for a tie, where a win is worth 2.
    pub fn points(self) -> u64 {
        match self {
            Self::First => 2,
            Self::Second => 0,
            Self::Split => 1,
        }
    }

    /// The same rule, with the two players' names exchanged.
    pub fn reversed(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
            Self::Split => Self::Split,
        }
    }

    /// Whether it is the rule of a race that names none. Files leave that one out.
    pub fn is_split(&self) -> bool {
        *self == Self::Split
    }

    /// The first player's points when the two players take so many guesses.
    pub(crate) fn score(self, first: usize, second: usize) -> u64 {
        if first == second { self.points() } else { 2 * u64::from(first < second) }
    }
}
