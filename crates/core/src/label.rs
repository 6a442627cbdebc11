//! The text of a reply that a formula or a table gives.

use std::cmp::Ordering;
use std::fmt;

use ustr::Ustr;

use crate::say;

/// A reply as text. Two labels are the same reply if they read the same.
///
/// Each different text is stored once, for as long as the program runs, so a label is cheap to copy
/// and to compare. Labels sort by their values between commas, with numbers in rising order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Label(Ustr);

impl Label {
    /// The most different replies that a game may have, beside the hit.
    pub const MAX_PER_GAME: usize = u16::MAX as usize;

    /// The label with this text.
    pub fn new(text: &str) -> Self {
        Self(Ustr::from(text))
    }

    /// Its text.
    pub fn as_str(self) -> &'static str {
        self.0.as_str()
    }

    /// Why one of a reply's several values is refused: `a,b` and `c` would read as `a` and `b,c`.
    pub fn comma_in(value: &str) -> String {
        say!(
            "the value {value} has a comma, but commas separate the values of a reply, so \
             different replies could read the same; use another sign",
            value = format!("{value:?}")
        )
    }
}

impl Ord for Label {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other {
            return Ordering::Equal;
        }
        let values = |label: &Self| {
            label.as_str().split(',').map(|value| value.parse::<i64>().map_err(|_| value))
        };
        values(self).cmp(values(other)).then_with(|| self.as_str().cmp(other.as_str()))
    }
}

impl PartialOrd for Label {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value_and_before_words() {
        let texts = ["-1", "01", "1", "2", "2,-1", "2,0", "2,cold", "10", "cold", "hot"];
        assert!(texts.map(Label::new).is_sorted_by(|a, b| a < b));
    }
}
