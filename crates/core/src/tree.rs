//! A strategy, written out in full.

use crate::code::Code;
use crate::reply::Reply;

/// A decision tree: what to guess now, and how to go on after each reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tree {
    /// Play a guess.
    Guess {
        /// The code to play.
        guess: Code,
        /// What follows each reply other than the hit. They must be sorted by the reply. In a tree for
        /// [a game with lies](Self::replay_with_lies), something follows the hit too.
        replies: Vec<(Reply, Tree)>,
    },
    /// The game is over and this is the secret: under the goal `identify`, or after a hit among
    /// the clues.
    Known(Code),
}

impl Tree {
    /// The most guesses in a row that a tree may hold.
    pub const MAX_DEPTH: usize = 500;

    /// The guess at the root.
    pub fn guess(&self) -> Option<Code> {
        match self {
            Self::Guess { guess, .. } => Some(*guess),
            Self::Known(_) => None,
        }
    }

    /// The subtrees, each with the reply that leads to it.
    pub fn replies(&self) -> &[(Reply, Tree)] {
        match self {
            Self::Guess { replies, .. } => replies,
            Self::Known(_) => &[],
        }
    }

    /// The subtree that follows `reply`.
    pub fn after(&self, reply: Reply) -> Option<&Tree> {
        /// Among so few replies, testing each for equality is faster than comparing their order.
        const FEW: usize = 32;
        let replies = self.replies();
        let place = match replies.len() {
            ..=FEW => replies.iter().position(|(own, _)| *own == reply),
            _ => replies.binary_search_by_key(&reply, |(own, _)| *own).ok(),
        };
        Some(&replies[place?].1)
    }
}
