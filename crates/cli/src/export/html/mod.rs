//! Pages: each is one file that asks nothing of the network.

mod assets;
mod nodes;
mod report;
mod tree;

pub use report::{Report, Section};
pub use tree::write as write_tree;

use numball_core::Status;

/// The top of every page.
pub struct Heading {
    pub title: String,
    /// The game.
    pub caption: String,
    pub status: Option<Status>,
    /// What the status speaks of, where the title leaves that open.
    pub aim: Option<String>,
    /// The figures that matter most, each with its name.
    pub figures: Vec<(String, &'static str)>,
}
