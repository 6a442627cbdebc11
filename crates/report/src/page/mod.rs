//! Pages. Each is one file that asks nothing of the network.

mod assets;
mod section;

use std::io::{self, Write};

use askama::Template;
use numball_core::Status;

pub use self::assets::Assets;
pub use self::section::Section;
use crate::chart::Chart;

/// The top of every page.
pub struct Heading {
    pub title: String,
    /// The game.
    pub caption: String,
    pub status: Option<Status>,
    /// The figures that matter most, each with its name.
    pub figures: Vec<(String, &'static str)>,
}

impl Heading {
    fn is_proved(&self) -> bool {
        self.status == Some(Status::Optimal)
    }
}

/// A page of charts and tables, for a result that is not a single tree.
pub struct Page {
    pub heading: Heading,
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
    lead: &'a [Section],
    chart: &'a Chart,
    sections: &'a [Section],
}

impl Page {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { heading, lead, chart, sections } = self;
        Filled { assets: Assets::of_report(), heading, lead, chart, sections }.write_into(out)
    }
}
