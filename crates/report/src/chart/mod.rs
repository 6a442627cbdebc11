//! Charts as boxes and labels, which one template draws for pages and for `.svg` files alike.

mod heat_map;
mod histogram;
mod shares;
mod svg;
mod text;

use askama::Template;

pub use heat_map::Heat;

/// The width of a panel that a phone shows at about its full size.
const PANEL_WIDTH: f64 = 360.0;

pub struct Chart {
    pub title: String,
    /// For a file that stands alone: the game, the question, and how far the answer is proved.
    pub captions: Vec<String>,
    /// What each mark means.
    pub key: Vec<String>,
    pub panels: Vec<Panel>,
}

/// One drawing. It displays as bare SVG shapes: the template around it adds the heading.
#[derive(Default, Template)]
#[template(path = "panel.svg")]
pub struct Panel {
    pub title: String,
    pub caption: String,
    pub width: f64,
    pub height: f64,
    blocks: Vec<Block>,
    labels: Vec<Label>,
    /// Lines behind the blocks, each from a point to the right edge.
    gridlines: Vec<(f64, f64)>,
}

struct Block {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    opacity: f64,
    /// Shown under the pointer.
    tip: String,
}

struct Label {
    x: f64,
    y: f64,
    anchor: &'static str,
    /// A figure stands out; an axis does not.
    is_figure: bool,
    /// Whether it reads upwards.
    is_turned: bool,
    text: String,
}

impl Panel {
    pub fn headed(self, title: impl Into<String>, caption: impl Into<String>) -> Self {
        Self { title: title.into(), caption: caption.into(), ..self }
    }

    /// Whether a phone should scroll it rather than shrink it.
    pub fn is_wide(&self) -> bool {
        self.width > 1.2 * PANEL_WIDTH
    }
}

impl Label {
    fn axis(x: f64, y: f64, text: impl ToString) -> Self {
        Self { x, y, anchor: "middle", is_figure: false, is_turned: false, text: text.to_string() }
    }

    fn figure(x: f64, y: f64, text: impl ToString) -> Self {
        Self { is_figure: true, ..Self::axis(x, y, text) }
    }

    fn anchored(self, anchor: &'static str) -> Self {
        Self { anchor, ..self }
    }

    fn turned(self) -> Self {
        Self { is_turned: true, ..self }
    }
}
