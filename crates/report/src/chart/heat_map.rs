//! A grid of shaded cells.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::measure::text_width;
use super::{Label, PANEL_WIDTH, Panel, Rectangle};

const LEFT: f64 = 56.0;
const TOP: f64 = 22.0;
const ROW: f64 = 44.0;
const GAP: f64 = 3.0;
const LEGEND: f64 = 34.0;
const LEGEND_STEPS: u8 = 5;

/// One game of a grid.
pub struct Heat {
    pub name: String,
    pub length: usize,
    pub symbols: usize,
    /// What sets the shade. `None` when the game has no tree.
    pub average: Option<f64>,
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
    /// A panel for each grid, all on one scale.
    pub fn heat_maps(grids: &[Vec<Heat>]) -> Vec<Self> {
        let averages = || grids.iter().flatten().filter_map(|cell| cell.average);
        let ends = averages().reduce(f64::min).zip(averages().reduce(f64::max));
        let scale = ends.map_or(0.0..=0.0, |(least, most)| least..=most);
        grids.iter().map(|cells| heat_map(cells, &scale)).collect()
    }
}

fn heat_map(cells: &[Heat], scale: &RangeInclusive<f64>) -> Panel {
    let lengths: BTreeSet<usize> = cells.iter().map(|cell| cell.length).collect();
    let symbols: BTreeSet<usize> = cells.iter().map(|cell| cell.symbols).collect();
    let texts = cells.iter().flat_map(|cell| &cell.lines).map(|line| text_width(line) + 12.0);
    let fitting = (PANEL_WIDTH - LEFT) / lengths.len().max(1) as f64;
    let column = texts.fold(fitting.max(68.0), f64::max).floor();
    let left = |length| LEFT + lengths.range(..length).count() as f64 * column;
    let top = |count| TOP + symbols.range(..count).count() as f64 * ROW;
    let (width, height) = (column - GAP, ROW - GAP);

    let bottom = top(usize::MAX);
    let mut panel = Panel { width: left(usize::MAX), height: bottom + LEGEND, ..Panel::default() };
    let head = |&own| Label::axis(left(own) + width / 2.0, 14.0, format!("length {own}"));
    panel.labels.extend(lengths.iter().map(head));
    panel.labels.push(Label::axis(0.0, 14.0, "symbols").anchored("start"));
    panel.labels.extend(symbols.iter().map(|&own| Label::axis(22.0, top(own) + 25.0, own)));
    for cell in cells {
        let (x, y) = (left(cell.length), top(cell.symbols));
        let span = (scale.end() - scale.start()).max(f64::EPSILON);
        let opacity = cell.average.map_or(0.03, |own| shade((own - scale.start()) / span));
        let result =
            cell.average.map_or(cell.lines[0].clone(), |own| format!("{own:.4} on average"));
        let tip = format!("{}: {result}", cell.name);
        panel.rectangles.push(Rectangle { x, y, width, height, opacity, tip });
        let line = |(text, down)| Label::figure(x + width / 2.0, y + down, text);
        panel.labels.extend(cell.lines.iter().zip([18.0, 33.0]).map(line));
    }
    if scale.start() < scale.end() {
        add_legend(&mut panel, scale, bottom + 12.0);
    }
    panel
}

/// Even the deepest shade leaves its label readable, on white and on black.
fn shade(part: f64) -> f64 {
    0.1 + 0.5 * part
}

fn add_legend(panel: &mut Panel, scale: &RangeInclusive<f64>, y: f64) {
    let (left, width) = (LEFT + 36.0, 18.0);
    for step in (0..LEGEND_STEPS).map(f64::from) {
        let (x, opacity) = (left + step * width, shade(step / f64::from(LEGEND_STEPS - 1)));
        panel.rectangles.push(Rectangle { x, y, width, height: 12.0, opacity, tip: String::new() });
    }
    let right = left + f64::from(LEGEND_STEPS) * width + 6.0;
    let most = format!("{:.2} guesses on average", scale.end());
    panel.labels.extend([
        Label::axis(left - 6.0, y + 10.0, format!("{:.2}", scale.start())).anchored("end"),
        Label::axis(right, y + 10.0, most).anchored("start"),
    ]);
}
