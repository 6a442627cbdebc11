//! A secret or a guess.

use std::fmt;

/// The most symbols in a code.
pub(crate) const MAX_LENGTH: usize = 15;

/// The most symbols in an alphabet.
pub(crate) const MAX_SYMBOLS: usize = 255;

/// A row of symbols, each stored as its position in the game's [`Alphabet`](crate::Alphabet).
///
/// Codes come from [`Rules`](crate::Rules), which also turns them into text. They sort as the alphabet does.
/// In a game that is a [table](crate::ReplyTable), a code only stands for a name, and its symbols
/// mean nothing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code {
    symbols: [u8; MAX_LENGTH],
    length: u8,
}

impl Code {
    /// The caller has checked that there are at most [`MAX_LENGTH`] symbols.
    pub(crate) fn new(symbols: &[u8]) -> Self {
        let mut code = Self { symbols: [0; MAX_LENGTH], length: symbols.len() as u8 };
        code.symbols_mut().copy_from_slice(symbols);
        code
    }

    /// The code of a table's name with this number. Such codes sort by their numbers.
    pub(crate) fn numbered(number: usize) -> Self {
        Self::new(&(number as u32).to_be_bytes())
    }

    /// The reverse of [`numbered`](Self::numbered).
    #[inline]
    pub(crate) fn number(&self) -> Option<usize> {
        Some(u32::from_be_bytes(self.symbols().try_into().ok()?) as usize)
    }

    /// The same symbols with a number in the unused places, if it fits there.
    pub(crate) fn tagged(mut self, mut tag: usize) -> Option<Self> {
        for byte in &mut self.symbols[usize::from(self.length)..] {
            (*byte, tag) = (tag as u8, tag >> 8);
        }
        (tag == 0).then_some(self)
    }

    /// The number that [`tagged`](Self::tagged) gave it, or 0.
    pub(crate) fn tag(&self) -> usize {
        let unused = &self.symbols[usize::from(self.length)..];
        unused.iter().rev().fold(0, |tag, &byte| tag << 8 | usize::from(byte))
    }

    /// The symbol in each place, as a position in the alphabet. In a word that was
    /// [played](crate::Rules::played) but is in no list, a letter outside the alphabet is 255.
    #[inline]
    pub fn symbols(&self) -> &[u8] {
        &self.symbols[..usize::from(self.length)]
    }

    pub(crate) fn symbols_mut(&mut self) -> &mut [u8] {
        &mut self.symbols[..usize::from(self.length)]
    }

    /// How many places hold `symbol`.
    pub(crate) fn occurrences(&self, symbol: u8) -> usize {
        self.symbols().iter().filter(|&&own| own == symbol).count()
    }

    /// The first symbol that stands in more than one place.
    pub fn repeated(&self) -> Option<u8> {
        self.symbols().iter().copied().find(|&symbol| self.occurrences(symbol) > 1)
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Code{:?}", self.symbols())
    }
}
