//! Writes the JSON file as the tree is walked, with no copy of it in memory.

use std::io::{self, Write};

use numball_core::{Clue, Description, Rules, Tree};
use serde::Serialize;

use super::{SpelledClue, VERSION};
use crate::input::Notation;
use crate::saved::Saved;

impl Saved {
    /// Writes the JSON file, a node to a line. Give it a buffered `out`.
    ///
    /// # Errors
    /// When `out` fails.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let spell = |clue: &Clue| SpelledClue {
            guess: self.rules.spell(&clue.guess),
            reply: clue.reply.to_string(),
        };
        writeln!(out, "{{")?;
        write_game(out, &self.rules, self.notation)?;
        if self.lies > 0 {
            entry(out, "lies", &self.lies)?;
        }
        entry(out, "clues", &self.clues.iter().map(spell).collect::<Vec<_>>())?;
        if let Some(summary) = &self.summary {
            entry(out, "summary", summary)?;
        }
        write!(out, " \"tree\": ")?;
        write_node(out, &self.rules, &self.tree, 2)?;
        writeln!(out, "\n}}")
    }
}

/// The version, the name, the description, the notation and the rules.
pub(super) fn write_game(
    out: &mut dyn Write,
    rules: &Rules,
    notation: Option<Notation>,
) -> io::Result<()> {
    entry(out, "version", &VERSION)?;
    if let Some(name) = rules.name() {
        entry(out, "name", &name)?;
    }
    let Description { text, korean } = rules.description();
    for (key, text) in [("description", text), ("description-ko", korean)] {
        text.iter().try_for_each(|text| entry(out, key, text))?;
    }
    if let Some(notation) = notation {
        entry(out, "notation", &notation.name())?;
    }
    entry(out, "rules", rules.spec())
}

pub(super) fn write_node(
    out: &mut dyn Write,
    rules: &Rules,
    node: &Tree,
    indent: usize,
) -> io::Result<()> {
    let quote = |code| serde_json::to_string(&rules.spell(code));
    match node {
        Tree::Known(secret) => write!(out, "{{\"secret\": {}}}", quote(secret)?),
        Tree::Guess { guess, replies } => {
            write!(out, "{{\"guess\": {}, \"replies\": {{", quote(guess)?)?;
            for (index, (reply, next)) in replies.iter().enumerate() {
                let comma = if index == 0 { "" } else { "," };
                let key = serde_json::to_string(&reply.to_string())?;
                write!(out, "{comma}\n{:indent$}{key}: ", "")?;
                write_node(out, rules, next, indent + 1)?;
            }
            write!(out, "}}}}")
        }
    }
}

pub(super) fn entry(out: &mut dyn Write, key: &str, value: &impl Serialize) -> io::Result<()> {
    write!(out, " \"{key}\": ")?;
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out, ",")
}
