//! Reads the lines after the claim. Nothing in them is trusted yet.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use serde::Deserialize;

use crate::Error;
use crate::kernel::{Game, Id, Lemma, Moves, Position, Reply, Split, Use, sorted};
use crate::limits::{Budget, go_on, require};
use crate::lines::{CHARGE, Lines};
use crate::names::Names;
use crate::question::Subject;
use crate::swaps::Swaps;
use crate::threads::Threads;
use crate::written::Written;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
enum Line {
    Move {
        parent: Option<usize>,
        reply: Option<String>,
        guess: String,
    },
    Proof(Subject),
    Lemma(WrittenLemma),
    /// The number of this line.
    End(u64),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenLemma {
    /// An earlier lemma, a guess and a reply.
    after: Option<(usize, String, String)>,
    only: Option<Vec<String>>,
    bound: u64,
    #[serde(default)]
    symmetries: Vec<Written>,
    #[serde(default)]
    uses: Vec<WrittenUse>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenUse {
    lemma: usize,
    renaming: Option<Written>,
}

/// The lemmas of one proof. The first is about the start.
#[derive(Default)]
pub(crate) struct Lemmas {
    pub all: Vec<Lemma>,
    /// For each, the lemma, the guess and the reply that name its position.
    after: Vec<Option<(usize, Id, Reply)>>,
    /// The lemma and the guess that were last named so, and their parts. Those mostly come in a row.
    last: Option<((usize, Id), Split)>,
}

#[derive(Default)]
pub(crate) struct Evidence {
    pub moves: Moves,
    pub proofs: BTreeMap<Subject, Lemmas>,
}

impl Evidence {
    pub fn lemmas(&self) -> usize {
        self.proofs.values().map(|own| own.all.len()).sum()
    }

    pub fn read(
        mut lines: Lines,
        game: &Game,
        names: &Arc<Names>,
        budget: &mut Budget,
        threads: Threads,
    ) -> Result<Self, Error> {
        let (mut evidence, mut subject) = (Self::default(), None);
        let (mut swaps, watch) = (Swaps::new(game, names, threads), threads.watch);
        loop {
            go_on(watch)?;
            let (text, number) = (lines.text()?, lines.count);
            budget.take(CHARGE * text.len() as u128 + 128, "the evidence")?;
            let damaged = |cause: &dyn Display| {
                let state = if text.ends_with('\n') { "damaged" } else { "cut short" };
                let cause = cause.to_string().replace("at line 1 column", "at column");
                Error::Unreadable(format!("the file is {state} in line {number}: {cause}"))
            };
            let placed = |error: Error| error.within(&format!("line {number}"));
            match (serde_json::from_str(&text).map_err(|cause| damaged(&cause))?, subject) {
                (Line::Move { parent, reply, guess }, None)
                    if parent.is_some() == reply.is_some()
                        && parent < Some(evidence.moves.len()) =>
                {
                    let reply = reply.map(|own| names.reply(&own)).transpose().map_err(placed)?;
                    let next = (evidence.moves.len(), names.guess(&guess).map_err(placed)?);
                    if evidence.moves.insert(parent.zip(reply), next).is_some() {
                        return Err(damaged(&"the tree has two moves for one reply"));
                    }
                }
                (Line::Proof(next), _) if Some(next) > subject => subject = Some(next),
                (Line::Lemma(lemma), Some(subject)) => {
                    let lemmas = evidence.proofs.entry(subject).or_default();
                    let is_first = lemmas.all.is_empty() && lemma.only.is_none();
                    if !lemma.after.as_ref().map_or(is_first, |own| own.0 < lemmas.all.len()) {
                        return Err(damaged(&"the lemma follows no earlier one"));
                    }
                    lemmas.add(lemma, game, names, &mut swaps, budget).map_err(placed)?;
                }
                (Line::End(last), _) if last != number => {
                    return Err(Error::Unreadable(format!(
                        "the file is damaged: it had {last} lines when it was written, and has {number}"
                    )));
                }
                (Line::End(_), _) => return lines.finish(watch).map(|()| evidence),
                _ => return Err(damaged(&"it is out of place")),
            }
        }
    }
}

impl Lemmas {
    /// The lemma that its `after` names is there already, and comes to use it.
    fn add(
        &mut self,
        WrittenLemma { after, only, bound, symmetries, uses }: WrittenLemma,
        game: &Game,
        names: &Names,
        swaps: &mut Swaps,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let is_subset = only.is_some();
        let (at, after) = match after {
            None => (game.start.clone(), None),
            Some((parent, guess, reply)) => {
                let (guess, reply) = (names.guess(&guess)?, names.reply(&reply)?);
                let only = only.map(|all| all.iter().map(|own| names.code(own)).collect());
                let at = self.position(game, (parent, guess), reply, only.transpose()?)?;
                let lemma = self.all.len();
                self.all[parent].uses.push(Use { lemma, renaming: None });
                (at, Some((parent, guess, reply)))
            }
        };
        budget.take(at.bytes(game) as u128, "the evidence")?;
        let symmetries = swaps.renamings(symmetries.iter(), budget)?.into();
        let used = |WrittenUse { lemma, renaming }| {
            let renaming = swaps.renamings(renaming.iter(), budget)?.pop().map(Box::new);
            Ok(Use { lemma, renaming })
        };
        let uses = uses.into_iter().map(used).collect::<Result<_, Error>>()?;
        self.all.push(Lemma { at, bound, symmetries, uses, is_subset });
        self.after.push(after);
        Ok(())
    }

    /// The guesses and replies that lead to a lemma's position.
    pub fn path(&self, number: usize) -> Vec<(Id, Reply)> {
        let steps = std::iter::successors(self.after[number], |own| self.after[own.0]);
        let mut path = Vec::from_iter(steps.map(|(_, guess, reply)| (guess, reply)));
        path.reverse();
        path
    }

    /// The position after a lemma's, a guess and its reply, perhaps with only some of its candidates.
    fn position(
        &mut self,
        game: &Game,
        step @ (parent, guess): (usize, Id),
        reply: Reply,
        only: Option<Vec<Id>>,
    ) -> Result<Position, Error> {
        let before = &self.all[parent].at;
        self.last.take_if(|last| last.0 != step);
        let (_, split) = self.last.get_or_insert_with(|| (step, game.split(&before.set, guess)));
        let mut set = split.part(reply).to_vec();
        if let Some(only) = only.map(|own| sorted(own.into_iter())) {
            set.retain(|secret| only.binary_search(secret).is_ok());
            set.shrink_to_fit();
        }
        require!(!set.is_empty(), "no secret fits the lemma's clues");
        Ok(game.after(before, guess, reply, set))
    }
}
