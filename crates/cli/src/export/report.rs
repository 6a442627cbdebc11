//! The formats of a result that has a page and a chart, beside formats `F` of its own.

use std::io::{self, Write};

use super::destination::Format;
use super::html::Report;
use super::svg;

#[derive(Clone, Copy)]
pub enum ReportFormat<F> {
    Own(F),
    Html,
    Svg,
}

impl<F: Format> Format for ReportFormat<F> {
    fn by_extension() -> Vec<(&'static str, Self)> {
        let own = F::by_extension().into_iter().map(|(name, format)| (name, Self::Own(format)));
        own.chain([("html", Self::Html), ("svg", Self::Svg)]).collect()
    }
}

impl<F> ReportFormat<F> {
    pub fn write(
        self,
        own: impl FnOnce(F, &mut dyn Write) -> io::Result<()>,
        report: impl FnOnce() -> Report,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self {
            Self::Own(format) => own(format, out),
            Self::Html => report().write_page(out),
            Self::Svg => svg::write(&report().chart, out),
        }
    }
}
