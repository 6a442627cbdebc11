//! What the earlier records of a log tell about the next one.

use numball_core::{Cause, Code};

use super::lexicon::Lexicon;

/// How far the game has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    /// Nothing has been guessed yet.
    Title,
    /// A guess has had no reply yet.
    Waiting,
    /// The last guess has had its reply.
    Answered,
    /// The last reply was a hit.
    Won,
}

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub lexicon: &'a Lexicon<'a>,
    pub stage: Stage,
    /// The number of the round being played, from 1.
    pub round: usize,
    /// The guess that waits for its reply, or that has won. A line may repeat it.
    pub current: Option<Code>,
}

impl Scene<'_> {
    pub fn guess(self, text: &str) -> Result<Code, Cause> {
        self.lexicon.rules.played(text).map_err(|cause| Cause::prefixed("the guess", cause))
    }

    /// Whether this is the number of the round. Rounds may be counted from 0.
    pub fn is_round(self, text: &str) -> bool {
        let is_near = |number| (self.round - 1..=self.round).contains(&number);
        text.parse().is_ok_and(is_near) && (text == "0" || !text.starts_with('0'))
    }

    pub fn is_current(self, text: &str) -> bool {
        self.current.is_some() && self.guess(text).ok() == self.current
    }
}
