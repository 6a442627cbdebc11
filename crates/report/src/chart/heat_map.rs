//! A grid of shaded cells.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use numball_core::{phrase, say};

use super::measure::text_width;
use super::{Label, PANEL_WIDTH, Panel, Rectangle};

const LEFT: f64 = 56.0;
const TOP: f64 = 22.0;
const ROW: f64 = 44.0;
const GAP: f64 = 3.0;
const LEGEND: f64 = 34.0;
const LEGEND_STEPS: u8 = 5;
const LEAST_COLUMN: f64 = 60.0;

/// What the shades of a grid stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Average,
    Worst,
    /// A percentage of games or points.
    Won,
}

impl Measure {
    fn number(self, value: f64) -> String {
        format!("{value:.*}", if self == Self::Average { 2 } else { 0 })
    }

    fn words(self, value: f64) -> String {
        match self {
            Self::Average => say!("{average} guesses on average", average = self.number(value)),
            Self::Worst => say!("{worst} guesses at worst", worst = self.number(value)),
            Self::Won => say!("{share}% won", share = self.number(value)),
        }
    }
}

/// One game of a grid.
pub struct Heat {
    pub name: String,
    pub length: usize,
    pub symbols: usize,
    /// What sets the shade. `None` when the game has no tree.
    pub value: Option<f64>,
    /// The figure, and a remark under it.
    pub lines: [String; 2],
}

impl Heat {
    /// Whether some place of the grid has no cell.
    pub fn has_gaps(cells: &[Self]) -> bool {
        let count = |of: fn(&Self) -> usize| BTreeSet::from_iter(cells.iter().map(of)).len();
        cells.len() < count(|cell| cell.length) * count(|cell| cell.symbols)
    }
}

impl Panel {
    /// The panels of each grid, all on one scale. A grid that is wider than a panel goes on in
    /// further ones, so that every cell is in view together with the label of its row.
    pub fn heat_maps(grids: &[Vec<Heat>], measure: Measure) -> Vec<Vec<Self>> {
        let values = || grids.iter().flatten().filter_map(|cell| cell.value);
        let ends = values().reduce(f64::min).zip(values().reduce(f64::max));
        let scale = ends.map_or(0.0..=0.0, |(least, most)| least..=most);
        let panels = |cells: &Vec<Heat>| {
            let texts =
                cells.iter().flat_map(|cell| &cell.lines).map(|line| text_width(line) + 8.0);
            let fitting =
                ((PANEL_WIDTH - LEFT) / texts.fold(LEAST_COLUMN, f64::max)).max(1.0) as usize;
            let lengths = Vec::from_iter(BTreeSet::from_iter(cells.iter().map(|cell| cell.length)));
            let columns = lengths.len().div_ceil(lengths.len().div_ceil(fitting).max(1)).max(1);
            let column = ((PANEL_WIDTH - LEFT) / columns as f64).floor();
            let panel = |lengths: &[usize]| {
                let cells =
                    Vec::from_iter(cells.iter().filter(|own| lengths.contains(&own.length)));
                heat_map(&cells, column, &scale, measure)
            };
            lengths.chunks(columns).map(panel).collect()
        };
        grids.iter().map(panels).collect()
    }
}

fn heat_map(cells: &[&Heat], column: f64, scale: &RangeInclusive<f64>, measure: Measure) -> Panel {
    let lengths: BTreeSet<usize> = cells.iter().map(|cell| cell.length).collect();
    let symbols: BTreeSet<usize> = cells.iter().map(|cell| cell.symbols).collect();
    let left = |length: usize| LEFT + lengths.range(..length).count() as f64 * column;
    let top = |count| TOP + symbols.range(..count).count() as f64 * ROW;
    let (width, height) = (column - GAP, ROW - GAP);

    let bottom = top(usize::MAX);
    let mut panel = Panel { width: PANEL_WIDTH, height: bottom + LEGEND, ..Panel::default() };
    let head = |&length: &usize| {
        Label::axis(left(length) + width / 2.0, 14.0, say!("length {length}", length))
    };
    panel.labels.extend(lengths.iter().map(head));
    panel.labels.push(Label::axis(0.0, 14.0, phrase!("symbols")).anchored("start"));
    panel.labels.extend(symbols.iter().map(|&own| Label::axis(22.0, top(own) + 25.0, own)));
    for cell in cells {
        let (x, y) = (left(cell.length), top(cell.symbols));
        let span = (scale.end() - scale.start()).max(f64::EPSILON);
        let opacity = cell.value.map_or(0.03, |own| shade((own - scale.start()) / span));
        let result = cell.value.map_or(cell.lines[0].clone(), |own| measure.words(own));
        let tip = format!("{}: {result}", cell.name);
        panel.rectangles.push(Rectangle { x, y, width, height, opacity, tip });
        let line = |(text, down)| Label::figure(x + width / 2.0, y + down, text);
        panel.labels.extend(cell.lines.iter().zip([18.0, 33.0]).map(line));
    }
    if scale.start() < scale.end() {
        add_legend(&mut panel, scale, measure, bottom + 12.0);
    }
    panel
}

/// Even the deepest shade leaves its label readable, on white and on black.
fn shade(part: f64) -> f64 {
    0.1 + 0.5 * part
}

fn add_legend(panel: &mut Panel, scale: &RangeInclusive<f64>, measure: Measure, y: f64) {
    let (left, width) = (48.0, 12.0);
    for step in (0..LEGEND_STEPS).map(f64::from) {
        let (x, opacity) = (left + step * width, shade(step / f64::from(LEGEND_STEPS - 1)));
        panel.rectangles.push(Rectangle { x, y, width, height: 12.0, opacity, tip: String::new() });
    }
    let right = left + f64::from(LEGEND_STEPS) * width + 6.0;
    let most = measure.words(*scale.end());
    panel.labels.extend([
        Label::axis(left - 6.0, y + 10.0, measure.number(*scale.start())).anchored("end"),
        Label::axis(right, y + 10.0, most).anchored("start"),
    ]);
}
