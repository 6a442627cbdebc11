//! The symbols that codes are made of.

use std::fmt;
use std::str::FromStr;

use crate::code::{Code, MAX_SYMBOLS};
use crate::nfc::composed;
use crate::unlisted;

/// How to get a `-` that makes no range.
const PLAIN_DASH: &str = "a plain `-` goes last, as in 0-9+*/=-";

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
    #[error("it has no symbols")]
    Empty,
    /// A range ends before it starts.
    #[error("the range `{0}-{1}` runs backwards ({hint})", hint = backwards_hint(*.0, *.1))]
    Backwards(char, char),
    /// A symbol is there twice.
    #[error(
        "it has `{0}` twice (write symbols and ranges with nothing between them, as in 0-9a-f; \
         {PLAIN_DASH})"
    )]
    Twice(char),
    /// A symbol is a space, a control character or a part of an emoji.
    #[error("{0:?} does not show by itself, so it cannot be a symbol; {hint}", hint = invisible_hint(*.0))]
    Invisible(char),
    /// There are more symbols than numball supports.
    #[error("it has more than {MAX_SYMBOLS} symbols, which is the limit")]
    TooMany,
}

fn backwards_hint(first: char, last: char) -> &'static str {
    let are_digits = first.is_ascii_digit() && last.is_ascii_digit();
    if are_digits { "a symbol is one character: write 0-9a for eleven" } else { PLAIN_DASH }
}

/// This control character is the first in any range that leaves ASCII, such as `+-×`.
fn invisible_hint(symbol: char) -> &'static str {
    if symbol == '\x7F' { PLAIN_DASH } else { "a symbol is one character" }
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

    /// Reads symbols and ranges, without composing the text first.
    pub(crate) fn as_written(text: &str) -> Result<Self, AlphabetError> {
        if let Some(joiner) = text.trim().chars().find(|&c| joins_emoji(c)) {
            return Err(AlphabetError::Invisible(joiner));
        }
        let ranges = ranges(text);
        if let Some(&(first, last)) = ranges.iter().find(|(first, last)| first > last) {
            return Err(AlphabetError::Backwards(first, last));
        }
        Self::new(ranges.into_iter().flat_map(|(first, last)| first..=last))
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
        Self::as_written(&composed(text))
    }
}

/// The ends of each range in an alphabet's text. A single symbol is both ends.
fn ranges(text: &str) -> Vec<(char, char)> {
    let written: Vec<char> = text.trim().chars().filter(|&c| !is_selector(c)).collect();
    let (mut ranges, mut rest) = (Vec::new(), written.as_slice());
    loop {
        let (first, last, after) = match rest {
            [first, '-', last, after @ ..] => (*first, *last, after),
            [symbol, after @ ..] => (*symbol, *symbol, after),
            [] => return ranges,
        };
        ranges.push((first, last));
        rest = after;
    }
}

/// A warning for a range that takes in punctuation, as `+-/` and `A-z` do.
pub fn odd_range(text: &str) -> Option<String> {
    const SHOWN: usize = 12;
    let is_odd = |&(first, last): &(char, char)| {
        first < last && (first..=last).any(|symbol| symbol.is_ascii_punctuation())
    };
    let (first, last) = ranges(text).into_iter().find(is_odd)?;
    let signs = (first..=last).filter(char::is_ascii_punctuation).take(SHOWN);
    let signs = Vec::from_iter(signs.map(String::from)).join(" ");
    Some(format!(
        "in the alphabet, `{first}-{last}` is a range, which takes in {signs} ({PLAIN_DASH})"
    ))
}

/// For people: runs of ASCII letters and digits are shortened to ranges.
impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let follows = |a: &char, b: &char| {
            a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && *a as u32 + 1 == *b as u32
        };
        for run in self.symbols.chunk_by(follows) {
            match run {
                [first, _, .., last] => write!(f, "{first}-{last}")?,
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
            ("1-53", AlphabetError::Twice('3')),
            ("a b", AlphabetError::Invisible(' ')),
            ("👍🏽👎", AlphabetError::Invisible('🏽')),
            ("가-힣", AlphabetError::TooMany),
        ] {
            assert_eq!(text.parse::<Alphabet>(), Err(error), "{text}");
        }
    }

    #[test]
    fn a_dash_in_the_middle_is_explained() {
        for text in ["0-9+-*/=", "0-9+-=", "+-×÷"] {
            assert!(
                text.parse::<Alphabet>().unwrap_err().to_string().contains(PLAIN_DASH),
                "{text}"
            );
        }
        assert!(
            odd_range("0-9+-/").unwrap().contains("`+-/` is a range, which takes in + , - . /")
        );
        for (text, is_odd) in [("A-z", true), ("0-9a-fA-F+-", false), ("а-яㄱ-ㅎ🟥-🟫", false)]
        {
            assert_eq!(odd_range(text).is_some(), is_odd, "{text}");
        }
    }

    #[test]
    fn case_matters_only_when_the_alphabet_has_both() {
        let alphabet: Alphabet = "aAb1".parse().unwrap();
        let found = ['a', 'A', 'B', '１', 'c'].map(|typed| alphabet.recognise(typed));
        assert_eq!(found, [Some(0), Some(1), Some(2), Some(3), None]);
    }
}
