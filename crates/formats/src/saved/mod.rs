//! Trees in files: writing them, reading ours and other people's, and checking what they claim.
//!
//! ```
//! use numball_core::{RuleSpec, Rules};
//! use numball_formats::saved::Saved;
//!
//! let mut spec = RuleSpec::default();
//! (spec.length, spec.alphabet) = (Some(2), Some("12".into()));
//! let text = "secret,guesses,path\n12,1,12\n21,2,12 21\n";
//! let saved = Saved::read(text, &Rules::new(spec)?, &[], &())?;
//! assert_eq!(saved.verify(numball_core::NEVER)?.total, 3);
//! saved.write_json(&mut std::io::stdout())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cells;
mod csv;
mod error;
mod illegal;
mod json;
mod knuth;
mod name_cells;
mod outline;
mod paths;
mod selby;
mod tree_builder;
mod verify;

use std::collections::BTreeMap;

use numball_core::remedy::Setting;
use numball_core::{Clue, Code, Fault, Reply, Rules, Stop, Summary, Tree, WorkError};

use error::Place;
pub use error::ReadError;
pub use json::MixFile;
pub use outline::one_line;

pub use crate::input::sheet::CsvWriter;
use crate::input::source::polling;
use crate::input::{Notation, Source};

/// The most secrets of a game whose tree is read, since a replay walks them all.
const MAX_SECRETS: u128 = 100_000_000;

/// Reading and scoring a guess takes as long as parsing about so many bytes.
const GUESS_WORK: usize = 16;

/// A tree with all that is needed to play it, and what is claimed of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    /// The game.
    pub rules: Rules,
    /// What was known before the tree's first guess.
    pub clues: Vec<Clue>,
    /// The strategy.
    pub tree: Tree,
    /// The figures and the status that the file claims for the tree.
    pub summary: Option<Summary>,
    /// How many replies may be false. Above 0, the tree is one for [`Tree::replay_with_lies`].
    pub lies: usize,
    /// How the game's players write replies, if that was stated. Only JSON holds it, from version 4.
    pub notation: Option<Notation>,
}

impl Saved {
    /// Puts the parts together, unchecked. The lies are those of the summary, and no notation is stated.
    pub fn new(rules: Rules, clues: Vec<Clue>, tree: Tree, summary: Option<Summary>) -> Self {
        let lies = summary.as_ref().and_then(|own| own.lies).unwrap_or(0);
        Self { rules, clues, tree, summary, lies, notation: None }
    }

    /// Reads JSON, CSV, one path a line, Knuth's notation or Selby's format, told apart by the text.
    /// `rules` and `clues` are used when the text has no rules of its own. Only
    /// [`verify`](Self::verify) tells whether the tree is right.
    ///
    /// # Errors
    /// When the text is in none of these formats, or describes no valid strategy, or `source`
    /// stops the reading.
    pub fn read(
        text: &str,
        rules: &Rules,
        clues: &[Clue],
        source: &dyn Source,
    ) -> Result<Self, ReadError> {
        let text = without_fence(text.trim_start_matches('\u{feff}'));
        if text.trim().is_empty() {
            return Err(ReadError::malformed("found no tree: the file is empty"));
        }
        let read_tree = match Format::of(text) {
            Format::Json => return json::read(text, rules, clues, source),
            Format::Outline => {
                return Err(ReadError::malformed(
                    "this outline is written for people; give the tree's .json or .csv file",
                ));
            }
            Format::Csv => csv::read,
            Format::Knuth => knuth::read,
            Format::Selby => selby::read,
        };
        if let Some(setting) = Self::beyond_paths(rules) {
            return Err(ReadError::malformed(format!(
                "this is not JSON, and no other format holds a tree for a game with `{setting}`"
            )));
        }
        check_size(rules)?;
        Ok(Self::new(
            rules.clone(),
            clues.to_vec(),
            read_tree(&rules.normalised(text), rules, clues, source)?,
            None,
        ))
    }

    /// The part of the tree that goes on from `clues`, which begin with the file's own. `None` if
    /// the game has ended on the way, or no secret gives those replies.
    ///
    /// # Errors
    /// When the clues are not a game that the tree plays.
    pub fn after(&self, clues: &[Clue]) -> Result<Option<&Tree>, Fault> {
        let off = |cause: String| Err(Fault::new(None, cause));
        if !clues.starts_with(&self.clues) {
            return off(format!("the tree begins {}", self.rules.spell_path(&self.clues)));
        }
        let mut node = &self.tree;
        for (index, clue) in clues.iter().enumerate().skip(self.clues.len()) {
            let Some(guess) = node.guess() else { return Ok(None) };
            if guess != clue.guess {
                let place = self.rules.spell_path(&clues[..index]);
                let [own, other] = [guess, clue.guess].map(|code| self.rules.spell(&code));
                return off(format!("{place}, the tree plays {own} and not {other}"));
            }
            let Some(next) = node.after(clue.reply) else { return Ok(None) };
            node = next;
        }
        Ok(Some(node))
    }

    /// The setting, if any, by which a tree is more than one path of guesses for each secret. That
    /// is all that CSV, source code and other people's formats hold.
    pub fn beyond_paths(rules: &Rules) -> Option<Setting> {
        rules.beyond_plain().filter(|_| rules.boards() > 1 || rules.is_uncertain())
    }

    /// Whether the text is JSON with rules of its own. It builds no tree.
    pub fn has_rules(text: &str) -> bool {
        let text = without_fence(text.trim_start_matches('\u{feff}'));
        json::has_named_replies(text, &()).is_ok_and(|rules| rules.is_some())
    }

    /// Whether the text begins as a tree that numball writes: JSON, CSV or an outline.
    pub fn is_own_format(text: &str) -> bool {
        let text = text.trim_start_matches('\u{feff}');
        text.starts_with("{\n \"version\": ")
            || text.starts_with(outline::TITLE)
            || csv::starts(text)
    }

    /// Whether the text is clearly a tree: numball wrote it, or it is right in some other format.
    pub fn is_tree(text: &str, rules: &Rules, source: &dyn Source) -> bool {
        Self::is_own_format(text)
            || Self::read(text, rules, &[], source).is_ok_and(|saved| {
                polling(source, |stop| saved.verify(stop).is_ok()).unwrap_or(false)
            })
    }
}

enum Format {
    Json,
    Csv,
    Knuth,
    Selby,
    Outline,
}

impl Format {
    fn of(text: &str) -> Self {
        /// How many lines of titles and remarks may come before a tree.
        const PREAMBLE: usize = 100;
        if text.trim_start().starts_with(['{', '[']) {
            return Self::Json;
        }
        let of_line = |(_, rest): (usize, &str)| match rest {
            // The rows below may hold any names, even such as look like another format.
            _ if csv::starts(rest) => Some(Self::Csv),
            _ if rest.starts_with(outline::TITLE) => Some(Self::Outline),
            _ if knuth::starts(rest) => Some(Self::Knuth),
            _ if selby::starts(rest) => Some(Self::Selby),
            _ => None,
        };
        line_starts(text).take(PREAMBLE).find_map(of_line).unwrap_or(Self::Csv)
    }
}

/// The text inside a Markdown code fence, if it was pasted with one. Lines keep their numbers.
fn without_fence(text: &str) -> &str {
    let inside = || {
        let fenced = text.strip_prefix("```")?.trim_end().strip_suffix("```")?;
        Some(&fenced[fenced.find('\n')?..])
    };
    inside().unwrap_or(text)
}

/// Where each line starts, and the text from there to the end.
fn line_starts(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let later = text.match_indices('\n').map(|(end, _)| end + 1);
    std::iter::once(0).chain(later).map(|start| (start, &text[start..]))
}

fn check_size(rules: &Rules) -> Result<(), ReadError> {
    match rules.secret_count() {
        0..=MAX_SECRETS => Ok(()),
        count => Err(ReadError::malformed(format!(
            "the game has {count} secrets, and the limit for a saved tree is {MAX_SECRETS}"
        ))),
    }
}

/// Refuses a `format` that has room only for the replies of built-in rules.
fn check_built_in(rules: &Rules, format: &str) -> Result<(), ReadError> {
    rules.built_in_feedback().map(drop).ok_or_else(|| {
        ReadError::malformed(format!(
            "this is {format}, which has no place for the replies of a formula or a table; \
             give the tree as JSON or CSV"
        ))
    })
}

fn too_deep(place: Place) -> ReadError {
    let limit = Tree::MAX_DEPTH;
    place.malformed(format!("nested too deeply; the limit is {limit} guesses in a row"))
}

/// The candidates that may give each reply to `guess`, the hit included.
fn split(
    rules: &Rules,
    candidates: &[Code],
    guess: &Code,
    stop: Stop,
) -> Result<BTreeMap<Reply, Vec<Code>>, WorkError> {
    let mut parts = BTreeMap::<Reply, Vec<Code>>::new();
    for (done, secret) in candidates.iter().enumerate() {
        if done % 256 == 0 && stop() {
            return Err(WorkError::Stopped);
        }
        rules.replies(secret, guess)?.for_each(|own| parts.entry(own).or_default().push(*secret));
    }
    Ok(parts)
}
