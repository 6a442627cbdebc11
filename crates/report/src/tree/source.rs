//! A tree as source code, with one function `solve(submit)`.
//!
//! Every language holds the tree as the same outline in a string. That is small and readable, nests
//! nothing for a parser, and keeps users' names out of the code itself.

use std::collections::BTreeMap;
use std::io::{self, Write};

use numball_core::{Clue, Reply, Tree};

use super::{TreeReport, game};
use crate::{SolutionReport, plain};

const KEY: &str = "\
Each reply follows its key. A line of the tree has the key of a reply and then the next guess, and is \
indented below the guess that got this reply. `~` marks a guess that a hit does not confirm as the \
secret, and `=` a secret that is known with no further guess. `%XX` is a byte of UTF-8.";

const COMMENT_WIDTH: usize = 96;

/// The bytes after which a literal is ended, in a language that limits them.
const LITERAL: usize = 8000;

/// What differs between the languages.
pub struct Syntax {
    template: &'static str,
    comment: &'static str,
    /// What ends a long literal and begins the next.
    seam: &'static str,
}

pub const PYTHON: Syntax =
    Syntax { template: include_str!("../../templates/source/python.txt"), comment: "#", seam: "" };

pub const JAVASCRIPT: Syntax = Syntax {
    template: include_str!("../../templates/source/javascript.txt"),
    comment: "//",
    seam: "",
};

pub const CPP: Syntax = Syntax {
    template: include_str!("../../templates/source/cpp.txt"),
    comment: "//",
    seam: ")\"), std::string(R\"(\n",
};

impl Syntax {
    pub fn write(&self, tree: &TreeReport, out: &mut dyn Write) -> io::Result<()> {
        let mut outline = Outline { tree, keys: BTreeMap::new(), lines: Vec::new() };
        outline.add("start", &tree.saved.tree, &mut tree.saved.clues.clone())?;
        let replies = outline.keys.iter().map(|(reply, key)| format!("{key} {}", as_data(reply)));
        let replies = Vec::from_iter(replies);
        for piece in self.template.split('@') {
            match piece {
                "ABOUT" => self.write_comment(&about(tree), out)?,
                "KEY" => self.write_comment(KEY, out)?,
                "REPLIES" => self.write_literal(&replies, out)?,
                "TREE" => self.write_literal(&outline.lines, out)?,
                code => out.write_all(code.as_bytes())?,
            }
        }
        Ok(())
    }

    fn write_comment(&self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        let lines = text.split('\n').flat_map(wrapped);
        let lines = lines.map(|own| format!("{} {}", self.comment, as_comment(own.trim_end())));
        let lines = Vec::from_iter(lines.map(|own| own.trim_end().to_owned()));
        out.write_all(lines.join("\n").as_bytes())
    }

    fn write_literal(&self, lines: &[String], out: &mut dyn Write) -> io::Result<()> {
        let mut size = 0;
        for line in lines {
            if size > LITERAL {
                out.write_all(self.seam.as_bytes())?;
                size = 0;
            }
            writeln!(out, "{line}")?;
            size += line.len() + 1;
        }
        Ok(())
    }
}

/// The rules, the figures, and how replies are written. Python reads an encoding from the first two
/// lines, so they hold no text of the user's.
fn about(tree: &TreeReport) -> String {
    let subject = tree.subject();
    let facts = tree.saved.summary.as_ref().map(|own| SolutionReport::new(subject, own));
    let facts = facts.map(|own| own.facts(tree.is_from_file).text(&plain));
    let facts = facts.unwrap_or_else(|| subject.describe());
    let notation = match tree.saved.tree.replies().iter().map(|own| own.0).next_back() {
        Some(reply @ Reply::Pegs { .. }) => {
            format!(" in the notation `{}`, as in `{}`", tree.notation, tree.notation.spell(reply))
        }
        _ => " as numball prints it".into(),
    };
    format!(
        "A strategy by numball\n\n{facts}\n\n{}\n\nsolve(submit) returns the secret. It calls \
         submit(guess), which returns the reply{notation}. A right guess may get `hit`. All replies \
         are listed below, and one that no secret gives is an error.",
        game::rules(tree).join("\n")
    )
}

fn wrapped(paragraph: &str) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in paragraph.split_inclusive(' ') {
        if !line.is_empty() && line.len() + word.len() > COMMENT_WIDTH {
            lines.push(std::mem::take(&mut line));
        }
        line += word;
    }
    lines.push(line);
    lines
}

struct Outline<'a> {
    tree: &'a TreeReport<'a>,
    /// The short key of each reply, by its spelling.
    keys: BTreeMap<String, String>,
    lines: Vec<String>,
}

impl Outline<'_> {
    fn add(&mut self, key: &str, node: &Tree, clues: &mut Vec<Clue>) -> io::Result<()> {
        let saved = self.tree.saved;
        let rules = &saved.rules;
        let (Tree::Known(code) | Tree::Guess { guess: code, .. }) = node;
        let is_candidate =
            rules.is_secret(code) && rules.fits(code, clues).map_err(io::Error::other)?;
        let mark = match node {
            Tree::Known(_) => "=",
            _ if is_candidate && saved.lies == 0 => "",
            _ => "~",
        };
        let indent = " ".repeat(clues.len() - saved.clues.len());
        self.lines.push(format!("{indent}{key} {mark}{}", as_data(&rules.spell(code))));
        for hit in [Reply::Hit, rules.marks(code, Reply::Hit)] {
            self.keys.insert(self.tree.notation.spell(hit), Reply::Hit.to_string());
        }
        for &(reply, ref next) in node.replies() {
            let key = self.key(reply);
            clues.push(Clue { guess: *code, reply });
            self.add(&key, next, clues)?;
            clues.pop();
        }
        Ok(())
    }

    fn key(&mut self, reply: Reply) -> String {
        let key = match reply {
            Reply::Pegs { strikes: strikes @ ..10, balls: balls @ ..10 } => {
                format!("{strikes}{balls}")
            }
            Reply::Named(_) => self.keys.len().to_string(),
            _ => reply.to_string(),
        };
        self.keys.entry(self.tree.notation.spell(reply)).or_insert(key).clone()
    }
}

/// A name for a line of the outline, with nothing that a string literal or the outline would read.
fn as_data(name: &str) -> String {
    encoded(name, |before, own, after| match own {
        '"' | '`' | '$' | '%' | '\\' => true,
        '=' | '~' => before.is_none(),
        ' ' => before.is_none() || after.is_none(),
        _ => false,
    })
}

/// In C++, a backslash at its end would join the next line to a comment.
fn as_comment(line: &str) -> String {
    encoded(line, |_, own, after| own == '\\' && after.is_none())
}

/// Writes as `%XX` each character that `is_special` between its neighbours. It does the same to those
/// that cannot be seen, and to those that begin a trigraph or end a comment or a page's script.
fn encoded(text: &str, is_special: fn(Option<char>, char, Option<char>) -> bool) -> String {
    let (mut safe, mut before, mut rest) = (String::new(), None, text.chars().peekable());
    while let Some(own) = rest.next() {
        let is_unseen = match own.is_ascii() {
            true => own.is_control(),
            // After a letter, an accent counts as seen.
            false => format!("a{own}").escape_debug().count() > 2,
        };
        let is_markup =
            matches!((before, own), (Some('?'), '?') | (Some('*' | '<'), '/') | (Some('<'), '!'));
        if is_unseen || is_markup || is_special(before, own, rest.peek().copied()) {
            safe.extend(own.to_string().bytes().map(|byte| format!("%{byte:02X}")));
        } else {
            safe.push(own);
        }
        before = Some(own);
    }
    safe
}
