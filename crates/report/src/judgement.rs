//! How a user's program played. Only a shell or Python can start one, so the words stay English.

use numball_core::{Clue, Code, Summary};
use serde_json::{Value, json};

use crate::solution::add_histogram;
use crate::wording::{counted, first_few};
use crate::{Document, Emphasis, Report, Subject, Text};

/// How many failures the document tells in full.
const TOLD: usize = 3;

/// A game that a program did not finish by the rules.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The secret of that game.
    pub secret: Code,
    /// The program's guesses that were answered.
    pub clues: Vec<Clue>,
    /// The turn at fault, from 1.
    pub turn: usize,
    /// One word for programs, such as `timeout`.
    pub kind: &'static str,
    /// What went wrong.
    pub error: String,
    /// The last lines of the program's standard error.
    pub stderr: String,
}

/// The games of a program against every secret.
#[derive(Clone, Debug)]
pub struct JudgementReport<'a> {
    /// The position that was played.
    pub subject: Subject<'a>,
    /// It has figures only if every game was finished.
    pub summary: &'a Summary,
    /// How many games were played, the failed ones too.
    pub played: usize,
    /// In the order of their secrets.
    pub failures: &'a [Failure],
    /// Whether the same replies always led to the same guess.
    pub is_deterministic: bool,
    /// The least total, if it is proved.
    pub least_total: Option<u64>,
    /// The least worst case, if it is proved.
    pub least_worst: Option<u64>,
}

impl Report for JudgementReport<'_> {
    fn document(&self) -> Document {
        let mut document = self.subject.document("How well does the program play?");
        match self.subject.figures(self.summary) {
            Some(figures) => self.add_figures(&figures, &mut document),
            None => self.add_failures(&mut document),
        }
        document
    }

    fn json(&self) -> Value {
        let spell = |code: &Code| self.subject.rules.spell(code);
        let failure = |own: &Failure| {
            json!({
                "secret": spell(&own.secret),
                "turn": own.turn,
                "kind": own.kind,
                "error": own.error,
                "clues": self.subject.clues_as_json(&own.clues),
                "stderr": own.stderr,
            })
        };
        let mut json = json!(self.summary);
        for (key, least) in [("optimum", self.least_total), ("optimum_worst", self.least_worst)] {
            least.into_iter().for_each(|least| json[key] = least.into());
        }
        json["played"] = self.played.into();
        json["deterministic"] = self.is_deterministic.into();
        json["failures"] = self.failures.iter().map(failure).collect();
        json
    }
}

impl JudgementReport<'_> {
    fn add_figures(&self, figures: &str, document: &mut Document) {
        document.fact("Checked", Text::marked(Emphasis::Good, "the program finds every secret"));
        document.fact("Result", figures);
        for (label, name, own, least) in [
            ("Total", "total", self.summary.total, self.least_total),
            ("Worst", "worst case", self.summary.worst.map(u64::from), self.least_worst),
        ] {
            let Some((own, least)) = own.zip(least) else { continue };
            let distance = match own.abs_diff(least) {
                0 => format!("equal to the least {name}, {least}"),
                gap if own > least => format!("{gap} above the least {name}, {least}"),
                gap => format!("{gap} below {least}, the least {name} of any strategy: luck"),
            };
            document.fact(label, distance);
        }
        add_histogram(document, self.subject.rules, self.summary);
        if self.least_total.is_none() {
            document.note("The least total was not quick to prove, so it is left out.");
        }
        if !self.is_deterministic {
            document.note("The same replies led to different guesses, so another run may differ.");
        }
    }

    fn add_failures(&self, document: &mut Document) {
        let Subject { rules, notation, .. } = self.subject;
        let (failed, played) = (self.failures.len(), counted(self.played as u64, "game"));
        let verdict =
            Text::marked(Emphasis::Bad, format!("the program failed {failed} of {played}"));
        let rest = match self.summary.secrets - self.played as u64 {
            0 => String::new(),
            left => format!("; {left} more were not played"),
        };
        document.fact("Checked", verdict.and(rest));
        let (told, others) = self.failures.split_at(failed.min(TOLD));
        for Failure { secret, clues, turn, error, stderr, .. } in told {
            let place = format!("Secret {}, turn {turn}: ", rules.spell(secret));
            let mut text = Text::marked(Emphasis::Strong, place).and(error);
            if !clues.is_empty() {
                let clues = clues.iter().map(|own| notation.spell_clue(rules, own));
                text = text.line("  The game: ").and(first_few(clues, 12, "; "));
            }
            let lines = stderr.lines().map(|line| format!("  | {line}"));
            document.paragraph(lines.fold(text, Text::line));
        }
        if !others.is_empty() {
            let secrets = others.iter().map(|own| rules.spell(&own.secret));
            document.paragraph(format!("It also failed on {}.", first_few(secrets, 20, ", ")));
        }
    }
}
