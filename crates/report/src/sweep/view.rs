//! A sweep as the columns that programs read, and as a grid in words.

use std::collections::BTreeSet;
use std::iter;

use super::{Cell, SweepReport, key, rules};
use crate::table::{Table, cell};
use crate::wording::Quotes;
use crate::{Format, Paint, glossary};

/// A row for each cell, for a file. The columns are named as the JSON keys are.
pub fn table(sweep: &SweepReport, format: Format) -> Table {
    let game = ["length", "symbols", "secrets", "strategy", "objective", "status", "first_guess"];
    let figures = ["worst", "total", "average", "value", "bound", "worst_bound"];
    let more = ["error", "name", "histogram", "seconds", "rules"];
    let mut table = Table::new([&game[..], &figures, &more].concat());
    table = table.numeric((0..3).chain(game.len()..game.len() + figures.len()));
    for own @ Cell { variant, size, secrets, summary, seconds, refusal, .. } in &sweep.cells {
        let proof = summary.proof.as_ref();
        table.row([
            cell(size.map(|(length, _)| length)),
            cell(size.map(|(_, symbols)| symbols)),
            cell(*secrets),
            summary.strategy.clone(),
            cell(proof.map(|proof| proof.objective)),
            summary.status.to_string(),
            cell(summary.first_guess.as_ref()),
            cell(summary.worst),
            cell(summary.total),
            cell(summary.average.map(|average| format!("{average:.4}"))),
            cell(proof.and_then(|proof| proof.value)),
            cell(proof.and_then(|proof| proof.bound)),
            cell(proof.and_then(|proof| proof.worst_bound)),
            cell(refusal.as_ref()),
            variant.name.clone(),
            own.histogram(usize::MAX),
            format!("{seconds:.3}"),
            match format {
                Format::Csv => rules::json(variant, rules::ROOM_IN_CSV).to_string(),
                _ => cell(rules::words(variant)),
            },
        ]);
    }
    table
}

/// The grid of one strategy, with its key.
pub fn section(cells: &[&Cell], paint: Paint) -> String {
    let mut lines = Vec::new();
    if let Some(aim) = key::aim(cells, Quotes::Backticks) {
        lines.push(format!("Aim:      {aim}"));
        lines.push(format!("Key:      {}", key::figure(cells)));
        lines.push("          In brackets is the number of guesses in the worst case.\n".into());
    }
    lines.push(grid(cells).text(paint));
    lines.extend(key::stopped(cells));
    lines.extend(cells.iter().any(|own| own.is_worst_open()).then(|| glossary::line(key::AT_MOST)));
    lines.join("\n")
}

fn grid(cells: &[&Cell]) -> Table {
    let lengths: BTreeSet<usize> = cells.iter().map(|own| own.place().0).collect();
    let symbols: BTreeSet<usize> = cells.iter().map(|own| own.place().1).collect();
    let columns = lengths.iter().map(|length| format!("length {length}"));
    let mut table = Table::new(iter::once("symbols".into()).chain(columns));
    for count in symbols {
        let at = |&length: &usize| {
            let found = cells.iter().find(|own| own.place() == (length, count));
            cell(found.map(|own| entry(own)))
        };
        table.row(iter::once(count.to_string()).chain(lengths.iter().map(at)));
    }
    table.numeric(0..=lengths.len())
}

fn entry(own: &Cell) -> String {
    let figures = own.figure().zip(own.worst());
    figures.map_or(own.status().into(), |(figure, worst)| format!("{figure} ({worst})"))
}
