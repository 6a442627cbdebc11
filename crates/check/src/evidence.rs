//! Reads the lines after the claim. Nothing in them is trusted yet.

use std::collections::BTreeMap;
use std::io::{BufRead, Read};

use serde::Deserialize;

use crate::claim::GuessRule;
use crate::game::{ClaimedGame, Id, Reply, Subgame, sorted};
use crate::limits::{Budget, Watch, go_on, require};
use crate::question::Proof;
use crate::renaming::Renaming;
use crate::tree::Moves;
use crate::{Error, Limits};

/// The most bytes of memory that a byte of the file turns into.
const GROWTH: u64 = 16;

/// The bytes of memory that each byte of the evidence is charged.
const CHARGE: u128 = 4;

impl Limits {
    /// Refuses, before any of it is read, a file of this size if it is sure to outgrow the memory.
    ///
    /// # Errors
    /// [`Error::TooLarge`], if it is.
    pub fn admit(&self, size: u64) -> Result<(), Error> {
        // The first line is the claim, and no evidence.
        let evidence = size.saturating_sub(self.memory / GROWTH);
        Budget::new(self).take(CHARGE * u128::from(evidence), &format!("a file of {size} bytes"))
    }
}

/// A file, one line at a time.
pub(crate) struct Lines<'a> {
    file: &'a mut dyn BufRead,
    longest: u64,
    /// How many have been read.
    count: u64,
}

impl<'a> Lines<'a> {
    pub fn new(file: &'a mut dyn BufRead, limits: &Limits) -> Self {
        Self { file, longest: limits.memory / GROWTH, count: 0 }
    }

    fn is_at_end(&mut self) -> bool {
        self.file.fill_buf().is_ok_and(|rest| rest.trim_ascii().is_empty())
    }

    pub fn text(&mut self) -> Result<String, Error> {
        self.count += 1;
        let (mut line, number) = (String::new(), self.count);
        match (&mut self.file).take(self.longest).read_line(&mut line) {
            Err(cause) => Err(Error::Unreadable(format!("cannot read line {number}: {cause}"))),
            Ok(bytes) if bytes as u64 == self.longest => {
                Err(Error::TooLarge(format!("line {number} is too long for the memory")))
            }
            Ok(0) if number == 1 => Err(Error::Unreadable("the file is empty".into())),
            Ok(0) => Err(Error::Unreadable(format!("the file is cut short before line {number}"))),
            Ok(_) => Ok(line),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
enum Line {
    Move {
        parent: Option<usize>,
        reply: Option<String>,
        guess: String,
    },
    Proof(Proof),
    Lemma {
        /// An earlier lemma, a guess and a reply.
        after: Option<(usize, String, String)>,
        only: Option<Vec<String>>,
        bound: u64,
        #[serde(default)]
        symmetries: Vec<Renaming>,
        #[serde(default)]
        uses: Vec<Use>,
    },
    /// The number of this line.
    End(u64),
}

/// A lemma that helps to confirm another, perhaps after a renaming.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Use {
    pub lemma: usize,
    pub renaming: Option<Renaming>,
}

/// The statement that no tree for a position costs less than a bound.
pub(crate) struct Lemma {
    pub at: Subgame,
    pub bound: u64,
    /// The lemma, the guess and the reply that name the position.
    pub after: Option<(usize, Id, Reply)>,
    pub symmetries: Vec<Renaming>,
    /// Those that it lists, and the lemmas that are named after it.
    pub uses: Vec<Use>,
}

#[derive(Default)]
pub(crate) struct Evidence {
    pub moves: Moves,
    /// The first lemma of a proof is about the start.
    pub proofs: BTreeMap<Proof, Vec<Lemma>>,
}

impl Evidence {
    pub fn lemmas(&self) -> usize {
        self.proofs.values().map(Vec::len).sum()
    }

    pub fn read(
        mut lines: Lines,
        game: &ClaimedGame,
        budget: &mut Budget,
        watch: Watch,
    ) -> Result<Self, Error> {
        let (mut evidence, mut proof) = (Self::default(), None);
        loop {
            go_on(watch)?;
            let (text, number) = (lines.text()?, lines.count);
            budget.take(CHARGE * text.len() as u128 + 256, "the evidence")?;
            let damaged = |cause: &dyn std::fmt::Display| {
                let state = if text.ends_with('\n') { "damaged" } else { "cut short" };
                let cause = cause.to_string().replace("at line 1 column", "at column");
                Error::Unreadable(format!("the file is {state} in line {number}: {cause}"))
            };
            let placed = |error: Error| error.within(&format!("line {number}"));
            match (serde_json::from_str(&text).map_err(|cause| damaged(&cause))?, proof) {
                (Line::Move { parent, reply, guess }, None)
                    if parent.is_some() == reply.is_some() =>
                {
                    let reply =
                        reply.map(|own| game.reply_named(&own)).transpose().map_err(placed)?;
                    let next = (evidence.moves.len(), game.guess(&guess).map_err(placed)?);
                    if evidence.moves.insert(parent.zip(reply), next).is_some() {
                        return Err(damaged(&"the tree has two moves for one reply"));
                    }
                }
                (Line::Proof(next), _) if Some(next) > proof => proof = Some(next),
                (Line::Lemma { after, only, bound, symmetries, uses }, Some(proof)) => {
                    let lemmas = evidence.proofs.entry(proof).or_default();
                    let (at, after) = match (after, &only) {
                        (None, None) if lemmas.is_empty() => (game.start.clone(), None),
                        (Some((parent, guess, reply)), _) if parent < lemmas.len() => {
                            let clue = game
                                .guess(&guess)
                                .and_then(|own| Ok((own, game.reply_named(&reply)?)));
                            let (guess, reply) = clue.map_err(placed)?;
                            let at = position(game, &lemmas[parent].at, guess, reply, only);
                            let lemma = lemmas.len();
                            lemmas[parent].uses.push(Use { lemma, renaming: None });
                            (at.map_err(placed)?, Some((parent, guess, reply)))
                        }
                        _ => return Err(damaged(&"the lemma follows no earlier one")),
                    };
                    let allowed =
                        if game.guess_rule == GuessRule::Any { 0 } else { at.allowed.len() };
                    let numbers = at.set.capacity() + allowed;
                    budget.take((numbers * size_of::<Id>()) as u128, "the evidence")?;
                    lemmas.push(Lemma { at, bound, after, symmetries, uses });
                }
                (Line::End(last), _) if last != number => {
                    return Err(Error::Unreadable(format!(
                        "the file is damaged: it had {last} lines when it was written, and has {number}"
                    )));
                }
                (Line::End(_), _) if lines.is_at_end() => return Ok(evidence),
                _ => return Err(damaged(&"it is out of place")),
            }
        }
    }
}

/// The position after a guess and its reply, perhaps with only some of its candidates.
fn position(
    game: &ClaimedGame,
    before: &Subgame,
    guess: Id,
    reply: Reply,
    only: Option<Vec<String>>,
) -> Result<Subgame, Error> {
    let mut set = before.set.clone();
    set.retain(|&secret| game.reply(secret, guess) == reply);
    if let Some(only) = only {
        let only: Vec<Id> = only.iter().map(|own| game.code(own)).collect::<Result<_, _>>()?;
        let only = sorted(only.into_iter());
        set.retain(|secret| only.binary_search(secret).is_ok());
    }
    require!(!set.is_empty(), "no secret fits the lemma's clues");
    set.shrink_to_fit();
    Ok(game.after(before, guess, reply, set))
}
