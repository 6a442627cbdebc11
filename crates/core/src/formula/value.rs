//! What goes into a formula.

use crate::alphabet::Alphabet;
use crate::code::Code;
use crate::unlisted;

/// The number that each symbol stands for: a digit's value, or in other alphabets its index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Numerals {
    values: Vec<i64>,
    are_digits: bool,
}

#[cfg_attr(not(feature = "formulas"), allow(dead_code))]
impl Numerals {
    pub fn new(alphabet: &Alphabet) -> Self {
        let digits = alphabet.symbols().iter().map(|symbol| symbol.to_digit(10).map(i64::from));
        let indices = || (0..alphabet.symbols().len() as i64).collect();
        let digits: Option<_> = digits.collect();
        Self { are_digits: digits.is_some(), values: digits.unwrap_or_else(indices) }
    }

    /// The base in which `number` reads a code. It keeps different codes apart, and in order.
    pub fn base(&self) -> i64 {
        self.values.len().max(10) as i64
    }

    /// A symbol outside the alphabet is its value among digits, and else follows the last symbol.
    pub fn of<'a>(&'a self, code: &'a Code) -> impl Iterator<Item = i64> + 'a {
        let mut letters = unlisted::letters(code);
        let mut outside = move || {
            let digit = letters.next().and_then(|own| own.to_digit(10)).filter(|_| self.are_digits);
            digit.map_or(self.values.len() as i64, i64::from)
        };
        let value = |&symbol: &u8| self.values.get(usize::from(symbol)).copied();
        code.symbols().iter().map(value).map(move |value| value.unwrap_or_else(&mut outside))
    }
}

/// The variables of a reply formula.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "formulas"), allow(dead_code))]
pub(super) struct Turn<'a> {
    pub secret: &'a Code,
    pub guess: &'a Code,
    pub strikes: u8,
    pub balls: u8,
}
