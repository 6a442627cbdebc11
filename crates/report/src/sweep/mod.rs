//! One question over many games: variants side by side, or a grid by length and symbols.

mod cell;
mod chart;
mod key;
mod list;
mod page;
mod rules;
mod view;

use std::io::{self, Write};

use numball_core::Rules;
use numball_formats::input::Variant;
use numball_solver::SweepResults;
use serde_json::Value;

use self::cell::{Cell, symbols};
use crate::{Format, Paint, Report, Save};

/// [`SweepResults`] as a table, a page or charts.
#[derive(Clone, Debug)]
pub struct SweepReport<'a> {
    cells: Vec<Cell<'a>>,
    not_begun: usize,
    is_grid: bool,
}

impl<'a> SweepReport<'a> {
    /// Shows a row for each cell, in the order that they have.
    pub fn new(results: &'a SweepResults, variants: &'a [Variant]) -> Self {
        let cells =
            results.cells.iter().map(|cell| Cell::new(cell, &variants[cell.game])).collect();
        Self { cells, not_begun: results.not_begun, is_grid: false }
    }

    /// Places each game by its length and its number of symbols, which suits games that differ in
    /// nothing else. If some cell has no such place, this is the same as [`new`](Self::new).
    pub fn grid(results: &'a SweepResults, variants: &'a [Variant]) -> Self {
        let report = Self::new(results, variants);
        Self { is_grid: report.cells.iter().all(|cell| cell.size.is_some()), ..report }
    }

    /// What a grid calls a game, such as `4 x 6` for codes of 4 out of 6 symbols.
    pub fn label(rules: &Rules) -> String {
        format!("{} x {}", rules.length(), symbols(rules))
    }

    /// Whether there are several strategies.
    fn has_rivals(&self) -> bool {
        self.cells.windows(2).any(|pair| pair[0].summary.strategy != pair[1].summary.strategy)
    }

    fn is_weighted(&self) -> bool {
        self.cells.iter().filter_map(Cell::game).any(|own| own.rules.is_weighted())
    }

    /// The cells of each strategy, in the order that they were asked for.
    fn by_strategy(&self) -> Vec<Vec<&Cell<'a>>> {
        let mut groups = Vec::<Vec<&Cell>>::new();
        for cell in &self.cells {
            match groups.iter_mut().find(|own| own[0].summary.strategy == cell.summary.strategy) {
                Some(group) => group.push(cell),
                None => groups.push(vec![cell]),
            }
        }
        groups
    }
}

impl Report for SweepReport<'_> {
    fn text(&self, paint: Paint) -> String {
        let grid = |cells: Vec<&Cell>| view::section(&cells, paint);
        let mut sections = match self.is_grid {
            true => self.by_strategy().into_iter().map(grid).collect(),
            false => vec![list::text(self, paint)],
        };
        sections.extend(key::missing(self));
        sections.join("\n\n")
    }

    fn json(&self) -> Value {
        self.cells.iter().map(Cell::json).collect()
    }
}

impl Save for SweepReport<'_> {
    const FORMATS: &'static [Format] = &[Format::Markdown, Format::Csv, Format::Html, Format::Svg];

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Html => page::page(self).write(out),
            Format::Svg => chart::alone(self).write_svg(out),
            Format::Markdown if !self.is_grid => list::table(self).write(format, out),
            _ => view::table(self, format).write(format, out),
        }
    }
}
