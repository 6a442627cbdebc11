//! Where a tree loses guesses against the least total.

use numball_core::{Clue, Code, phrase, say};
use serde_json::{Value, json};

use crate::{Document, Report, Subject, Table};

/// A position in which a tree's guess is not among the best.
#[derive(Clone, Debug)]
pub struct Loss {
    /// All clues that lead to it.
    pub clues: Vec<Clue>,
    /// How many secrets fit them.
    pub candidates: usize,
    /// The tree's guess.
    pub guess: Code,
    /// A guess with the least total. `None` if the game is over, so that none is needed.
    pub best: Option<Code>,
    /// What the tree's guess adds to the least total, with the best play after it.
    pub lost: u64,
}

/// The losses of a tree.
#[derive(Clone, Copy, Debug)]
pub struct TreeReviewReport<'a> {
    /// The position that the tree plays.
    pub subject: Subject<'a>,
    /// The dearest comes first.
    pub losses: &'a [Loss],
    /// The least total. `None` if the review was stopped, and so may lack some losses.
    pub least: Option<u64>,
    /// How many of the losses the document lists.
    pub shown: usize,
}

impl Report for TreeReviewReport<'_> {
    fn document(&self) -> Document {
        let mut document = self.subject.document(phrase!("Where does the tree lose guesses?"));
        let lost = self.lost();
        let loss = match self.least {
            Some(least) => say!(
                "{lost} in all: the tree's total is {total}, and the least is {least}",
                lost,
                total = least + lost,
                least
            ),
            None => say!("at least {lost}; the review was stopped before its end", lost),
        };
        document.fact(phrase!("Loss"), loss);
        if !self.losses.is_empty() {
            document.table(self.table()).note(phrase!(
                "A loss is what the guess adds to the total, with the best play after it."
            ));
        }
        if self.losses.len() > self.shown {
            document.note(say!(
                "These are the dearest {shown} of {all} positions.",
                shown = self.shown,
                all = self.losses.len()
            ));
        }
        document
    }

    fn json(&self) -> Value {
        let spell = |code: &Code| self.subject.rules.spell(code);
        let position = |own: &Loss| {
            json!({
                "clues": self.subject.clues_as_json(&own.clues),
                "count": own.candidates,
                "guess": spell(&own.guess),
                "best": own.best.as_ref().map(spell),
                "lost": own.lost,
            })
        };
        json!({
            "positions": self.losses.iter().map(position).collect::<Value>(),
            "lost": self.lost(),
            "total": self.least.map(|least| least + self.lost()),
            "optimum": self.least,
            "complete": self.least.is_some(),
        })
    }
}

impl TreeReviewReport<'_> {
    fn lost(&self) -> u64 {
        self.losses.iter().map(|own| own.lost).sum()
    }

    fn table(&self) -> Table {
        let Subject { rules, notation, .. } = self.subject;
        let header = [
            phrase!("loss"),
            phrase!("secrets"),
            phrase!("guess"),
            phrase!("best"),
            phrase!("clues"),
        ];
        let mut table = Table::new(header).numeric([0, 1]);
        for own in self.losses.iter().take(self.shown) {
            let clues = own.clues.iter().map(|clue| notation.spell_clue(rules, clue));
            table.row([
                own.lost.to_string(),
                own.candidates.to_string(),
                rules.spell(&own.guess),
                own.best.map_or("-".into(), |best| rules.spell(&best)),
                Vec::from_iter(clues).join("; "),
            ]);
        }
        table
    }
}
