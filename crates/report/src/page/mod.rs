//! Pages. Each is one file that asks nothing of the network.

mod assets;
mod badge;
mod section;

use std::io::{self, Write};

use askama::Template;

pub use self::assets::Assets;
pub use self::badge::Badge;
pub use self::section::Section;
use crate::chart::Chart;

/// The top of every page.
pub struct Heading {
    pub title: String,
    /// The figures that matter most, each with its name.
    pub figures: Vec<(String, &'static str)>,
}

/// A page of charts and tables, for a result that is not a single tree.
pub struct Page {
    pub heading: Heading,
    /// `None` for a page of several results, each with its own status.
    pub badge: Option<Badge>,
    /// The game.
    pub caption: String,
    /// The answer, which stands above the chart.
    pub lead: Vec<Section>,
    pub chart: Chart,
    pub sections: Vec<Section>,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Filled<'a> {
    assets: Assets,
    heading: &'a Heading,
    badge: Option<Badge>,
    caption: &'a str,
    lead: &'a [Section],
    chart: &'a Chart,
    sections: &'a [Section],
}

impl Page {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { heading, badge, caption, lead, chart, sections } = self;
        let (assets, badge) = (Assets::of_report(), *badge);
        Filled { assets, heading, badge, caption, lead, chart, sections }.write_into(out)
    }
}
