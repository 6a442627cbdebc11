//! One question over many games: variants side by side, or a grid by length and symbols.

mod cell;
mod chart;
mod document;
mod key;
mod rules;
mod tables;

use std::io::{self, Write};

use numball_core::Rules;
use numball_formats::input::Variant;
use numball_solver::SweepResults;
use serde_json::Value;

use self::cell::{Cell, symbols, varied_files};
use crate::render::{page, svg};
use crate::short_paths::short_paths;
use crate::{Document, Format, Report, Save, Subject};

/// [`SweepResults`] as a table, a page or charts.
#[derive(Clone, Debug)]
pub struct SweepReport<'a> {
    cells: Vec<Cell<'a>>,
    not_begun: usize,
    is_grid: bool,
}

impl<'a> SweepReport<'a> {
    /// Shows a row for each cell, in the order that they have.
    pub fn new(variants: &'a [Variant], results: &'a SweepResults) -> Self {
        let short = short_paths(variants.iter().flat_map(varied_files));
        let cells = results.cells.iter().map(|cell| Cell::new(cell, &variants[cell.game], &short));
        let cells = cells.collect();
        Self { cells, not_begun: results.not_begun, is_grid: false }
    }

    /// Places each game by its length and its number of symbols, which suits games that differ in
    /// nothing else. If some cell has no such place, this is the same as [`new`](Self::new).
    pub fn grid(variants: &'a [Variant], results: &'a SweepResults) -> Self {
        let report = Self::new(variants, results);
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

    /// The game, if all rows have the same one.
    fn only_game(&self) -> Option<Subject<'a>> {
        let first = self.cells.first()?;
        first
            .subject()
            .filter(|_| self.cells.iter().all(|own| own.variant.rules == first.variant.rules))
    }

    fn is_weighted(&self) -> bool {
        self.cells.iter().filter_map(Cell::subject).any(|own| own.rules.is_weighted())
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
    fn document(&self) -> Document {
        document::document(self)
    }

    fn json(&self) -> Value {
        self.cells.iter().map(Cell::json).collect()
    }
}

impl Save for SweepReport<'_> {
    const FORMATS: &'static [Format] =
        &[Format::Markdown, Format::Csv, Format::Html, Format::Svg, Format::Latex];

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Csv | Format::Excel => tables::csv(self).write(format, out),
            Format::Svg | Format::BareSvg => svg::write(&chart::chart(self), format, out),
            Format::Html => page::write_report(&|| self.document(), out),
            Format::Markdown if self.is_grid => self.document().shortened().write(format, out),
            _ => self.document().write(format, out),
        }
    }
}
