//! Refuses an alphabet that a person would read otherwise than numball does, such as `1~9`.
//!
//! It changes no alphabet's meaning, so a stored game simply skips it.

use crate::{phrase, say};

use super::{Piece, narrow, plain_dash};

const BRACKETS: [[char; 2]; 8] = [
    ['[', ']'],
    ['{', '}'],
    ['(', ')'],
    ['<', '>'],
    ['‘', '’'],
    ['“', '”'],
    ['「', '」'],
    ['【', '】'],
];

/// How the alphabet could be misread, and how to write it clearly.
pub(super) fn doubt(pieces: &[Piece]) -> Option<String> {
    let doubts = [pattern, separator, long_number, range_of_signs];
    doubts.into_iter().find_map(|doubt| doubt(pieces))
}

/// `[0-9]` and `\d`.
fn pattern(pieces: &[Piece]) -> Option<String> {
    let text = String::from_iter(pieces.iter().map(|piece| narrow(piece.first)));
    let encloses = |pair: &[char; 2]| {
        let inside = text.split_once(pair[0]).and_then(|(_, rest)| rest.split_once(pair[1]));
        inside.is_some_and(|(inside, _)| !inside.chars().all(is_sign))
    };
    let is_class = matches!(text.as_bytes(), [b'\\', letter, ..] if letter.is_ascii_alphabetic());
    let sign =
        BRACKETS.into_iter().find(encloses).map(|pair| pair[0]).or(is_class.then_some('\\'))?;
    Some(say!(
        "an alphabet is no pattern, so it would take `{sign}` for a symbol; write just symbols and \
         ranges, as in 0-9a-f, and put any signs that are symbols last",
        sign
    ))
}

/// `1~9`, `R,G` and `1to9`.
fn separator(pieces: &[Piece]) -> Option<String> {
    let is_no_sign = |piece: &Piece| !is_sign(piece.first);
    let spans_digits = |(before, _, after): &(Piece, String, Piece)| {
        before.digit().zip(after.digit()).is_some_and(|(first, last)| first + 1 < last)
    };
    let (before, between, after) = gaps(pieces, is_no_sign)
        .next()
        .or_else(|| gaps(pieces, |piece| piece.digit().is_some()).find(spans_digits))?;
    let (first, last) = (narrow(before.last), narrow(after.first));
    let is_range = (first..last).nth(1).is_some() && !between.contains(',');
    let range = if is_range { format!("{first}-{last}") } else { "0-9a-f".into() };
    Some(say!(
        "`{between}` stands between other symbols, and would be a symbol too; write a range with a \
         plain `-` and nothing else between symbols, as in {range}, or put `{between}` last if it \
         is meant as a symbol",
        between,
        range
    ))
}

/// Each stretch of other pieces between two that are an `end`, with those two.
fn gaps(
    pieces: &[Piece],
    end: impl Fn(&Piece) -> bool,
) -> impl Iterator<Item = (Piece, String, Piece)> {
    let ends = Vec::from_iter((0..pieces.len()).filter(|&at| end(&pieces[at])));
    let pairs = ends.clone().into_iter().zip(ends.into_iter().skip(1));
    pairs.filter_map(|(before, after)| {
        let between = &pieces[before + 1..after];
        let is_gap = !between.is_empty() && between.iter().all(|piece| !piece.is_range);
        let text = between.iter().map(|piece| piece.first).collect();
        is_gap.then(|| (pieces[before], text, pieces[after]))
    })
}

/// `1-10`.
fn long_number(pieces: &[Piece]) -> Option<String> {
    let is_numeric = |piece: &Piece| piece.first.is_numeric() && piece.last.is_numeric();
    let touch =
        |pair: &[Piece]| pair.iter().all(is_numeric) && pair[0].is_range != pair[1].is_range;
    pieces.windows(2).any(touch).then(|| {
        phrase!(
            "a symbol is one character, so a range cannot begin or end with a longer number; \
             write 0-9 for ten symbols and 0-9ab for twelve, or write out each digit, as in \
             1234567890"
        )
        .into()
    })
}

/// `+-/` and `A-z`.
fn range_of_signs(pieces: &[Piece]) -> Option<String> {
    const SHOWN: usize = 12;
    pieces.iter().filter(|piece| piece.is_range).find_map(|&Piece { first, last, .. }| {
        let signs = (first..=last.min('~')).filter(char::is_ascii_punctuation).take(SHOWN);
        let signs = Vec::from_iter(signs.map(String::from)).join(" ");
        (!signs.is_empty()).then(|| {
            say!(
                "`{first}-{last}` is a range, which takes in {signs}; write out each sign that \
                 is a symbol, and give each kind of letter its own range, as in A-Za-z \
                 ({plain_dash})",
                first,
                last,
                signs,
                plain_dash = plain_dash()
            )
        })
    })
}

/// Whether a character is punctuation, an arrow or a mathematical sign.
fn is_sign(symbol: char) -> bool {
    let is_among_signs = matches!(
        narrow(symbol),
        '!'..='~' | '¡'..='¿' | '×' | '÷' | '˜' | '\u{2010}'..='\u{205E}' | '\u{2190}'..='\u{22FF}'
            | '\u{3001}'..='\u{3020}' | '〰' | '・' | '\u{FE30}'..='\u{FE6F}'
    );
    is_among_signs && !symbol.is_alphanumeric()
}
