//! Finds what may be a code in a record.

use std::ops::Range;

use super::lexicon::{Lexicon, Word};

/// A stretch of a record that is written like a code.
pub(super) struct Span {
    pub range: Range<usize>,
    /// Its symbols, with nothing between them.
    pub code: String,
    /// Whether it is one field, and not a run of them.
    pub is_whole: bool,
    /// Whether its symbols are given by their names.
    pub is_named: bool,
}

impl Lexicon<'_> {
    /// Whether `text` is written like a code, be it a legal one or not.
    pub fn is_code_shaped(&self, text: &str) -> bool {
        let is_numeric = || self.rules.alphabet().symbols().iter().any(char::is_ascii_digit);
        // Any word may be played in a game of listed words, but a row of tiles is no word.
        let is_unlisted_row = || {
            self.rules.is_listed()
                && self.meaning(text) == Word::Piece
                && self.rules.guess(text).is_err()
        };
        text.chars().count() == self.rules.length()
            && (text.chars().all(|c| self.may_be_symbol(c)) && !is_unlisted_row()
                || text.chars().all(|c| c.is_ascii_digit()) && is_numeric())
    }

    /// Whether `c` is a symbol, or a letter of the script in which the listed words are written.
    fn may_be_symbol(&self, c: char) -> bool {
        let alphabet = self.rules.alphabet();
        let is_alike = |&own: &char| own.is_alphabetic() && script(own) == script(c);
        alphabet.recognise(c).is_some()
            || self.rules.is_listed()
                && c.is_alphabetic()
                && alphabet.symbols().iter().any(is_alike)
    }

    /// The runs of letters, digits and symbols. A Korean particle is no part of the code before it.
    pub fn fields(&self, text: &str) -> Vec<Range<usize>> {
        let kind = |c: char| match c {
            _ if c.is_ascii_alphanumeric() || self.rules.alphabet().position(c).is_some() => {
                Some(true)
            }
            _ if c.is_alphanumeric() => Some(script(c) == script('a') || self.may_be_symbol(c)),
            _ => self.symbol(c.encode_utf8(&mut [0; 4])).map(|_| true),
        };
        let mut fields: Vec<Range<usize>> = Vec::new();
        let mut before = None;
        for (at, c) in text.char_indices() {
            let own = kind(c);
            match (own, fields.last_mut()) {
                (None, _) => {}
                (_, Some(field)) if own == before => field.end = at + c.len_utf8(),
                _ => fields.push(at..at + c.len_utf8()),
            }
            before = own;
        }
        fields
    }

    /// Each field that is a code, and each run of single symbols that starts with one, such as
    /// `1 2 3` or `red, red, blue`.
    pub fn spans(&self, text: &str) -> Vec<Span> {
        let fields = self.fields(text);
        let spelled = Vec::from_iter(fields.iter().map(|own| self.symbols(&text[own.clone()])));
        let is_named = |at: usize| spelled[at] != text[fields[at].clone()];
        let is_single = |at: usize| spelled[at].chars().count() == 1;
        let gap_after = |at: usize| &text[fields[at].end..fields[at + 1].start];
        let span = |first: usize| {
            let is_whole = self.is_code_shaped(&spelled[first]);
            let run = first..first + if is_whole { 1 } else { self.rules.length() };
            let code = spelled.get(run.clone())?.concat();
            if !is_whole {
                let is_even = (first..run.end - 1).all(|at| gap_after(at) == gap_after(first));
                let continues = || {
                    first > 0 && is_single(first - 1) && gap_after(first - 1) == gap_after(first)
                };
                if !self.is_code_shaped(&code) || !is_even || continues() {
                    return None;
                }
            }
            let range = fields[first].start..fields[run.end - 1].end;
            Some(Span { range, code, is_whole, is_named: run.clone().any(is_named) })
        };
        (0..fields.len()).filter_map(span).collect()
    }

    /// A field with each name of a symbol replaced by the symbol.
    fn symbols(&self, field: &str) -> String {
        let each = field.chars().map(|c| self.symbol(c.encode_utf8(&mut [0; 4])));
        (self.symbol(field).map(String::from))
            .or_else(|| each.collect())
            .unwrap_or_else(|| field.to_owned())
    }
}

/// A number that the letters of one script share.
fn script(letter: char) -> u32 {
    match letter {
        ..='\u{24F}' | '\u{1E00}'..='\u{1EFF}' => 0,
        '가'..='힣' => '가' as u32,
        '一'..='鿿' => '一' as u32,
        _ => letter as u32 >> 8,
    }
}
