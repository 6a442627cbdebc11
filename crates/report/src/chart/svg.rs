//! A chart as a file of its own, dark on white. It has no style sheet, which some editors ignore.

use std::io::{self, Write};

use askama::Template;

use super::text::{LINE, wrap};
use super::{Chart, PANEL_WIDTH, Panel};
use crate::save::printable;

const MARGIN: f64 = 20.0;
/// Panels stand side by side up to this width.
const ROW_WIDTH: f64 = 1200.0;
/// The least and the most width of a line of the captions or the key.
const TEXT_WIDTHS: (f64, f64) = (480.0, 900.0);

#[derive(Template)]
#[template(path = "chart.svg")]
struct Sheet<'a> {
    chart: &'a Chart,
    width: f64,
    height: f64,
    lines: Vec<Line>,
    /// Each panel, and its top left corner.
    places: Vec<(&'a Panel, f64, f64)>,
}

struct Line {
    x: f64,
    y: f64,
    /// The size of a heading's font. Other text has the usual one.
    heading: Option<f64>,
    text: String,
}

impl Chart {
    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let text = lay_out(self).render().map_err(io::Error::other)?;
        text.lines().try_for_each(|line| writeln!(out, "{}", printable(line)))
    }
}

/// The title and the captions, then rows of panels, and then the key.
fn lay_out(chart: &Chart) -> Sheet<'_> {
    let panel_width = chart.panels.iter().map(|own| own.width).fold(PANEL_WIDTH, f64::max);
    let across = panel_width + MARGIN;
    let columns = ((ROW_WIDTH / across) as usize).min(chart.panels.len()).max(1);
    let inside = (columns as f64 * across - MARGIN).max(TEXT_WIDTHS.0);
    let (width, text_width) = ((inside + 2.0 * MARGIN).ceil(), inside.min(TEXT_WIDTHS.1));
    let mut sheet = Sheet { chart, width, height: 0.0, lines: Vec::new(), places: Vec::new() };

    let mut y = sheet.write((MARGIN, 14.0), text_width, Some(16.0), &chart.title);
    for caption in &chart.captions {
        y = sheet.write((MARGIN, y + 3.0), text_width, None, caption);
    }
    for row in chart.panels.chunks(columns) {
        let lefts = (0..row.len()).map(|column| MARGIN + column as f64 * across);
        let room = if columns == 1 { text_width } else { panel_width };
        let mut top = y;
        for (panel, x) in row.iter().zip(lefts.clone()) {
            let below = sheet.write((x, y + LINE), room, Some(14.0), &panel.title);
            top = top.max(sheet.write((x, below), room, None, &panel.caption) + 6.0);
        }
        sheet.places.extend(row.iter().zip(lefts).map(|(panel, x)| (panel, x, top)));
        y = top + row.iter().map(|panel| panel.height).fold(0.0, f64::max);
    }
    y += 8.0;
    for line in &chart.key {
        y = sheet.write((MARGIN, y + 3.0), text_width, None, line);
    }
    Sheet { height: (y + MARGIN).ceil(), ..sheet }
}

impl Sheet<'_> {
    /// Wraps `text` below a top left corner, and gives its bottom.
    fn write(
        &mut self,
        (x, mut y): (f64, f64),
        width: f64,
        heading: Option<f64>,
        text: &str,
    ) -> f64 {
        // A heading is bold as well as larger.
        let (scale, height) = heading.map_or((1.0, LINE), |size| (size / 11.0, size + 4.0));
        for text in wrap(text, width / scale) {
            y += height;
            self.lines.push(Line { x, y: y - 4.0, heading, text });
        }
        y
    }
}
