//! The figures of a sweep: as a list, as a grid, and as the columns that programs read.

use std::collections::BTreeSet;
use std::iter;

use numball_core::{Objective, Summary, phrase, say};
use serde_json::json;

use super::{Cell, SweepReport, key, rules};
use crate::Table;
use crate::wording::or_empty;

/// A row for each game and strategy, with at most so many `counts` of its histogram. The results
/// come first, since a phone shows only so many columns. It has no time, so equal results give
/// equal files.
pub fn list(sweep: &SweepReport, counts: usize) -> Table {
    let (has_rivals, score) = (sweep.has_rivals(), key::score(sweep).map_or("", |own| own.0));
    let results = [
        phrase!("game"),
        phrase!("strategy"),
        phrase!("status"),
        score,
        phrase!("worst"),
        phrase!("total"),
        phrase!("average"),
    ];
    let more = [
        key::rival().0,
        phrase!("secrets"),
        phrase!("weight"),
        phrase!("opening"),
        phrase!("histogram"),
    ];
    let mut table = Table::new([&results[..], &more].concat()).numeric(3..10);
    // A heuristic has no objective, but its histogram tells how it does at `within`.
    let limit = |Cell { summary, .. }: &Cell| {
        summary.proof.as_ref().filter(|proof| proof.objective == Objective::Within)?;
        summary.max_guesses
    };
    let games = sweep.cells.chunk_by(|a, b| std::ptr::eq(a.variant, b.variant));
    let rows = games.flat_map(|game| game.iter().zip(iter::repeat(game.iter().find_map(limit))));
    let is_mixed = key::objectives(sweep).len() > 1;
    let with_unit = |(value, unit)| if is_mixed { format!("{value} {unit}") } else { value };
    for (own @ Cell { summary, .. }, in_time) in rows {
        let found = || Some((own.found_within(in_time?)?.to_string(), phrase!("found in time")));
        table.row([
            own.name(),
            or_empty(has_rivals.then_some(own.player())),
            own.status().0.into(),
            or_empty(own.score().or_else(found).map(with_unit)),
            or_empty(own.worst()),
            or_empty(summary.total),
            or_empty(summary.average.map(|average| format!("{average:.4}"))),
            or_empty(own.rival()),
            or_empty(own.secrets),
            or_empty(summary.total.and_then(|_| own.subject()?.weight(0))),
            or_empty(summary.first_guess.as_ref()),
            own.histogram(counts),
        ]);
    }
    table.without_unused()
}

/// The cells of one strategy, by symbols and length.
pub fn grid(cells: &[&Cell]) -> Table {
    let lengths: BTreeSet<usize> = cells.iter().map(|own| own.place().0).collect();
    let symbols: BTreeSet<usize> = cells.iter().map(|own| own.place().1).collect();
    let columns = lengths.iter().map(|length| say!("length {length}", length));
    let mut table = Table::new(iter::once(phrase!("symbols").into()).chain(columns));
    for count in symbols {
        let at = |&length: &usize| {
            let own = cells.iter().find(|own| own.place() == (length, count))?;
            let figures = own.figure().zip(own.worst());
            Some(figures.map_or(own.status().0.into(), |(it, worst)| format!("{it} ({worst})")))
        };
        table.row(iter::once(count.to_string()).chain(lengths.iter().map(at).map(or_empty)));
    }
    table.numeric(0..=lengths.len())
}

/// A column's name, and its cell if a result has that condition.
type Condition = (&'static str, fn(&Summary) -> Option<String>);

/// The parts of a question besides its objective.
const CONDITIONS: [Condition; 5] = [
    ("max_guesses", |own| Some(own.max_guesses?.to_string())),
    ("first", |own| own.fixed_guesses().first().map(|_| json!(own.fixed_guesses()).to_string())),
    ("lies", |own| Some(own.lies?.to_string())),
    ("rival", |own| {
        let counts = Vec::from_iter(own.proof.as_ref()?.rival.iter().map(u64::to_string));
        (!counts.is_empty()).then(|| counts.join(", "))
    }),
    ("ties", |own| Some(own.proof.as_ref().filter(|it| !it.rival.is_empty())?.ties.to_string())),
];

/// A row for each cell. The columns are named as the JSON keys are, and then comes one for each
/// condition that some result has.
pub fn csv(sweep: &SweepReport) -> Table {
    let game = ["length", "symbols", "secrets", "strategy", "objective", "status", "first_guess"];
    let figures = ["worst", "total", "average", "value", "bound", "worst_bound"];
    let more = ["error", "name", "histogram", "seconds", "rules"];
    let is_used = |own: &Condition| sweep.cells.iter().any(|cell| own.1(cell.summary).is_some());
    let (asked, conditions): (Vec<_>, Vec<_>) = CONDITIONS.into_iter().filter(is_used).unzip();
    let mut table = Table::new([&game[..], &figures, &more, &asked].concat());
    for own @ Cell { variant, size, secrets, summary, seconds, refusal, .. } in &sweep.cells {
        let proof = summary.proof.as_ref();
        let cells = [
            or_empty(size.map(|(length, _)| length)),
            or_empty(size.map(|(_, symbols)| symbols)),
            or_empty(*secrets),
            summary.strategy.clone(),
            or_empty(proof.map(|proof| proof.objective)),
            summary.status.to_string(),
            or_empty(summary.first_guess.as_ref()),
            or_empty(summary.worst),
            or_empty(summary.total),
            or_empty(summary.average.map(|average| format!("{average:.4}"))),
            or_empty(proof.and_then(|proof| proof.value)),
            or_empty(proof.and_then(|proof| proof.bound)),
            or_empty(proof.and_then(|proof| proof.worst_bound)),
            or_empty(refusal.as_ref()),
            variant.name.clone(),
            own.histogram(usize::MAX),
            format!("{seconds:.3}"),
            rules::json(variant, rules::ROOM_IN_CSV).to_string(),
        ];
        table.row(cells.into_iter().chain(conditions.iter().map(|cell| or_empty(cell(summary)))));
    }
    table
}
