//! The figures of a search for a whole tree.

use numball_core::{Rules, Summary, phrase};
use serde_json::{Value, json};

use crate::{Document, Report, Subject, Table, percent, wording};

const LONGEST_BAR: u64 = 40;

/// What a search found and proved, whether or not it has a tree. To save the tree itself, use
/// [`TreeReport`](crate::TreeReport).
#[derive(Clone, Copy, Debug)]
pub struct SolutionReport<'a> {
    subject: Subject<'a>,
    summary: &'a Summary,
}

impl<'a> SolutionReport<'a> {
    /// `summary` is that of a search on `subject`.
    pub fn new(subject: Subject<'a>, summary: &'a Summary) -> Self {
        Self { subject, summary }
    }

    /// The game, what was sought, what was found, and what is proved, or what a file claims.
    pub(crate) fn facts(&self, is_from_file: bool) -> Document {
        let Self { subject, summary } = self;
        let mut document = subject.document(phrase!("The result of a search"));
        let has_costs = subject.rules.has_costs();
        document.fact(phrase!("Aim"), wording::aim(summary, has_costs));
        if let Some(figures) = subject.figures(summary) {
            document.fact(phrase!("Result"), figures);
        }
        let unchecked = wording::claim_of_file(summary, has_costs).filter(|_| is_from_file);
        let claim = wording::claim(summary, has_costs);
        let status = format!("{}: {claim}", wording::status(summary.status));
        document.fact(phrase!("Status"), unchecked.unwrap_or(status));
        document
    }
}

impl Report for SolutionReport<'_> {
    fn document(&self) -> Document {
        let mut document = self.facts(false);
        add_histogram(&mut document, self.subject.rules, self.summary);
        document
    }

    fn json(&self) -> Value {
        let mut json = json!(self.summary);
        if self.summary.total_cost.is_some() {
            json["average_cost"] = self.subject.average_cost(self.summary).into();
        }
        json
    }
}

/// Adds how many secrets take each number of guesses, if there is a tree that needs a guess.
pub fn add_histogram(document: &mut Document, rules: &Rules, summary: &Summary) {
    let counts = summary.histogram.as_deref().unwrap_or_default();
    let Some(&most) = counts.iter().max() else { return };
    let guesses = match wording::lies(summary) {
        Some(_) => phrase!("guesses with no lie"),
        None if rules.is_uncertain() => phrase!("guesses with the worst replies"),
        None => phrase!("guesses"),
    };
    let mut table = Table::new([guesses, wording::secrets_head(rules), phrase!("so far"), ""])
        .numeric(0..3)
        .with_bars(3, LONGEST_BAR);
    let (all, mut so_far) = (counts.iter().sum::<u64>().max(1), 0);
    for (guesses, &count) in (1u32..).zip(counts) {
        so_far += count;
        let share = format!("{}%", percent::nearest(so_far as f64 / all as f64, 1));
        let bar = "█".repeat((count * LONGEST_BAR).div_ceil(most.max(1)) as usize);
        table.row([guesses.to_string(), count.to_string(), share, bar]);
    }
    document.table(table);
}
