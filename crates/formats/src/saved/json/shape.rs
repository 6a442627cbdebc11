//! Notices JSON that parses as a tree but was written to mean something else. Replayed, it would
//! be called wrong, when it has only not been understood.

use numball_core::remedy::{Remedy, Setting};
use numball_core::{Cause, Clue, Code, Goal, Reply, Rules, Stop, Tree};
use serde_json::Value;

use super::node::{NODE, Node, OtherKeys, Replies};
use crate::saved::error::{ReadError, quoted};
use crate::saved::illegal::{looks_like_code, no_code};
use crate::saved::split;

/// The game that a file is read for.
pub(super) struct Shape<'a> {
    pub rules: &'a Rules,
    pub clues: &'a [Clue],
    pub has_lies: bool,
    /// Whether the file has no rules of its own, so that it may spell codes and replies otherwise.
    pub is_bare: bool,
    pub stop: Stop<'a>,
}

impl Shape<'_> {
    /// Refuses what is not understood, and drops the entries that only repeat a correct guess.
    pub fn check<const NAMED: bool>(&self, root: &mut Node<NAMED>) -> Result<(), ReadError> {
        // No other program writes rows of boards, so there is no other meaning to look for.
        if self.rules.boards() > 1 {
            return Ok(());
        }
        // The candidates are needed only to tell which branches are missing.
        let is_doubtful = self.is_bare || has_other_keys(root);
        let candidates =
            is_doubtful.then(|| self.rules.candidates(self.clues, 0, self.stop)).transpose()?;
        self.node(root, &candidates.unwrap_or_default(), &mut Vec::new())
    }

    /// Refuses a tree that fails, but would be right if its two numbers meant something else.
    pub fn check_pegs(&self, tree: &Tree) -> Result<(), ReadError> {
        type Meaning = fn(u8, u8) -> (u8, u8);
        const OTHERS: [(&str, Meaning); 3] = [
            ("balls,strikes", |a, b| (b, a)),
            ("strikes,strikes+balls", |a, b| (a, b.wrapping_sub(a))),
            ("strikes+balls,strikes", |a, b| (b, a.wrapping_sub(b))),
        ];
        let has_pegs = self.rules.built_in_feedback().is_some_and(|own| own.has_pegs());
        let is_right = |tree: &Tree| tree.replay(self.rules, self.clues, 0, self.stop).is_ok();
        if !self.is_bare || !has_pegs || self.has_lies || self.rules.boards() > 1 || is_right(tree)
        {
            return Ok(());
        }
        match OTHERS.iter().find(|(_, meaning)| is_right(&respelled(tree, *meaning))) {
            Some((name, _)) => Err(ReadError::malformed(format!(
                "the replies are written as `{name}`; expected `strikes,balls`"
            ))),
            None => Ok(()),
        }
    }

    fn node<const NAMED: bool>(
        &self,
        node: &mut Node<NAMED>,
        candidates: &[Code],
        path: &mut Vec<Clue>,
    ) -> Result<(), ReadError> {
        let rules = self.rules;
        let (text, Replies(replies), others) = match node {
            Node::Guess(text, replies, others) => (text, replies, others),
            Node::Known(_, others) => {
                let is_over = candidates.len() == 1 && rules.goal() == Goal::Identify;
                let is_open = !is_over && !self.clues.iter().any(|own| own.reply == Reply::Hit);
                return if is_open { self.check_keys(others, true, path) } else { Ok(()) };
            }
        };
        let Some(guess) = self.guess(text, path)? else { return Ok(()) };
        if !self.has_lies {
            self.drop_hit(&guess, replies, path)?;
        }
        replies.iter().try_for_each(|&(reply, _)| self.check_kind(&guess, reply, path))?;

        let mut parts = split(rules, candidates, &guess, self.stop)?;
        parts.remove(&Reply::Hit);
        let found = replies.iter().filter(|(reply, _)| parts.contains_key(reply)).count();
        if found < parts.len() {
            self.check_keys(others, replies.is_empty(), path)?;
        }
        if let (0, Some((key, _)), Some(due)) = (found, replies.first(), parts.keys().next())
            && self.is_bare
            && path.is_empty()
        {
            let key = quoted(&key.to_string());
            let cause =
                format!("expected replies such as `{due}`, found only others, such as {key}");
            return Err(self.refuse(path, cause));
        }
        for (reply, next) in replies {
            path.push(Clue { guess, reply: *reply });
            self.node(next, parts.get(reply).map_or(&[], Vec::as_slice), path)?;
            path.pop();
        }
        Ok(())
    }

    /// `None` for a guess that is understood, and illegal.
    fn guess(&self, text: &str, path: &[Clue]) -> Result<Option<Code>, ReadError> {
        let error = match self.rules.guess(text) {
            Ok(guess) => return Ok(Some(guess)),
            Err(error) => error,
        };
        if looks_like_code(self.rules, text) || !self.is_bare {
            return Ok(None);
        }
        Err(self.refuse(path, no_code(self.rules, text, &error)))
    }

    /// Some programs give the correct guess an entry, with that guess once more.
    fn drop_hit<const NAMED: bool>(
        &self,
        guess: &Code,
        replies: &mut Vec<(Reply, Node<NAMED>)>,
        path: &[Clue],
    ) -> Result<(), ReadError> {
        let rules = self.rules;
        let is_hit = |&(reply, _): &(Reply, _)| match reply {
            Reply::Named(key) => rules.reply_from_key(guess, key.as_str()) == Some(Reply::Hit),
            _ => reply == Reply::Hit || reply == rules.marks(guess, Reply::Hit),
        };
        let repeats_guess = |node: &Node<NAMED>| match node {
            Node::Guess(text, Replies(next), _) => {
                next.is_empty() && rules.guess(text) == Ok(*guess)
            }
            Node::Known(text, _) => rules.guess(text) == Ok(*guess),
        };
        // A table may have a reply of its own that reads `HIT`.
        let is_entry = |entry: &(Reply, _)| is_hit(entry) && rules.table().is_none();
        replies.retain(|entry| !(is_entry(entry) && repeats_guess(&entry.1)));
        let Some((reply, _)) = replies.iter().find(|entry| self.is_bare && is_entry(entry)) else {
            return Ok(());
        };
        let guess = rules.spell(guess);
        Err(self.refuse(path, format!("{guess} has a move after `{reply}`, which ends the game")))
    }

    /// Refuses a key such as `00120` or `11`, which reads as a reply of some other rule.
    fn check_kind(&self, guess: &Code, reply: Reply, path: &[Clue]) -> Result<(), ReadError> {
        let Some(feedback) = self.rules.built_in_feedback() else { return Ok(()) };
        let length = self.rules.length();
        let example = match (feedback.marks(guess, guess), reply) {
            (_, Reply::Hit) | (Reply::Pegs { .. }, Reply::Pegs { .. }) => return Ok(()),
            (Reply::Count(_), Reply::Count(count)) if usize::from(count) <= length => return Ok(()),
            (Reply::Tiles(_), Reply::Tiles(own)) if own.as_slice().len() == length => return Ok(()),
            (Reply::Tiles(_), _) => format!("{length} tiles of B, Y and G"),
            (Reply::Count(_), _) => format!("a number up to {length}"),
            _ => "`strikes,balls`".into(),
        };
        let text = format!(
            "expected {example} as a reply to {}, found a key that reads as `{reply}`",
            self.rules.spell(guess)
        );
        let is_tiles = matches!(reply, Reply::Tiles(own) if own.as_slice().len() == length);
        let remedy = Remedy::one_of(Setting::Feedback, &["positional"]).when("for tiles");
        Err(self.refuse(path, Cause::new(text, (is_tiles && self.is_bare).then_some(remedy))))
    }

    /// For a node that lacks a move: refuses an unknown key which may hold it.
    fn check_keys(&self, keys: &OtherKeys, is_leaf: bool, path: &[Clue]) -> Result<(), ReadError> {
        let may_hold_a_move = |(key, value): &(&String, &Value)| {
            let is_filled = value.as_object().is_some_and(|own| !own.is_empty())
                || value.as_array().is_some_and(|own| !own.is_empty());
            key.starts_with(|own: char| !own.is_alphabetic() && own != '_')
                || Reply::from_key(key).is_some()
                || (is_leaf && is_filled)
                || (!value.is_number() && self.names_a_guess(value))
        };
        let Some((key, _)) = keys.iter().find(may_hold_a_move) else { return Ok(()) };
        let cause = format!(
            "the next moves may be under the key {}, which numball does not know; {NODE}",
            quoted(key)
        );
        Err(self.refuse(path, cause))
    }

    fn names_a_guess(&self, value: &Value) -> bool {
        let is_guess = |text: &str| self.rules.guess(text).is_ok();
        match value {
            Value::String(text) => is_guess(text),
            Value::Number(number) => is_guess(&number.to_string()),
            Value::Array(items) => items.iter().any(|item| self.names_a_guess(item)),
            Value::Object(keys) => {
                keys.iter().any(|(key, own)| is_guess(key) || self.names_a_guess(own))
            }
            Value::Null | Value::Bool(_) => false,
        }
    }

    fn refuse(&self, path: &[Clue], cause: impl Into<Cause>) -> ReadError {
        let place = format!("this JSON is not read: {},", self.rules.spell_path(path));
        ReadError::malformed(Cause::prefixed(place, cause))
    }
}

fn has_other_keys<const NAMED: bool>(node: &Node<NAMED>) -> bool {
    match node {
        Node::Known(_, others) => !others.is_empty(),
        Node::Guess(_, Replies(replies), others) => {
            !others.is_empty() || replies.iter().any(|(_, next)| has_other_keys(next))
        }
    }
}

/// The tree whose strikes and balls are what `meaning` makes of the two numbers of each reply.
fn respelled(tree: &Tree, meaning: fn(u8, u8) -> (u8, u8)) -> Tree {
    let Tree::Guess { guess, replies } = tree else { return tree.clone() };
    let branch = |(reply, next): &(Reply, Tree)| {
        let Reply::Pegs { strikes, balls } = *reply else { return (*reply, next.clone()) };
        let (strikes, balls) = meaning(strikes, balls);
        (Reply::Pegs { strikes, balls }, respelled(next, meaning))
    };
    Tree::Guess { guess: *guess, replies: replies.iter().map(branch).collect() }
}
