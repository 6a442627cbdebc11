//! Games with several boards: the reply of all boards to one guess, and the clues of each board.

use std::collections::HashSet;
use std::fmt;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::{Cause, Clue, Code, Reply, Rules, phrase, say};

/// A reply for each board. `None` stands for a board that an earlier guess has hit.
///
/// Like a [`Label`](crate::Label), each different one is stored once for as long as the program
/// runs, so that a [`Reply`] stays cheap to copy. It displays as `1,1 | hit | -`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoardReplies(&'static [Option<Reply>]);

impl BoardReplies {
    /// What is written between the replies of two boards.
    pub const SEPARATOR: char = '|';

    /// What is written for a board that is done.
    pub const DONE: &'static str = "-";

    /// The replies of the first, second, ... board.
    pub fn new(replies: &[Option<Reply>]) -> Self {
        static STORED: LazyLock<Mutex<HashSet<&[Option<Reply>]>>> = LazyLock::new(Mutex::default);
        let mut stored = STORED.lock().unwrap_or_else(PoisonError::into_inner);
        Self(stored.get(replies).copied().unwrap_or_else(|| {
            let new: &[_] = Box::leak(replies.into());
            stored.insert(new);
            new
        }))
    }

    /// The reply of each board.
    pub fn each(self) -> &'static [Option<Reply>] {
        self.0
    }

    /// The replies in one line, each as `spell` writes it.
    pub fn spell(self, spell: impl Fn(Reply) -> String) -> String {
        Self::join(self.0.iter().map(|reply| reply.map_or(Self::DONE.into(), &spell)))
    }

    /// Something of each board in one line, set apart as the replies are.
    pub fn join(each: impl IntoIterator<Item: ToString>) -> String {
        let each = each.into_iter().map(|own| own.to_string());
        Vec::from_iter(each).join(&format!(" {} ", Self::SEPARATOR))
    }

    /// Whether a formula's or a table's reply could be mistaken for one of those two signs.
    pub(crate) fn is_unclear(reply: &str) -> bool {
        reply == Self::DONE || reply.contains(Self::SEPARATOR)
    }
}

impl fmt::Display for BoardReplies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spell(|reply| reply.to_string()))
    }
}

impl Reply {
    /// The reply of a game with as many boards as there are `replies`.
    pub fn of_boards(replies: &[Option<Self>]) -> Self {
        match replies {
            [Some(only)] => *only,
            _ => Self::Boards(BoardReplies::new(replies)),
        }
    }

    /// What one board says, unless it is done. A reply of the usual kind is that of every board.
    pub fn on_board(self, board: usize) -> Option<Self> {
        match self {
            Self::Boards(replies) => *replies.0.get(board)?,
            _ => Some(self),
        }
    }

    /// Whether it says that no secret is left to be hit.
    pub fn is_last_hit(self) -> bool {
        match self {
            Self::Boards(replies) => replies.0.iter().flatten().all(|&own| own == Self::Hit),
            _ => self == Self::Hit,
        }
    }
}

impl Clue {
    /// The clue that one board gives, unless it is done.
    pub fn on_board(&self, board: usize) -> Option<Self> {
        Some(Self { guess: self.guess, reply: self.reply.on_board(board)? })
    }
}

impl Cause {
    /// A cause that lies with one board, from 0.
    pub fn on_board(board: usize, cause: impl Into<Self>) -> Self {
        Self::prefixed(say!("board {number}:", number = board + 1), cause)
    }
}

impl Rules {
    /// The clues of each board. Those are clues of the game on [one board](Self::one_board).
    pub fn on_each_board(&self, clues: &[Clue]) -> Vec<Vec<Clue>> {
        let of_board = |board| clues.iter().filter_map(|clue| clue.on_board(board)).collect();
        (0..self.boards()).map(of_board).collect()
    }

    /// For each board, whether a clue has hit it.
    pub fn boards_hit(&self, clues: &[Clue]) -> Vec<bool> {
        let is_hit = |board| clues.iter().any(|own| own.reply.on_board(board) == Some(Reply::Hit));
        (0..self.boards()).map(is_hit).collect()
    }

    /// Makes sure that in the clues after the `earlier` ones, just the boards that have been hit are
    /// done. Such a board may also go on to say `hit`, or what its secret would; that becomes `-`.
    ///
    /// # Errors
    /// The first clue that is at fault, by its place, and why.
    pub fn check_done(&self, earlier: &[Clue], clues: &mut [Clue]) -> Result<(), (usize, Cause)> {
        if self.boards() == 1 {
            return Ok(());
        }
        let hit = |own: Vec<Clue>| Some(own.iter().find(|own| own.reply == Reply::Hit)?.guess);
        let mut secrets = Vec::from_iter(self.on_each_board(earlier).into_iter().map(hit));
        for (at, clue) in clues.iter_mut().enumerate() {
            if secrets.iter().all(Option::is_some) {
                return Err((at, phrase!("every board has been hit before this clue").into()));
            }
            let row = secrets.iter_mut().enumerate().map(|(board, secret)| {
                let reply = clue.reply.on_board(board);
                self.reply_taken(secret, clue.guess, reply)
                    .map_err(|cause| (at, Cause::on_board(board, cause)))
            });
            clue.reply = Reply::of_boards(&row.collect::<Result<Vec<_>, _>>()?);
        }
        Ok(())
    }

    /// What one board is taken to say. Its `secret` is known once it has been hit.
    fn reply_taken(
        &self,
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
            (Some(secret), Some(own)) if self.score(&secret, &guess) == Ok(own) => Ok(None),
            (Some(secret), Some(_)) => Err(say!(
                "it was hit by {secret}, which does not give this reply; write `-` for a board that is done",
                secret = self.spell(&secret)
            )),
        }
    }
}
