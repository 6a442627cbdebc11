//! Games with several boards: the reply of all boards to one guess, and the clues of each board.

use std::collections::HashSet;
use std::fmt;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::{Clue, Reply, Rules};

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
        let each = self.0.iter().map(|reply| reply.map_or(Self::DONE.into(), &spell));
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
}
