//! The header of a table, which says which columns matter and in what order.

use super::lexicon::{Lexicon, Word};
use super::tokens::Token;
use crate::input::notation::Mark;

const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

/// Headings that name a mark only as a pair, when the header has no plainer words.
const PAIRED: [(&str, [&str; 2]); 2] =
    [("strikes", ["correct", "full"]), ("balls", ["near", "close"])];

/// Headings of a column that tells games apart.
const OWNERS: [&str; 6] = ["player", "name", "game", "이름", "플레이어", "참가자"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Secret,
    Guess,
    /// The reply, or one of its numbers.
    Reply,
    Other,
}

pub(super) struct Header {
    /// `None` for spaces.
    delimiter: Option<char>,
    columns: Vec<Column>,
    /// What the numbers of a reply count, from left to right.
    pub order: Vec<Mark>,
    owner: Option<usize>,
}

/// The cells of a row.
pub(super) struct Cells<'a> {
    pub secret: Option<&'a str>,
    pub guess: &'a str,
    pub reply: Vec<&'a str>,
    /// The cells that the header shows to be no part of the clue.
    pub others: Vec<&'a str>,
}

impl Cells<'_> {
    /// Whether the row is empty, or the ruled line under a header.
    pub fn is_blank(&self) -> bool {
        self.reply.iter().chain([&self.guess]).all(|cell| cell.chars().all(|c| "-:".contains(c)))
    }
}

impl Header {
    pub fn read(text: &str, lexicon: &Lexicon) -> Option<Self> {
        let is_full = |header: &Self| header.names_the_guess() && header.order.len() > 1;
        let plain = Self::read_plain(text, lexicon);
        if plain.as_ref().is_some_and(is_full) {
            return plain;
        }
        // A label may come first: `Format: guess balls strikes`.
        let headings = text.split_once(':').map_or(text, |(_, rest)| rest);
        Self::read_plain(&in_plain_words(headings), lexicon).filter(is_full).or(plain)
    }

    fn read_plain(text: &str, lexicon: &Lexicon) -> Option<Self> {
        let delimiter = delimiter(text);
        let cells = cells(text, delimiter);
        let is_value = |cell: &&str| {
            let is_code =
                lexicon.meaning(cell) == Word::Unknown && lexicon.rules.guess(cell).is_ok();
            let is_count = |own: &Token| {
                own.number() > Some(0) && own.text.is_ascii() && own.text.len() > 1
                    || own.word == Word::Piece && !own.text.is_ascii()
            };
            cell.starts_with(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic)
                || lexicon.counts_marks(cell)
                || lexicon.tokens(cell).iter().any(is_count)
                || lexicon.has_tiles()
                    && lexicon.tiles(cell).is_some_and(|row| row.len() == lexicon.rules.length())
                || is_code && delimiter.is_none()
        };
        let has_speaker = text.contains(':') && !text.trim_end().ends_with(':');
        let has_names = || lexicon.spans(text).iter().any(|span| span.is_named);
        if cells.len() < 2 || cells.iter().any(is_value) || has_speaker || has_names() {
            return None;
        }
        let mut columns: Vec<Column> = cells.iter().map(|cell| column(cell, lexicon)).collect();
        settle_guess(&mut columns, &cells, lexicon);
        let order = order(text, lexicon)?;
        let is_prose = match delimiter {
            Some(_) => cells.iter().any(|cell| lexicon.tokens(cell).len() > 4),
            None if columns.contains(&Column::Guess) => {
                // In `Enter a guess` the article is no mark.
                lexicon.has(text, Word::Filler) || order.len() == 1 && cells.contains(&"a")
            }
            None => columns.contains(&Column::Other),
        };
        let names_a_guess = columns.contains(&Column::Guess) && columns.contains(&Column::Reply);
        // In a game of letters, `guess hit` is a clue.
        let is_clue = lexicon.rules.played(cells[0]).is_ok()
            && (!names_a_guess || cells.len() == 2 && !order.is_empty());
        let is_header = names_a_guess
            || order.len() > 1
            || delimiter.is_some() && has_unknown_marks(&columns, &cells, lexicon);
        let owner = cells.iter().position(|cell| OWNERS.contains(&cell.to_lowercase().as_str()));
        (is_header && !is_prose && !is_clue).then_some(Self { delimiter, columns, order, owner })
    }

    /// Whether the header fails to say what the `numbers` bare numbers in `row` count.
    pub fn is_unclear(&self, row: &str, numbers: usize) -> bool {
        match self.order[..] {
            [] => {
                let is_row = self.delimiter.is_some_and(|delimiter| row.contains(delimiter));
                is_row && numbers > 1 && !self.columns.contains(&Column::Reply)
            }
            [mark] => numbers == 1 || mark != Mark::Strike,
            _ => false,
        }
    }

    /// The player or the game that a row belongs to, if a column tells.
    pub fn owner<'a>(&self, text: &'a str) -> Option<&'a str> {
        let cells = cells(text, self.delimiter);
        cells
            .get(self.owner?)
            .copied()
            .filter(|cell| !cell.is_empty() && cells.len() == self.columns.len())
    }

    pub fn names_the_guess(&self) -> bool {
        self.columns.contains(&Column::Guess)
    }

    /// The cells of a row, unless it has another shape than the header.
    pub fn pick<'a>(&self, text: &'a str) -> Option<Cells<'a>> {
        let cells = cells(text, self.delimiter);
        let needed = self.columns.iter().rposition(|&column| column != Column::Other)? + 1;
        let spills = cells.iter().skip(self.columns.len()).any(|cell| !cell.is_empty());
        // With only spaces between them, an empty cell would shift the rest.
        let shifts = self.delimiter.is_none() && cells.len() != self.columns.len();
        if cells.len() < needed || spills || shifts || !self.columns.contains(&Column::Reply) {
            return None;
        }
        let under = |wanted| {
            let cells = cells.iter().zip(&self.columns).filter(move |(_, own)| **own == wanted);
            cells.map(|(cell, _)| cell.strip_suffix(".0").unwrap_or(cell))
        };
        Some(Cells {
            secret: under(Column::Secret).next(),
            guess: under(Column::Guess).next()?,
            reply: under(Column::Reply).collect(),
            others: under(Column::Other).collect(),
        })
    }
}

fn delimiter(text: &str) -> Option<char> {
    DELIMITERS.into_iter().find(|&delimiter| text.contains(delimiter))
}

/// The headings, with each of the [`PAIRED`] as the mark that it names.
fn in_plain_words(text: &str) -> String {
    let plain = |cell: &str| {
        let known = PAIRED.iter().find(|(_, all)| all.contains(&cell.to_lowercase().as_str()));
        known.map_or(cell, |(mark, _)| mark).to_owned()
    };
    let delimiter = delimiter(text);
    Vec::from_iter(cells(text, delimiter).into_iter().map(plain))
        .join(&delimiter.unwrap_or(' ').to_string())
}

/// Whether a heading for the guess is followed by two or more that are not understood.
fn has_unknown_marks(columns: &[Column], cells: &[&str], lexicon: &Lexicon) -> bool {
    columns.iter().position(|&column| column == Column::Guess).is_some_and(|at| {
        let later = cells[at + 1..].iter().filter(|cell| !cell.is_empty());
        lexicon.tokens(cells[at]).len() == 1 && later.count() > 1
    })
}

fn cells(text: &str, delimiter: Option<char>) -> Vec<&str> {
    let mut quoted = false;
    let parts = |c: char| {
        quoted ^= c == '"';
        !quoted && delimiter.map_or(c.is_whitespace(), |delimiter| c == delimiter)
    };
    let cells = text.split(parts).map(|cell| cell.trim_matches(|c| " \"'[]{}=".contains(c)));
    cells.filter(|cell| delimiter.is_some() || !cell.is_empty()).collect()
}

fn column(cell: &str, lexicon: &Lexicon) -> Column {
    let tokens = lexicon.heading_tokens(cell);
    let has = |word| tokens.iter().any(|token| token.word == word);
    if tokens.iter().any(Token::is_mark) {
        Column::Reply
    } else if has(Word::Round) || has(Word::Left) || has(Word::Number(0)) || cell.contains('#') {
        Column::Other
    } else if has(Word::Secret) || cell == "정답" {
        Column::Secret
    } else if has(Word::Reply) {
        Column::Reply
    } else if has(Word::Guess) {
        Column::Guess
    } else {
        Column::Other
    }
}

/// Leaves one column of guesses, and no second form of the reply. In `number,guess` the first
/// counts the rows.
fn settle_guess(columns: &mut [Column], cells: &[&str], lexicon: &Lexicon) {
    let has_marks = |cell: &&str| lexicon.heading_tokens(cell).iter().any(Token::is_mark);
    let marks_are_named = cells.iter().any(has_marks);
    let named = cells.iter().position(|cell| cell.eq_ignore_ascii_case("guess"));
    let guess = named.or(columns.iter().rposition(|&column| column == Column::Guess));
    for (index, (column, cell)) in columns.iter_mut().zip(cells).enumerate() {
        let is_spare = match column {
            Column::Guess => Some(index) != guess,
            Column::Reply => marks_are_named && !has_marks(cell),
            Column::Secret | Column::Other => false,
        };
        if is_spare {
            *column = Column::Other;
        }
    }
}

/// The marks that the header names. There is none if it names one twice, or `B` alone.
fn order(text: &str, lexicon: &Lexicon) -> Option<Vec<Mark>> {
    let named = lexicon.heading_tokens(text).into_iter().filter_map(|token| match token.word {
        Word::Mark(mark, notation) => Some((mark, notation)),
        _ => None,
    });
    let named: Vec<_> = named.collect();
    let b = named.iter().find_map(|(_, notation)| notation.as_ref()?.meaning_of_b());
    let mut order = Vec::new();
    for (mark, _) in named {
        let mark = if mark == Mark::B { b? } else { mark };
        // `strikes (S)` names one mark, and `strikes,balls,strikes` is no header.
        match order.iter().position(|&earlier| earlier == mark) {
            None => order.push(mark),
            Some(at) if at + 1 == order.len() => {}
            Some(_) => return None,
        }
    }
    Some(order)
}
