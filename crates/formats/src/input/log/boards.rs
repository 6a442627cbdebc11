//! Clues of a game with several boards. Each board's reply is read as in a game with one.
//!
//! ```text
//! line = [turn] guess separator row [comment] | comment | title
//! row  = (reply | "-") { "|" (reply | "-") }
//! ```

use numball_core::{BoardReplies, Cause, Clue, Code, Reply, Rules, phrase, say};

use super::lines::{Reader, starts_comment};
use super::named::{self, Spelling};
use super::reply::{self, Written};
use super::turns::{Layout, Turn};
use crate::input::{Game, InputError};

impl Reader<'_> {
    /// Reads a trimmed line.
    pub fn line_of_boards(&mut self, line: &str) -> Result<(), InputError> {
        let has_guess = named::has_guess(&self.game.rules, line);
        let is_aside = match self.replies {
            Some(_) => !has_guess && starts_comment(line),
            None => self.is_comment(line) || !has_guess && self.is_title(line),
        };
        if is_aside {
            self.pass_over(line);
            return Ok(());
        }
        let (guess, row) = self.clue_of_boards(line)?;
        self.turn(guess, row, Layout::Beside)
    }

    /// A heading of columns is none, since it may give the numbers below it another order.
    fn is_title(&self, line: &str) -> bool {
        let is = |kind| self.lexicon.find(kind, line).is_some();
        let has_row = line.contains(BoardReplies::SEPARATOR);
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
        let cells = Vec::from_iter(text.split(BoardReplies::SEPARATOR).map(str::trim));
        check_width(cells.len(), &self.game.rules)?;
        let read = |(board, cell)| {
            let reply = (cell != BoardReplies::DONE).then(|| self.one_reply(guess, cell));
            reply.transpose().map_err(|cause| on_board(board, cause))
        };
        cells.into_iter().enumerate().map(read).collect::<Result<_, _>>().map(Written::of_boards)
    }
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

fn on_board(board: usize, cause: impl Into<Cause>) -> Cause {
    Cause::prefixed(say!("board {number}:", number = board + 1), cause)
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
        (turn, on_board(board, cause))
    })?;
    let mut replies = settled.into_iter().map(|clue| clue.reply);
    let clue = |turn: &Turn| {
        let row = turn.reply.boards.iter().map(|own| own.as_ref().and_then(|_| replies.next()));
        Clue { guess: turn.guess, reply: Reply::of_boards(&Vec::from_iter(row)) }
    };
    Ok(turns.iter().map(clue).collect())
}

/// Makes sure that in the clues after the `earlier` ones, just the boards that have been hit are
/// done. Such a board may also go on to say `hit`, or what its secret would; that becomes `-`.
///
/// # Errors
/// The first clue that is at fault, by its place, and why.
pub(crate) fn check_done(
    rules: &Rules,
    earlier: &[Clue],
    clues: &mut [Clue],
) -> Result<(), (usize, Cause)> {
    if rules.boards() == 1 {
        return Ok(());
    }
    let hit = |own: Vec<Clue>| Some(own.iter().find(|own| own.reply == Reply::Hit)?.guess);
    let mut secrets = Vec::from_iter(rules.on_each_board(earlier).into_iter().map(hit));
    for (at, clue) in clues.iter_mut().enumerate() {
        if secrets.iter().all(Option::is_some) {
            return Err((at, phrase!("every board has been hit before this clue").into()));
        }
        let row = secrets.iter_mut().enumerate().map(|(board, secret)| {
            let reply = clue.reply.on_board(board);
            step(rules, secret, clue.guess, reply).map_err(|cause| (at, on_board(board, cause)))
        });
        clue.reply = Reply::of_boards(&row.collect::<Result<Vec<_>, _>>()?);
    }
    Ok(())
}

/// What one board is taken to say. Its `secret` is known once it has been hit.
fn step(
    rules: &Rules,
    secret: &mut Option<Code>,
    guess: Code,
    reply: Option<Reply>,
) -> Result<Option<Reply>, String> {
    match (*secret, reply) {
        (None, None) => {
            Err(phrase!("`-` is for a board that is done, and this one is not yet hit").into())
        }
        (None, Some(own)) => {
            *secret = (own == Reply::Hit).then_some(guess);
            Ok(reply)
        }
        (Some(_), None | Some(Reply::Hit)) => Ok(None),
        (Some(secret), Some(own)) if rules.score(&secret, &guess) == Ok(own) => Ok(None),
        (Some(secret), Some(_)) => Err(say!(
            "it was hit by {secret}, which does not give this reply; write `-` for a board that is done",
            secret = rules.spell(&secret)
        )),
    }
}
