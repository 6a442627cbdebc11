//! Horizontal bars: the chances of a mix, each beside what an even draw would give.

use numball_core::say;

use super::measure::{LINE, wrap};
use super::{Label, PANEL_WIDTH, Panel, Rectangle};
use crate::percent;

/// The height of a row below its name.
const BARS: f64 = 36.0;
/// The room for a percentage after the longest bar.
const FIGURE: f64 = 120.0;
/// The most rows of a panel. One cannot break across printed pages, so it is kept short.
const ROWS: usize = 8;

impl Panel {
    /// Each row is a name, its chance, and its chance under an even draw. The panels share a scale.
    pub fn shares(rows: &[(String, f64, f64)]) -> Vec<Self> {
        let most = rows.iter().map(|&(_, chance, even)| chance.max(even)).fold(0.0, f64::max);
        rows.chunks(ROWS).map(|rows| Self::of_shares(rows, most)).collect()
    }

    /// The share `most` fills the width.
    fn of_shares(rows: &[(String, f64, f64)], most: f64) -> Self {
        let mut panel = Self { width: PANEL_WIDTH, ..Self::default() };
        for (name, chance, even) in rows {
            let mut labels = Vec::new();
            for line in wrap(name, PANEL_WIDTH) {
                labels.push(Label::figure(0.0, panel.height + 12.0, line));
                panel.height += LINE;
            }
            let top = panel.height;
            let mut bar = |share: f64, y, height, opacity| {
                let width = (PANEL_WIDTH - FIGURE) * share / most;
                panel.rectangles.push(Rectangle {
                    x: 0.0,
                    y,
                    width,
                    height,
                    opacity,
                    tip: name.clone(),
                });
                width + 6.0
            };
            let (upper, lower) =
                (bar(*chance, top + 2.0, 13.0, 1.0), bar(*even, top + 18.0, 7.0, 0.3));
            labels.extend([
                Label::figure(upper, top + 13.0, format!("{}%", percent::nearest(*chance, 2))),
                Label::axis(
                    lower,
                    top + 26.0,
                    say!("{percent}% if even", percent = percent::nearest(*even, 2)),
                ),
            ]);
            panel.labels.extend(labels.into_iter().map(|label| label.anchored("start")));
            panel.height += BARS;
        }
        panel
    }
}
