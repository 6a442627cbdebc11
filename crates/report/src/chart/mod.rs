//! Charts as boxes and labels, which are drawn for pages and for `.svg` files alike.

mod heat_map;
mod histogram;
pub mod measure;
mod shares;

pub use self::heat_map::{Heat, Measure};
use crate::glossary::Term;

/// The width of every panel. A phone shows one at its full size, and two fit across a paper.
pub const PANEL_WIDTH: f64 = 300.0;

#[derive(Clone, Debug)]
pub struct Chart {
    pub title: String,
    /// For a file that stands alone: the game, the question, and how far the answer is proved.
    pub captions: Vec<String>,
    /// What each mark means.
    pub key: Vec<String>,
    /// Also for such a file: the words that a page explains below its tables.
    pub terms: Vec<Term>,
    pub panels: Vec<Panel>,
}

/// One drawing.
#[derive(Clone, Debug, Default)]
pub struct Panel {
    pub title: String,
    pub caption: String,
    pub width: f64,
    pub height: f64,
    pub rectangles: Vec<Rectangle>,
    pub labels: Vec<Label>,
    /// Lines behind the rectangles, each from a point to the right edge.
    pub gridlines: Vec<(f64, f64)>,
}

#[derive(Clone, Debug)]
pub struct Rectangle {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub opacity: f64,
    /// Shown under the pointer.
    pub tip: String,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub x: f64,
    pub y: f64,
    pub anchor: &'static str,
    /// A figure stands out; an axis does not.
    pub is_figure: bool,
    /// Whether it reads upwards.
    pub is_turned: bool,
    pub text: String,
}

impl Panel {
    pub fn headed(self, title: impl Into<String>, caption: impl Into<String>) -> Self {
        Self { title: title.into(), caption: caption.into(), ..self }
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
