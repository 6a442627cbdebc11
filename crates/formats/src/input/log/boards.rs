//! Clues of a game with several boards. Each board's reply is read as in a game with one.
//!
//! ```text
//! line = [turn] guess separator row [comment] | comment | title
//! row  = (reply | "-") { "|" (reply | "-") }
//! ```
//!
//! Between rows of tiles, spaces, `,` or `;` serve as well as `|`.

use std::ops::Range;

use numball_core::remedy::{Remedy, Setting, Value};
use numball_core::{BoardReplies, Cause, Clue, Code, Feedback, Reply, Rules, phrase, say};

use super::grammar::Field;
use super::lexicon::Lexicon;
use super::lines::{Reader, starts_comment};
use super::named::{self, Spelling};
use super::records::in_words;
use super::reply::{self, Written};
use super::turns::{Layout, Turn};
use super::{line_of, normalised};
use crate::input::{Game, InputError, Source};

impl Reader<'_> {
    /// Reads a trimmed line.
    pub fn line_of_boards(&mut self, line: &str) -> Result<(), InputError> {
        let has_guess = named::has_guess(&self.game.rules, line);
        let is_aside = match self.replies {
            Some(_) => !has_guess && starts_comment(line),
            None => self.is_comment(line) || self.is_title(line, has_guess),
        };
        if is_aside {
            self.pass_over(line);
            return Ok(());
        }
        let may_be_title = self.turns.is_empty() && !line.contains(BoardReplies::SEPARATOR);
        let (guess, row) = self.clue_of_boards(line).map_err(|mut cause| {
            if may_be_title {
                let advice = phrase!("if the line is no clue, put `#` before it");
                cause.text = say!("{cause}; {advice}", cause = cause.text, advice);
            }
            cause
        })?;
        self.turn(guess, row, Layout::Beside)
    }

    /// A heading of columns is none, since it may give the numbers below it another order. A title
    /// may begin with a word of the game, as `Daily Dordle` does, but then has no reply after it.
    fn is_title(&self, line: &str, has_guess: bool) -> bool {
        let is = |kind| self.lexicon.find(kind, line).is_some();
        let has_row = line.contains(BoardReplies::SEPARATOR)
            || has_guess && words(line).skip(1).any(|word| self.lexicon.is_like_a_reply(word));
        self.turns.is_empty() && !has_row && is("title") && !is("columns")
    }

    /// The guess and the replies of a line.
    pub fn clue_of_boards(&mut self, line: &str) -> Result<(Code, Written), Cause> {
        let guess = |text| match self.replies {
            Some(_) => named::guess(&self.game.rules, text),
            None => self.code_cell(text, false).map(|code| (code, Spelling::Exact)),
        };
        let cuts = named::cuts(line);
        let mut starts =
            Vec::from_iter(cuts.iter().filter_map(|own| Some((guess(own.0).ok()?, own.1))));
        if starts.is_empty() {
            let fault = guess(cuts.first().map_or(line, |own| own.0)).err();
            return Err(fault.unwrap_or_else(|| phrase!("this guess has no reply").into()));
        }
        starts.sort_by_key(|((_, spelling), _)| *spelling);
        let mut readings = Vec::new();
        for ((guess, spelling), rest) in starts {
            let rows = named::without_comments(rest).map(|text| self.row(&guess, text));
            readings.extend(rows.map(|row| row.map(|row| (spelling, guess, row))));
        }
        let mut valid = readings.iter().flatten();
        let Some(best) = valid.next() else { return readings.remove(0).map(|own| (own.1, own.2)) };
        match valid.any(|own| own.0 == best.0 && own != best) {
            true => {
                Err(phrase!("this can be read in two ways; put the guess and each reply in quotes")
                    .into())
            }
            false => Ok((best.1, best.2.clone())),
        }
    }

    /// The replies of all boards to `guess`.
    pub fn row(&mut self, guess: &Code, text: &str) -> Result<Written, Cause> {
        let rules = &self.game.rules;
        let is_row =
            |own: &Vec<_>| own.len() == rules.boards() || text.contains(BoardReplies::SEPARATOR);
        self.replies_of(guess, Some(cells(text, rules)).filter(is_row).unwrap_or(vec![text]))
    }

    /// The same, once they are apart.
    fn replies_of(&mut self, guess: &Code, cells: Vec<&str>) -> Result<Written, Cause> {
        check_width(cells.len(), &self.game.rules)?;
        let read = |(board, cell)| {
            let reply = (cell != BoardReplies::DONE).then(|| self.one_reply(guess, cell));
            reply.transpose().map_err(|cause| Cause::on_board(board, cause))
        };
        cells.into_iter().enumerate().map(read).collect::<Result<_, _>>().map(Written::of_boards)
    }

    /// The replies in a column for each board. A board that is done may have an empty cell.
    pub fn columns_of_boards<'c>(
        &mut self,
        guess: &Code,
        cells: impl Iterator<Item = &'c str>,
    ) -> Result<Written, Cause> {
        let cells =
            Vec::from_iter(cells.map(|own| if own.is_empty() { BoardReplies::DONE } else { own }));
        let (found, boards) = (cells.len(), self.game.rules.boards());
        if found != boards {
            let cause = say!(
                "the header has {found} columns after the guess, and the game has {boards} boards",
                found,
                boards
            );
            return Err(cause.into());
        }
        self.replies_of(guess, cells)
    }

    /// The remedy for a line that a game with one board refuses, if it is a clue of several.
    fn remedy_if_boards(&mut self, line: &str) -> Option<Remedy> {
        let rules = &self.game.rules;
        let has_pegs = rules.built_in_feedback().is_some_and(Feedback::has_pegs);
        let boards = named::cuts(line).into_iter().find_map(|(guess, rest)| {
            let guess = named::guess(rules, guess).ok()?.0;
            let cells = Some(cells(rest, rules)).filter(|own| own.len() > 1)?;
            // In `123 | 1 | 2 | 40`, bars part the numbers of one reply.
            let is_whole = |own: Written| !has_pegs || own.bare.len() != 1;
            let is_reply = |&cell: &&str| {
                cell == BoardReplies::DONE || self.one_reply(&guess, cell).is_ok_and(is_whole)
            };
            cells.iter().all(is_reply).then_some(cells.len())
        })?;
        let remedy = Remedy::set([(Setting::Boards, Value::Number(boards))]);
        Some(remedy.when(phrase!("for a reply on each of several boards")))
    }
}

/// The remedy if a `line` that was refused, or the one below such a header, is of several boards.
pub(super) fn remedy(
    line: usize,
    texts: &[&str],
    game: &Game,
    source: &dyn Source,
) -> Option<Remedy> {
    let mut reader = (game.rules.boards() == 1).then(|| Reader::new(texts, game, source))?;
    let lines = [line, line + 1].map(|own| normalised(line_of(texts, own), &game.rules));
    lines.iter().find_map(|own| reader.remedy_if_boards(own.trim()))
}

/// The columns of the boards, which come after that of the `guess`. Only known ones such as `note`
/// may follow.
pub(super) fn columns(headings: &[&str], guess: usize, lexicon: &Lexicon) -> Option<Range<usize>> {
    let (rules, after) = (lexicon.rules, &headings[guess + 1..]);
    let is_note = |heading: &&&str| {
        let words = in_words(heading);
        lexicon.find("column", &words).is_some_and(|own| own.get(Field::Reply).is_none())
    };
    let notes = after.iter().skip(rules.boards()).rev().take_while(is_note).count();
    let boards = guess + 1..headings.len() - notes;
    let may_be_reply = |own| rules.built_in_feedback().is_none() || lexicon.is_like_a_reply(own);
    let is_clue =
        lexicon.read(headings[guess], false).is_ok() && after.iter().copied().any(may_be_reply);
    (boards.len() > 1 && !is_clue).then_some(boards)
}

/// What each board says. Only tiles can do without `|`: `1S 1B` may be one reply or two.
fn cells<'t>(text: &'t str, rules: &Rules) -> Vec<&'t str> {
    let has_tiles = rules.built_in_feedback() == Some(Feedback::Positional);
    match has_tiles && !text.contains(BoardReplies::SEPARATOR) {
        true => words(text).collect(),
        false => text.split(BoardReplies::SEPARATOR).map(str::trim).collect(),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty())
}

fn check_width(found: usize, rules: &Rules) -> Result<(), Cause> {
    if found == rules.boards() {
        return Ok(());
    }
    Err(say!(
        "expected {boards} replies with `|` between them, one for each board, and found {found}; \
         write `-` for a board that is done",
        boards = rules.boards(),
        found
    )
    .into())
}

/// As [`reply::settle`]. The replies of all boards are settled together, as they share a notation.
pub(super) fn settle<'t>(turns: &'t [Turn], game: &Game) -> Result<Vec<Clue>, (&'t Turn, Cause)> {
    let (mut single, mut places) = (Vec::new(), Vec::new());
    for turn in turns {
        check_width(turn.reply.boards.len().max(1), &game.rules).map_err(|own| (turn, own))?;
        for (board, reply) in turn.reply.boards.iter().enumerate() {
            single.extend(reply.clone().map(|reply| Turn { reply, ..*turn }));
            places.extend(reply.as_ref().map(|_| (turn, board)));
        }
    }
    let settled = reply::settle(&single, game, false).map_err(|(faulty, cause)| {
        let place = single.iter().position(|own| std::ptr::eq(own, faulty));
        let (turn, board) = places[place.expect("it is one of them")];
        (turn, Cause::on_board(board, cause))
    })?;
    let mut replies = settled.into_iter().map(|clue| clue.reply);
    let clue = |turn: &Turn| {
        let row = turn.reply.boards.iter().map(|own| own.as_ref().and_then(|_| replies.next()));
        Clue { guess: turn.guess, reply: Reply::of_boards(&Vec::from_iter(row)) }
    };
    Ok(turns.iter().map(clue).collect())
}
