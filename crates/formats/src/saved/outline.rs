//! A tree as indented text, for people.

use std::borrow::Cow;
use std::io::{self, Write};

use numball_core::{Board, BoardReplies, Knowledge, NEVER, Referee, Tree};

use super::Saved;
use crate::input::Notation;

/// The first line of a text file, by which a reader knows that it is not for machines.
pub(super) const TITLE: &str = "Decision tree by numball";

/// A name or a reply for a line of text. A line break or other control character, which could upset
/// the layout or a terminal, is shown as an escape such as `\n`.
pub fn one_line(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let show = |own: char| match own.is_control() {
        true => own.escape_debug().to_string(),
        false => own.to_string(),
    };
    text.chars().map(show).collect()
}

impl Saved {
    /// Writes a text file: a title, the paragraph `about`, and the whole outline.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_text(
        &self,
        out: &mut dyn Write,
        about: &str,
        notation: Notation,
    ) -> io::Result<()> {
        writeln!(out, "{TITLE}\n\n{about}\n")?;
        let boards = if self.rules.boards() > 1 { " on each board" } else { "" };
        writeln!(
            out,
            "Each line is a reply, the guess to play next, and the secrets left{boards}.\n"
        )?;
        self.write_outline(out, usize::MAX, notation)
    }

    /// Writes the first guess and `levels` levels of replies below it, a line for each.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_outline(
        &self,
        out: &mut dyn Write,
        levels: usize,
        notation: Notation,
    ) -> io::Result<()> {
        let referee = Referee::new(&self.rules, self.lies, NEVER);
        let start = referee.start(&self.clues).map_err(io::Error::other)?;
        Outline { saved: self, referee, out, levels, notation }.node(&self.tree, start, 0)
    }
}

/// How many candidates each board has, as in `12 | - | 3`.
fn counts(at: &Knowledge) -> String {
    let count = |board: &Board| match board.is_hit {
        true => BoardReplies::DONE.to_owned(),
        false => board.candidates.len().to_string(),
    };
    BoardReplies::join(at.boards.iter().map(count))
}

struct Outline<'a> {
    saved: &'a Saved,
    referee: Referee<'a>,
    out: &'a mut dyn Write,
    levels: usize,
    notation: Notation,
}

impl Outline<'_> {
    fn node(&mut self, node: &Tree, at: Knowledge, level: usize) -> io::Result<()> {
        let rules = &self.saved.rules;
        let spell = |code| one_line(&rules.spell(code)).into_owned();
        let guess = match node {
            Tree::Known(secret) => return writeln!(self.out, "it is {}", spell(secret)),
            Tree::Guess { guess, .. } => guess,
        };
        let left = (at.count() > 1).then(|| format!("{} secrets", counts(&at)));
        let cost = rules.has_costs().then(|| format!("costs {}", rules.cost(guess)));
        match Vec::from_iter(left.into_iter().chain(cost)).join(", ").as_str() {
            "" => writeln!(self.out, "{}", spell(guess))?,
            remarks => writeln!(self.out, "{}  ({remarks})", spell(guess))?,
        }
        if level == self.levels {
            return Ok(());
        }
        let outcomes = self.referee.outcomes(&at, guess).map_err(io::Error::other)?;
        let parts = Vec::from_iter(node.replies().iter().map(|own| outcomes.after(own.0)));
        // Only the parts that are still to come are held, so a deep tree takes no more memory.
        drop((at, outcomes));
        for ((reply, next), part) in node.replies().iter().zip(parts) {
            let indent = 2 * (level + 1);
            write!(self.out, "{:indent$}{} -> ", "", one_line(&self.notation.spell(*reply)))?;
            self.node(next, part, level + 1)?;
        }
        Ok(())
    }
}
