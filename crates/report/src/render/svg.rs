//! Charts as SVG. The shapes carry their colours, since some editors ignore a style sheet.

use std::io::{self, Write};

use super::html::{each, escape};
use crate::chart::measure::{LINE, wrap};
use crate::chart::{Chart, Label, PANEL_WIDTH, Panel, Rectangle};
use crate::{Format, glossary};

const MARGIN: f64 = 20.0;
/// So many panels stand side by side. With more, text would be under 8 pt at [`PAPER_WIDTH`].
const COLUMNS: usize = 2;
/// The least width of a line of the captions or the key.
const TEXT_WIDTH: f64 = 480.0;
/// 160 mm in pixels, the text of a paper. A file is never wider, so that A4 does not clip it.
const PAPER_WIDTH: f64 = 604.0;

/// A panel without its heading, for a page or for a file.
pub fn shapes(panel: &Panel) -> String {
    let gridlines = each(&panel.gridlines, |(x, y)| {
        format!(r##"<path class="gridline" d="M{x} {y:.1}H{}" stroke="#e0ddd4"/>"##, panel.width)
    });
    let rectangles = each(&panel.rectangles, |Rectangle { x, y, width, height, opacity, tip }| {
        let place = format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
        let tip = escape(tip);
        format!(r#"<rect {place} rx="2" fill-opacity="{opacity:.2}"><title>{tip}</title></rect>"#)
    });
    let labels = each(&panel.labels, |label @ Label { x, y, anchor, .. }| {
        let turn = if label.is_turned { " rotate(-90)" } else { "" };
        let place = format!(r#"transform="translate({x:.1} {y:.1}){turn}" text-anchor="{anchor}""#);
        let (class, fill) =
            if label.is_figure { ("figure", "#1c2128") } else { ("axis", "#5d646e") };
        format!(r#"<text {place} class="{class}" fill="{fill}">{}</text>"#, escape(&label.text))
    });
    format!(
        "{gridlines}<g class=\"blocks\" fill=\"#2563c9\">\n{rectangles}</g>\n\
         <g font-size=\"12\">\n{labels}</g>\n"
    )
}

/// A chart as a file of its own, dark on white: the title, the captions, rows of panels, the key.
/// A bare one has just the panels, with their titles if they are several.
pub fn write(chart: &Chart, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let prose = |text| if format == Format::BareSvg { "" } else { text };
    let (across, columns) = (PANEL_WIDTH + MARGIN, chart.panels.len().clamp(1, COLUMNS));
    let least_width = if format == Format::BareSvg { 0.0 } else { TEXT_WIDTH };
    let text_width = (columns as f64 * across - MARGIN).max(least_width);
    let mut sheet = Sheet(String::new());

    let mut y = sheet.write((MARGIN, 14.0), text_width, Some(16.0), prose(&chart.title));
    for caption in chart.captions.iter().filter(|_| format == Format::Svg) {
        y = sheet.write((MARGIN, y + 3.0), text_width, None, caption);
    }
    for row in chart.panels.chunks(columns) {
        let places = row.iter().zip((0..).map(|column| MARGIN + f64::from(column) * across));
        let room = if columns == 1 { text_width } else { PANEL_WIDTH };
        let mut top = y;
        for (panel, x) in places.clone() {
            let title = if chart.panels.len() > 1 { &panel.title } else { prose(&panel.title) };
            let below = sheet.write((x, y + LINE), room, Some(14.0), title);
            top = top.max(sheet.write((x, below), room, None, prose(&panel.caption)) + 6.0);
        }
        sheet.0 += &each(places, |(panel, x)| {
            format!("<g transform=\"translate({x} {top})\">\n{}</g>", shapes(panel))
        });
        y = top + row.iter().map(|panel| panel.height).fold(0.0, f64::max);
    }
    let terms = chart.terms.iter().copied().map(glossary::line);
    let key = glossary::distinct(chart.key.iter().cloned().chain(terms));
    let lines = key.iter().filter(|_| format == Format::Svg);
    y = lines.fold(y + 8.0, |y, line| sheet.write((MARGIN, y + 3.0), text_width, None, line));
    let (width, height) = ((text_width + 2.0 * MARGIN).ceil(), (y + MARGIN).ceil());
    let shown = width.min(PAPER_WIDTH);
    write!(
        out,
        include_str!("../../templates/chart.svg"),
        shown_width = shown,
        shown_height = (height * shown / width).ceil(),
        width = width,
        height = height,
        title = escape(&chart.title),
        description = escape(&[&chart.captions[..], &key].concat().join(" ")),
        content = sheet.0,
    )
}

/// The markup so far.
struct Sheet(String);

impl Sheet {
    /// Wraps `text` below a top left corner, and gives its bottom. A heading has a font size.
    fn write(&mut self, (x, mut y): (f64, f64), width: f64, size: Option<f64>, text: &str) -> f64 {
        // A heading is bold as well as larger.
        let (scale, height, look) = match size {
            Some(size) => {
                (size / 11.0, size + 4.0, format!(r#"font-size="{size}" font-weight="bold""#))
            }
            None => (1.0, LINE, r##"fill="#464c55""##.into()),
        };
        for line in wrap(text, width / scale) {
            y += height;
            self.0 +=
                &format!("<text x=\"{x}\" y=\"{}\" {look}>{}</text>\n", y - 4.0, escape(&line));
        }
        y
    }
}
