//! What goes into a formula: a number for each symbol.

use crate::alphabet::{Alphabet, narrow};
use crate::code::Code;
use crate::{say, unlisted};

/// What a formula needs to know of its game.
#[derive(Debug)]
pub(crate) struct Symbols {
    pub alphabet: Alphabet,
    /// The alphabet in the order in which the user wrote it.
    pub stated: Alphabet,
    pub length: usize,
    /// Whether secrets hold nothing but digits.
    pub has_digit_secrets: bool,
    /// Whether the formula comes from a stored file, and so is never refused as unclear.
    pub is_stored: bool,
}

/// The number that each symbol stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Numerals {
    pub values: Vec<i64>,
    /// The base in which `number` reads a code.
    pub base: i64,
    are_digits: bool,
}

impl Numerals {
    /// A digit's value, or in other alphabets the symbol's index. The base keeps different codes
    /// apart, and in order.
    pub fn new(alphabet: &Alphabet) -> Self {
        let digits = alphabet.symbols().iter().map(|symbol| symbol.to_digit(10).map(i64::from));
        let count = alphabet.symbols().len() as i64;
        let digits: Option<_> = digits.collect();
        let are_digits = digits.is_some();
        Self {
            values: digits.unwrap_or_else(|| (0..count).collect()),
            base: count.max(10),
            are_digits,
        }
    }

    /// The numbers that a person would expect, if they are not these, and how they differ. A digit
    /// is then its value in any alphabet, a number of digits is decimal, and any other symbol has
    /// its place in the stated alphabet, or the next number that is free.
    pub fn expected(&self, symbols: &Symbols) -> Option<(Self, String)> {
        let Symbols { alphabet, stated, has_digit_secrets, .. } = symbols;
        let digit = |&symbol: &char| narrow(symbol).to_digit(10).map(i64::from);
        let mut taken = Vec::from_iter(alphabet.symbols().iter().filter_map(digit));
        let mut other = |symbol: char, index: i64| {
            let wish = stated.position(symbol).map_or(index, i64::from);
            let free = (wish..).find(|number| !taken.contains(number)).unwrap_or(wish);
            taken.push(free);
            free
        };
        let value = |(symbol, index)| digit(symbol).unwrap_or_else(|| other(*symbol, index));
        let values = Vec::from_iter(alphabet.symbols().iter().zip(0..).map(value));
        let highest = values.iter().copied().max().unwrap_or(0);
        let base = if *has_digit_secrets { 10 } else { self.base.max(highest + 1) };
        let renumbered = (0..values.len()).filter(|&at| values[at] != self.values[at]);
        let how = match renumbered.min_by_key(|&at| digit(&alphabet.symbols()[at]).is_none()) {
            Some(at) => say!(
                "it would take `{symbol}` for {taken} and not {meant}, since that is its place \
                 in the alphabet {alphabet}, counted from 0; write an alphabet in which each \
                 digit has its own place, such as *1-9 or 0-9a-f (that of a list is always \
                 sorted)",
                symbol = alphabet.symbols()[at],
                taken = self.values[at],
                meant = values[at],
                alphabet
            ),
            None if base == self.base => return None,
            None => say!(
                "`number` would count in base {base}, since the alphabet has {base} symbols; \
                 write out the places, as in `10 * secret[0] + secret[1]`",
                base = self.base
            ),
        };
        Some((Self { values, base, ..*self }, how))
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
pub(super) struct Turn<'a> {
    pub secret: &'a Code,
    pub guess: &'a Code,
    pub strikes: u8,
    pub balls: u8,
}
