//! Colour. On the way out it is dropped, unless the stream is a terminal that wants it.

use std::fmt::Display;

use clap::builder::styling::{self, AnsiColor};
use numball_report::Emphasis;

use super::escape::trusted;

/// Colours the words that a report wants to stand out.
pub fn paint(emphasis: Emphasis, text: &str) -> String {
    if emphasis == Emphasis::Good { Style::Good } else { Style::Strong }.paint(text)
}

/// What a piece of text means to the reader.
#[derive(Clone, Copy)]
pub enum Style {
    Strong,
    Good,
    Doubtful,
    Bad,
}

impl Style {
    /// `text` in this style, to be printed as text for people.
    pub fn paint(self, text: impl Display) -> String {
        let colour = match self {
            Self::Strong => None,
            Self::Good => Some(AnsiColor::Green),
            Self::Doubtful => Some(AnsiColor::Yellow),
            Self::Bad => Some(AnsiColor::Red),
        };
        let style = styling::Style::new().bold().fg_color(colour.map(Into::into));
        format!("{}{text}{}", trusted(style), trusted(style.render_reset()))
    }
}
