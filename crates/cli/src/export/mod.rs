//! The files that `--out` names. The extension picks the format.

pub mod whole;

mod branches;
mod chart;
mod destination;
mod dot;
mod equilibrium;
mod html;
mod report;
mod svg;
mod table;
mod tree;

pub use chart::{Chart, Heat, Panel};
pub use destination::Destinations;
pub use equilibrium::EquilibriumFormat;
pub use html::{Heading, Report, Section};
pub use report::ReportFormat;
pub use table::TableFormat;
pub use tree::{TreeFormat, TreeView};

/// A line without the characters that XML forbids even when they are escaped.
fn printable(line: &str) -> String {
    line.replace(|own: char| own.is_control() || matches!(own, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
