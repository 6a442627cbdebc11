//! What each guess of a game cost.

use numball_core::{Goal, Reply, Rules, phrase, say};
use numball_formats::input::Log;
use numball_solver::Move;
use serde_json::{Value, json};

use crate::{Document, Report, Subject, Table, wording};

/// The moves of a game, each beside the best one.
#[derive(Clone, Copy, Debug)]
pub struct ReviewReport<'a> {
    rules: &'a Rules,
    log: &'a Log,
    moves: &'a [Move],
}

impl Report for ReviewReport<'_> {
    fn document(&self) -> Document {
        let subject = Subject::new(self.rules, &[], self.log.notation);
        let mut document = subject.document(phrase!("What did each guess cost?"));
        if self.moves.is_empty() {
            document.note(phrase!("No guess was reviewed."));
            return document;
        }
        let loss = figure(self.loss(), self.is_exact());
        document.table(self.table());
        document.fact(
            phrase!("Loss"),
            say!("{loss} expected guesses in all, compared with the best play", loss),
        );
        if !self.is_finished() {
            document.fact(phrase!("Left"), wording::counted(self.left(), "candidate"));
        }
        document.notes((!self.is_exact()).then(|| phrase!("~ marks an estimate.").into()));
        document
    }

    fn json(&self) -> Value {
        let entry = |(own, line): (&Move, &usize)| {
            json!({
                "line": line,
                "guess": self.rules.spell(&own.clue.guess),
                "reply": own.clue.reply.to_string(),
                "before": own.before,
                "after": own.after,
                "best": own.best.map(|best| self.rules.spell(&best)),
                "loss": own.loss,
                "exact": own.is_exact,
                "legal": own.loss.is_some(),
            })
        };
        json!({
            "moves": self.moves.iter().zip(&self.log.lines).map(entry).collect::<Value>(),
            "loss": self.loss(),
            "exact": self.is_exact(),
            "count": self.left(),
            "finished": self.is_finished(),
        })
    }
}

impl<'a> ReviewReport<'a> {
    /// `moves` is the review of the clues in `log`.
    pub fn new(rules: &'a Rules, log: &'a Log, moves: &'a [Move]) -> Self {
        Self { rules, log, moves }
    }

    fn table(&self) -> Table {
        let header = [
            phrase!("turn"),
            phrase!("guess"),
            phrase!("reply"),
            phrase!("before"),
            phrase!("after"),
            phrase!("best"),
            phrase!("loss"),
            "",
        ];
        let mut table = Table::new(header).numeric([0, 3, 4, 6]);
        for (own, turn) in self.moves.iter().zip(1..) {
            let remark = match (own.best, own.loss) {
                (None, _) => phrase!("the game was already over").into(),
                (_, None) => {
                    say!(
                        "not allowed: the rules ask for {guess_rule} guesses",
                        guess_rule = self.rules.guess_rule()
                    )
                }
                _ => String::new(),
            };
            table.row([
                format!("{turn}"),
                self.rules.spell(&own.clue.guess),
                self.log.notation.spell(own.clue.reply),
                own.before.to_string(),
                own.after.to_string(),
                own.best.map_or("-".into(), |best| self.rules.spell(&best)),
                own.loss.map_or("-".into(), |loss| figure(loss, own.is_exact)),
                remark,
            ]);
        }
        table
    }

    fn loss(&self) -> f64 {
        self.moves.iter().filter_map(|own| own.loss).fold(0.0, |sum, loss| sum + loss)
    }

    fn is_exact(&self) -> bool {
        self.moves.iter().all(|own| own.is_exact)
    }

    fn left(&self) -> u128 {
        self.moves.last().map_or(self.rules.secret_count(), |last| last.after)
    }

    fn is_finished(&self) -> bool {
        self.moves.iter().any(|own| own.clue.reply == Reply::Hit)
            || (self.rules.goal() == Goal::Identify && self.left() == 1)
    }
}

fn figure(loss: f64, is_exact: bool) -> String {
    format!("{}{loss:.3}", if is_exact { "" } else { "~" })
}
