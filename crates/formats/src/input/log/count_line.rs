//! The first line of a programming exercise: the number of clues, perhaps beside the length of a
//! code and the number of symbols.

use numball_core::Rules;

use super::reading::LineError;
use crate::input::error::excerpt;

/// A line that is a count line, unless a reply follows and shows it to be a guess.
pub(super) struct CountLine {
    pub line: usize,
    /// Its numbers, with nothing between them.
    pub digits: String,
    count: String,
}

impl CountLine {
    pub fn read(text: &str, line: usize, rules: &Rules) -> Option<Self> {
        let cells = text.split([' ', '\t', ',', ';', '"']).filter(|cell| !cell.is_empty());
        let mut numbers = Vec::from_iter(cells.take(4));
        let digits = numbers.concat();
        let is_clue = numbers.len() > 1 && numbers[0].len() == rules.length();
        if is_clue || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let sizes = [rules.length(), rules.alphabet().symbols().len()];
        for size in sizes.iter().take(numbers.len().checked_sub(1)?) {
            numbers.remove(numbers.iter().position(|own| own.parse() == Ok(*size))?);
        }
        let [count] = numbers[..] else { return None };
        Some(Self { line, digits, count: count.to_owned() })
    }

    /// Checks the count against the clues that were `found`.
    pub fn check(&self, found: usize, rules: &Rules) -> Result<(), LineError> {
        if self.count.parse() == Ok(found) {
            return Ok(());
        }
        let is_guess = rules.guess(&self.digits).is_ok();
        let other = if is_guess { "this guess has no reply, or else " } else { "" };
        let count = excerpt(&self.count);
        let cause =
            format!("{other}the count line promises {count} clues, but the log has {found}");
        Err((self.line, cause.into()))
    }
}
