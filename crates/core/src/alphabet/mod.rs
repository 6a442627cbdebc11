//! The symbols that codes are made of.

mod clarity;

use std::fmt;
use std::str::FromStr;

use crate::code::{Code, MAX_SYMBOLS};
use crate::nfc::composed;
use crate::{phrase, say, unlisted};

/// How to get a `-` that makes no range.
fn plain_dash() -> &'static str {
    phrase!("a plain `-` goes last, as in 0-9+*/=-")
}

/// An ordered set of symbols, written as symbols and ranges: `1-9`, `0-9a-f`, `RGBYOP`, `가나다라`.
///
/// A `-` that comes first or last is a symbol itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alphabet {
    symbols: Vec<char>,
}

/// Why some symbols are not a valid alphabet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AlphabetError {
    /// There is no symbol.
    #[error("{}", say!("it has no symbols"))]
    Empty,
    /// A range ends before it starts.
    #[error("{}", say!(
        "the range `{first}-{last}` runs backwards ({hint})",
        first = .0,
        last = .1,
        hint = backwards_hint(*.0, *.1)
    ))]
    Backwards(char, char),
    /// A symbol is there twice.
    #[error("{}", say!(
        "it has `{symbol}` twice (write symbols and ranges with nothing between them, as in \
         0-9a-f; {plain_dash})",
        symbol = .0,
        plain_dash = plain_dash()
    ))]
    Twice(char),
    /// A symbol is a space, a control character or a part of an emoji.
    #[error("{}", say!(
        "{symbol} does not show by itself, so it cannot be a symbol; {hint}",
        symbol = format!("{:?}", .0),
        hint = invisible_hint(*.0)
    ))]
    Invisible(char),
    /// There are more symbols than numball supports.
    #[error("{}", say!(
        "it has more than {max_symbols} symbols, which is the limit",
        max_symbols = MAX_SYMBOLS
    ))]
    TooMany,
    /// People could read it otherwise than numball would. The text says how to write it clearly.
    #[error("{0}")]
    Unclear(String),
}

fn backwards_hint(first: char, last: char) -> &'static str {
    let are_digits = first.is_ascii_digit() && last.is_ascii_digit();
    if are_digits {
        phrase!("a symbol is one character: write 0-9a for eleven")
    } else {
        plain_dash()
    }
}

/// This control character is the first in any range that leaves ASCII, such as `+-×`.
fn invisible_hint(symbol: char) -> &'static str {
    if symbol == '\x7F' { plain_dash() } else { phrase!("a symbol is one character") }
}

impl Alphabet {
    pub(crate) fn new(source: impl IntoIterator<Item = char>) -> Result<Self, AlphabetError> {
        let mut symbols = Vec::new();
        for symbol in source {
            if symbol.is_whitespace() || symbol.is_control() {
                return Err(AlphabetError::Invisible(symbol));
            } else if symbols.contains(&symbol) {
                return Err(AlphabetError::Twice(symbol));
            } else if symbols.len() == MAX_SYMBOLS {
                return Err(AlphabetError::TooMany);
            }
            symbols.push(symbol);
        }
        if symbols.is_empty() {
            return Err(AlphabetError::Empty);
        }
        Ok(Self { symbols })
    }

    /// Reads symbols and ranges, without composing the text first. It refuses an unclear one, unless
    /// that `is_stored`.
    pub(crate) fn read(text: &str, is_stored: bool) -> Result<Self, AlphabetError> {
        if let Some(joiner) = text.trim().chars().find(|&c| joins_emoji(c)) {
            return Err(AlphabetError::Invisible(joiner));
        }
        let pieces = pieces(text);
        if let Some(doubt) = clarity::doubt(&pieces).filter(|_| !is_stored) {
            return Err(AlphabetError::Unclear(doubt));
        }
        if let Some(piece) = pieces.iter().find(|piece| piece.first > piece.last) {
            return Err(AlphabetError::Backwards(piece.first, piece.last));
        }
        Self::new(pieces.into_iter().flat_map(|piece| piece.first..=piece.last))
    }

    /// The alphabet of a game whose codes are names.
    pub(crate) fn empty() -> Self {
        Self { symbols: Vec::new() }
    }

    /// The symbols, in order.
    pub fn symbols(&self) -> &[char] {
        &self.symbols
    }

    /// A code as text. A symbol from some other, larger alphabet shows as `�`.
    pub(crate) fn spell(&self, code: &Code) -> String {
        let mut letters = unlisted::letters(code);
        let mut symbol =
            |&at: &u8| self.symbols.get(usize::from(at)).copied().or_else(|| letters.next());
        code.symbols().iter().map(|at| symbol(at).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    }

    /// The position of exactly this symbol.
    pub fn position(&self, symbol: char) -> Option<u8> {
        self.symbols.iter().position(|&own| own == symbol).map(|at| at as u8)
    }

    /// The position of a symbol as a person may type it: in full width, or in the other letter
    /// case if the alphabet has only one.
    pub fn recognise(&self, typed: char) -> Option<u8> {
        self.position(typed).or_else(|| {
            let narrow = narrow(typed);
            let alike = |own: char| own.to_lowercase().eq(narrow.to_lowercase());
            let other_case = || self.symbols.iter().position(|&own| alike(own));
            self.position(narrow).or_else(|| other_case().map(|at| at as u8))
        })
    }
}

/// The ASCII form of a full-width character; any other character stays as it is.
pub fn narrow(symbol: char) -> char {
    const WIDE_TO_ASCII: u32 = '！' as u32 - '!' as u32;
    match symbol {
        '！'..='～' => char::from_u32(symbol as u32 - WIDE_TO_ASCII).unwrap_or(symbol),
        _ => symbol,
    }
}

/// Whether a character only picks the look of the one before it, as in `❤️`.
pub fn is_selector(symbol: char) -> bool {
    matches!(symbol, '\u{FE0E}' | '\u{FE0F}')
}

/// Whether a character has no width, or makes one emoji of several: a keycap or a skin tone.
fn joins_emoji(symbol: char) -> bool {
    matches!(symbol, '\u{200B}'..='\u{200F}' | '\u{FEFF}' | '\u{20E3}' | '\u{1F3FB}'..='\u{1F3FF}')
}

impl FromStr for Alphabet {
    type Err = AlphabetError;

    fn from_str(text: &str) -> Result<Self, AlphabetError> {
        Self::read(&composed(text), false)
    }
}

/// A range in an alphabet's text, or a single symbol, which is then both ends.
#[derive(Clone, Copy)]
struct Piece {
    first: char,
    last: char,
    is_range: bool,
}

impl Piece {
    /// Its value, if it is a single digit.
    fn digit(&self) -> Option<u32> {
        narrow(self.first).to_digit(10).filter(|_| !self.is_range)
    }
}

fn pieces(text: &str) -> Vec<Piece> {
    let written: Vec<char> = text.trim().chars().filter(|&c| !is_selector(c)).collect();
    let (mut pieces, mut rest) = (Vec::new(), written.as_slice());
    loop {
        let (first, last, is_range, after) = match rest {
            [first, '-', last, after @ ..] => (*first, *last, true, after),
            [symbol, after @ ..] => (*symbol, *symbol, false, after),
            [] => return pieces,
        };
        pieces.push(Piece { first, last, is_range });
        rest = after;
    }
}

/// For people: runs of ASCII letters and digits are shortened to ranges, unless a range would then
/// seem to end in a longer number, as in `1-90`.
impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_joined = |a: &char, b: &char| {
            let are_digits = a.is_ascii_digit() && b.is_ascii_digit();
            are_digits
                || a.is_ascii_alphabetic() && b.is_ascii_alphabetic() && *a as u32 + 1 == *b as u32
        };
        for run in self.symbols.chunk_by(is_joined) {
            match *run {
                [first, _, .., last] if (first..=last).eq(run.iter().copied()) => {
                    write!(f, "{first}-{last}")?
                }
                _ => run.iter().try_for_each(|symbol| write!(f, "{symbol}"))?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_symbols_and_ranges() {
        for (text, symbols) in [
            ("1-4", "1234"),
            ("7-9a-c", "789abc"),
            ("가나다", "가나다"),
            ("-+", "-+"),
            ("ab-", "ab-"),
            ("1234567890a-c", "1234567890abc"),
            ("*1-3", "*123"),
            ("0-2+*/=-", "012+*/=-"),
            ("0-2()×÷", "012()×÷"),
            ("1X2", "1X2"),
            ("A2-5TJ", "A2345TJ"),
            ("←↑→↓AB", "←↑→↓AB"),
            ("a🟥b♠", "a🟥b♠"),
        ] {
            let alphabet: Alphabet = text.parse().unwrap();
            assert_eq!(String::from_iter(alphabet.symbols()), symbols);
            assert_eq!(alphabet.to_string(), text);
        }
    }

    #[test]
    fn names_what_is_wrong() {
        for (text, error) in [
            ("", AlphabetError::Empty),
            ("0-9+-*/=", AlphabetError::Backwards('+', '*')),
            ("9-1", AlphabetError::Backwards('9', '1')),
            ("1-53-4", AlphabetError::Twice('3')),
            ("a b", AlphabetError::Invisible(' ')),
            ("👍🏽👎", AlphabetError::Invisible('🏽')),
            ("가-힣", AlphabetError::TooMany),
        ] {
            assert_eq!(text.parse::<Alphabet>(), Err(error), "{text}");
        }
    }

    #[test]
    fn an_unclear_alphabet_is_refused_with_the_clear_one() {
        for (texts, advice) in [
            (
                "1~9 1～9 １～９ 1〜9 1–9 1—9 1−9 １－９ 1..9 1…9 1:9 1→9 1to9 1ー9 1에서9",
                "as in 1-9,",
            ),
            ("a~f a_f", "as in a-f,"),
            ("ㄱ~ㅎ", "as in ㄱ-ㅎ,"),
            ("R,G R|G 1,2,3 🔴,🔵 1~10 a-c-d", "nothing else between symbols"),
            ("0-9,a-f", "put `,` last"),
            (r"[0-9] [0-9]+ ^[a-z]{3}$ {1..9} (1-6) <1-6> “1-9” ［0-9］ \d", "no pattern"),
            ("1-10 0-15 1-12 10-20 9-10 0-99 01-09 1-90", "longer number"),
            ("0-9+-/", "`+-/` is a range, which takes in + , - . /;"),
            ("A-z 0-z 0-9+-= +-×÷ 0-9+-*/=", plain_dash()),
        ] {
            for text in texts.split(' ') {
                let error = text.parse::<Alphabet>().expect_err(text).to_string();
                assert!(error.contains(advice), "{text}: {error}");
            }
        }
        for text in ["1-46-9", "0-9a-fA-F+-", "а-яㄱ-ㅎ🟥-🟫", "-0-9+", "1-1", "10"] {
            assert!(text.parse::<Alphabet>().is_ok(), "{text}");
        }
    }

    #[test]
    fn a_stored_alphabet_keeps_its_symbols() {
        for (text, symbols) in
            [("1~9", "1~9"), ("1-10", "10"), ("[0-2]", "[012]"), ("+-/", "+,-./")]
        {
            assert_eq!(String::from_iter(Alphabet::read(text, true).unwrap().symbols()), symbols);
        }
    }

    #[test]
    fn case_matters_only_when_the_alphabet_has_both() {
        let alphabet: Alphabet = "aAb1".parse().unwrap();
        let found = ['a', 'A', 'B', '１', 'c'].map(|typed| alphabet.recognise(typed));
        assert_eq!(found, [Some(0), Some(1), Some(2), Some(3), None]);
    }
}
