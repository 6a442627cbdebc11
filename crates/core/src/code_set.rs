//! The codes that may be secrets, or guesses: counted and listed without being stored.

use std::sync::Arc;

use crate::code::Code;

/// A set of codes, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CodeSet {
    Generated(Pattern),
    /// Sorted, and with no code twice.
    Listed(Arc<[Code]>),
}

/// All the codes of one length that some symbols make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub length: usize,
    /// In rising order.
    pub symbols: Vec<u8>,
    pub repeats: bool,
    /// One of `symbols`, which may not come first.
    pub never_first: Option<u8>,
}

impl CodeSet {
    pub fn count(&self) -> u128 {
        match self {
            Self::Generated(pattern) => pattern.count(),
            Self::Listed(codes) => codes.len() as u128,
        }
    }

    pub fn iter(&self) -> Box<dyn Iterator<Item = Code> + Send + '_> {
        match self {
            Self::Generated(pattern) => Box::new(Odometer::new(pattern)),
            Self::Listed(codes) => Box::new(codes.iter().copied()),
        }
    }

    pub fn contains(&self, code: &Code) -> bool {
        match self {
            Self::Generated(pattern) => pattern.contains(code),
            Self::Listed(codes) => codes.binary_search(code).is_ok(),
        }
    }
}

impl Pattern {
    fn count(&self) -> u128 {
        let symbols = self.symbols.len() as u128;
        let choices =
            |place: u128| if self.repeats { symbols } else { symbols.saturating_sub(place) };
        let first = symbols - u128::from(self.never_first.is_some());
        first * (1..self.length as u128).map(choices).product::<u128>()
    }

    fn contains(&self, code: &Code) -> bool {
        // Most patterns have the whole alphabet, so a symbol is first sought at its own position.
        let has = |symbol: &u8| {
            self.symbols.get(usize::from(*symbol)) == Some(symbol) || self.symbols.contains(symbol)
        };
        code.symbols().len() == self.length
            && code.symbols().iter().all(has)
            && (self.repeats || code.repeated().is_none())
            && code.symbols().first() != self.never_first.as_ref()
    }
}

/// Walks a [`Pattern`] in order, depth first.
struct Odometer<'a> {
    pattern: &'a Pattern,
    code: Code,
    /// The place whose symbol is being chosen; the places before it are set.
    place: usize,
    /// For each place up to `place`, how many of the pattern's symbols it has tried.
    tried: Vec<usize>,
    /// Which symbols stand before `place`. Read only when symbols may not repeat.
    used: [bool; 256],
}

impl<'a> Odometer<'a> {
    fn new(pattern: &'a Pattern) -> Self {
        let code = Code::new(&vec![0; pattern.length]);
        Self { pattern, code, place: 0, tried: vec![0; pattern.length], used: [false; 256] }
    }
}

impl Iterator for Odometer<'_> {
    type Item = Code;

    fn next(&mut self) -> Option<Code> {
        loop {
            let Some(&symbol) = self.pattern.symbols.get(self.tried[self.place]) else {
                self.place = self.place.checked_sub(1)?;
                self.used[usize::from(self.code.symbols()[self.place])] = false;
                continue;
            };
            self.tried[self.place] += 1;
            let repeated = !self.pattern.repeats && self.used[usize::from(symbol)];
            if repeated || (self.place == 0 && self.pattern.never_first == Some(symbol)) {
                continue;
            }
            self.code.symbols_mut()[self.place] = symbol;
            if self.place + 1 == self.pattern.length {
                return Some(self.code);
            }
            self.used[usize::from(symbol)] = true;
            self.place += 1;
            self.tried[self.place] = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn walking_counting_and_membership_agree() {
        let every = |length| Pattern {
            length,
            symbols: (0..6).collect(),
            repeats: true,
            never_first: None,
        };
        for length in 1..=5 {
            for repeats in [false, true] {
                for never_first in [None, Some(0), Some(3)] {
                    let pattern =
                        Pattern { length, symbols: vec![0, 2, 3, 5], repeats, never_first };
                    let walked: Vec<Code> = Odometer::new(&pattern).collect();
                    let members: Vec<Code> = Odometer::new(&every(length))
                        .filter(|code| pattern.contains(code))
                        .collect();
                    assert_eq!(walked, members, "{pattern:?}");
                    assert_eq!(walked.len() as u128, pattern.count(), "{pattern:?}");
                    assert!(walked.is_sorted());
                }
            }
        }
    }
}
