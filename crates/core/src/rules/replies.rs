//! How a game answers a guess: by a built-in rule, a formula or a table.

use std::sync::Arc;

use super::Rules;
use crate::code::Code;
use crate::feedback::Feedback;
use crate::formula::{FormulaError, ReplyFormula};
use crate::label::Label;
use crate::reply::Reply;
use crate::table::ReplyTable;

/// Where the replies come from.
#[derive(Clone, Debug)]
pub(super) enum Replies {
    BuiltIn,
    Formula(Arc<ReplyFormula>),
    Table(ReplyTable),
}

/// What [`Rules::score`] gives where there is no reply.
fn no_reply() -> Reply {
    Reply::Named(Label::new("(no reply)"))
}

impl Rules {
    /// The rule that gives the replies. `None` if a formula or a table gives them, as
    /// [`Reply::Named`].
    pub fn built_in_feedback(&self) -> Option<Feedback> {
        matches!(self.replies, Replies::BuiltIn).then_some(self.feedback)
    }

    /// The game's table, if it is one. Its codes are then names, with no places or symbols.
    pub fn table(&self) -> Option<&ReplyTable> {
        self.spec.table.as_ref()
    }

    /// The reply to `guess` when the code is `secret`.
    ///
    /// Where a formula fails, this gives a stand-in. Use [`try_score`](Self::try_score) to get the
    /// error, or call [`check_formula`](Self::check_formula) before you trust a result.
    #[inline]
    pub fn score(&self, secret: &Code, guess: &Code) -> Reply {
        match self.replies {
            Replies::BuiltIn => self.feedback.score(secret, guess),
            Replies::Formula(_) | Replies::Table(_) => {
                self.score_or_record(secret, guess).unwrap_or_else(|_| no_reply())
            }
        }
    }

    /// The reply to `guess` when the code is `secret`.
    ///
    /// # Errors
    /// When the game's formula fails on these two codes.
    pub fn try_score(&self, secret: &Code, guess: &Code) -> Result<Reply, Box<FormulaError>> {
        Ok(match &self.replies {
            _ if secret == guess => Reply::Hit,
            Replies::BuiltIn => self.feedback.marks(secret, guess),
            Replies::Formula(formula) => Reply::Named(formula.reply(secret, guess)?),
            Replies::Table(table) => table.reply(secret, guess).map_or_else(no_reply, Reply::Named),
        })
    }

    /// As [`try_score`](Self::try_score), but [`check_formula`](Self::check_formula) learns of a
    /// failure. It is for callers whose own errors cannot hold a formula's.
    pub fn score_or_record(&self, secret: &Code, guess: &Code) -> Result<Reply, Box<FormulaError>> {
        self.try_score(secret, guess).inspect_err(|error| {
            if let Replies::Formula(formula) = &self.replies {
                formula.record(error);
            }
        })
    }

    /// Checks that what was worked out from these rules, or from a clone, rests on true replies.
    ///
    /// # Errors
    /// The first failure of the reply formula in [`score`](Self::score), in a replay, or in reading
    /// clues. [`try_score`](Self::try_score) returns its failures, and leaves no trace here.
    pub fn check_formula(&self) -> Result<(), Box<FormulaError>> {
        let Replies::Formula(formula) = &self.replies else { return Ok(()) };
        formula.failure().map_or(Ok(()), |error| Err(Box::new(error.clone())))
    }

    /// Says where the reply formula is written, since it may fail long after its file was read.
    pub fn set_reply_origin(&self, origin: String) {
        if let Replies::Formula(formula) = &self.replies {
            formula.set_origin(origin);
        }
    }

    /// The reply as the feedback rule itself marks it: a hit becomes `3,0` or `GGG`. It stays a hit
    /// under `shared-only`, where an anagram has the same marks, and under a formula or a table.
    pub fn marks(&self, guess: &Code, reply: Reply) -> Reply {
        match (reply, self.built_in_feedback()) {
            (Reply::Hit, Some(feedback)) if feedback != Feedback::SharedOnly => {
                feedback.marks(guess, guess)
            }
            _ => reply,
        }
    }

    /// Reads a reply to `guess` in the exact form in which replies display, as saved files hold it.
    pub fn reply_from_key(&self, guess: &Code, key: &str) -> Option<Reply> {
        // A guess that is no secret never hits, so a table may use the word for something else.
        let may_hit = self.table().is_none() || self.is_secret(guess);
        match self.replies {
            Replies::BuiltIn => Reply::from_key(key),
            _ if may_hit && key.eq_ignore_ascii_case("hit") => Some(Reply::Hit),
            Replies::Formula(_) | Replies::Table(_) => Some(Reply::Named(Label::new(key))),
        }
    }
}
