//! A sweep as a table for a person, with a row for each game and strategy.

use numball_core::Objective;

use super::{Cell, SweepReport, key, rules};
use crate::table::{Table, cell};
use crate::wording::{self, Quotes};
use crate::{Paint, glossary};

/// The most counts of a histogram that a terminal gets.
const COUNTS_SHOWN: usize = 12;

pub fn text(sweep: &SweepReport, paint: Paint) -> String {
    let aims = sweep.by_strategy().into_iter().filter_map(|own| key::aim(&own, Quotes::Backticks));
    let aims = Vec::from_iter(aims.map(|aim| format!("Aim:      {aim}")));
    let table = figures(sweep, COUNTS_SHOWN, plain_names).without_unused();
    let mut notes = key::stopped(&Vec::from_iter(&sweep.cells));
    let has_mark = sweep.cells.iter().any(Cell::is_worst_open);
    notes.extend(has_mark.then(|| glossary::line(key::AT_MOST)));
    notes.extend(key::refusals(sweep));
    let parts = [aims.join("\n"), table.text(paint), notes.join("\n")];
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("\n\n")
}

/// All that a person needs of each row, for Markdown.
pub fn table(sweep: &SweepReport) -> Table {
    let mut table = figures(sweep, usize::MAX, plain_names);
    table.header.extend(["rules", "remark"].map(String::from));
    for (row, own) in table.rows.iter_mut().zip(&sweep.cells) {
        let claim = own.is_stopped().then(|| wording::claim(own.summary));
        row.extend([cell(rules::words(own.variant)), cell(own.refusal.clone().or(claim))]);
    }
    table.without_unused()
}

/// What a row's strategy and its status are called.
type Names = for<'a> fn(&Cell<'a>) -> [&'a str; 2];

/// The names that the flags and the JSON have.
fn plain_names<'a>(own: &Cell<'a>) -> [&'a str; 2] {
    [&own.summary.strategy, own.status()]
}

/// The results come first, since a phone shows only so many columns.
pub fn figures(sweep: &SweepReport, counts: usize, names: Names) -> Table {
    let (has_rivals, score) = (sweep.has_rivals(), key::score(sweep).map_or("", |own| own.0));
    let results = ["game", "strategy", "status", score, "worst", "total", "average"];
    let more = [key::RIVAL.0, "secrets", "weight", "opening", "seconds", "histogram"];
    let mut table = Table::new([&results[..], &more].concat()).numeric((3..10).chain([11]));
    // A heuristic has no objective, but its histogram tells how it does at `within`.
    let in_time = sweep.cells.iter().find_map(|Cell { summary, .. }| {
        summary.proof.as_ref().filter(|proof| proof.objective == Objective::Within)?;
        summary.max_guesses
    });
    for own @ Cell { summary, .. } in &sweep.cells {
        let found = || Some(own.found_within(in_time?)?.to_string());
        let [strategy, status] = names(own);
        table.row([
            own.variant.name.clone(),
            cell(has_rivals.then_some(strategy)),
            status.into(),
            cell(own.score().map(|(value, _)| value).or_else(found)),
            cell(own.worst()),
            cell(summary.total),
            cell(summary.average.map(|average| format!("{average:.4}"))),
            cell(own.rival()),
            cell(own.secrets),
            cell(summary.total.and_then(|_| own.game()?.weight(0))),
            cell(summary.first_guess.as_ref()),
            cell(own.refusal.is_none().then(|| format!("{:.2}", own.seconds))),
            own.histogram(counts),
        ]);
    }
    table
}
