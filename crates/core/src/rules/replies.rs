//! How a game answers a guess: by a built-in rule, a formula or a table.

use std::sync::Arc;

use super::Rules;
use crate::boards::BoardReplies;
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

/// What a table says of two codes that are not one of its secrets and one of its guesses. No clue
/// has this reply, since a table's replies are never blank.
fn no_reply() -> Label {
    Label::new("")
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

    /// The reply to `guess` when the code is `secret`. If the game [is uncertain](Self::is_uncertain)
    /// it is not one that is told: it is the true row of tiles, or stands for a table's several
    /// [`replies`](Self::replies).
    ///
    /// # Errors
    /// When the game's formula fails on these two codes.
    #[inline]
    pub fn score(&self, secret: &Code, guess: &Code) -> Result<Reply, Box<FormulaError>> {
        Ok(match &self.replies {
            _ if secret == guess => Reply::Hit,
            Replies::BuiltIn => self.feedback.marks(secret, guess),
            Replies::Formula(formula) => Reply::Named(formula.reply(secret, guess)?),
            Replies::Table(table) => {
                Reply::Named(table.reply(secret, guess).unwrap_or_else(no_reply))
            }
        })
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
            (Reply::Boards(replies), _) => {
                let each = replies.each().iter().map(|own| own.map(|own| self.marks(guess, own)));
                Reply::of_boards(&Vec::from_iter(each))
            }
            (Reply::Hit, Some(feedback)) if feedback != Feedback::SharedOnly => {
                feedback.marks(guess, guess)
            }
            _ => reply,
        }
    }

    /// Reads a reply to `guess` in the exact form in which replies display, as saved files hold it.
    pub fn reply_from_key(&self, guess: &Code, key: &str) -> Option<Reply> {
        if self.boards() == 1 {
            return self.reply_of_board(guess, key);
        }
        let each = key.split(BoardReplies::SEPARATOR).map(|own| match own.trim() {
            BoardReplies::DONE => Some(None),
            own => self.reply_of_board(guess, own).map(Some),
        });
        let each = each.collect::<Option<Vec<_>>>().filter(|own| own.len() == self.boards())?;
        Some(Reply::of_boards(&each))
    }

    fn reply_of_board(&self, guess: &Code, key: &str) -> Option<Reply> {
        // A guess that is no secret never hits, so a table may use the word for something else.
        let may_hit = self.table().is_none() || self.is_secret(guess);
        match self.replies {
            Replies::BuiltIn => Reply::from_key(key),
            _ if may_hit && key.eq_ignore_ascii_case("hit") => Some(Reply::Hit),
            Replies::Formula(_) | Replies::Table(_) => Some(Reply::Named(Label::new(key))),
        }
    }
}
