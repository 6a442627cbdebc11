//! A tree as indented text, for people.

use std::io::{self, Write};

use super::{Saved, split};
use crate::{Code, Reply, Tree};

/// The first line of a text file, by which a reader knows that it is not for machines.
pub(super) const TITLE: &str = "Decision tree by numball";

impl Saved {
    /// Writes a text file: a title, the paragraph `about`, and the whole outline.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_text(
        &self,
        out: &mut dyn Write,
        about: &str,
        spell_reply: &dyn Fn(Reply) -> String,
    ) -> io::Result<()> {
        writeln!(out, "{TITLE}\n\n{about}\n")?;
        writeln!(out, "Each line is a reply, the guess to play next, and the secrets left.\n")?;
        self.write_outline(out, usize::MAX, spell_reply)
    }

    /// Writes the first guess and `levels` levels of replies below it, a line for each.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_outline(
        &self,
        out: &mut dyn Write,
        levels: usize,
        spell_reply: &dyn Fn(Reply) -> String,
    ) -> io::Result<()> {
        Outline { saved: self, out, levels, spell_reply }.node(&self.tree, &self.candidates(), 0)
    }
}

struct Outline<'a> {
    saved: &'a Saved,
    out: &'a mut dyn Write,
    levels: usize,
    spell_reply: &'a dyn Fn(Reply) -> String,
}

impl Outline<'_> {
    fn node(&mut self, node: &Tree, candidates: &[Code], level: usize) -> io::Result<()> {
        let rules = &self.saved.rules;
        let guess = match node {
            Tree::Known(secret) => return writeln!(self.out, "it is {}", rules.spell(secret)),
            Tree::Guess { guess, .. } => guess,
        };
        match candidates.len() {
            1 => writeln!(self.out, "{}", rules.spell(guess))?,
            left => writeln!(self.out, "{}  ({left} secrets)", rules.spell(guess))?,
        }
        if level == self.levels {
            return Ok(());
        }
        let parts = split(rules, candidates, guess);
        for (reply, next) in node.replies() {
            let indent = 2 * (level + 1);
            write!(self.out, "{:indent$}{} -> ", "", (self.spell_reply)(*reply))?;
            self.node(next, parts.get(reply).map_or(&[], Vec::as_slice), level + 1)?;
        }
        Ok(())
    }
}
