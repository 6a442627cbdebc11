//! A tree in each of its formats.

mod branches;
mod dot;
mod figures;
mod game;
mod headline;
mod nodes;
mod page;
mod verdict;
mod with_lies;

use std::io::{self, Write};

use numball_formats::input::Notation;
use numball_formats::saved::Saved;

use self::branches::Branches;
use self::verdict::Verdict;
use crate::chart::{Chart, Panel};
use crate::wording::{self, Quotes};
use crate::{Format, Save, Subject, prose};

/// A tree to save: as data, as an outline, as a page to play along with, or as a picture.
#[derive(Clone, Copy, Debug)]
pub struct TreeReport<'a> {
    saved: &'a Saved,
    notation: Notation,
    dot_levels: Option<usize>,
    /// Whether the summary is only what a file claims.
    is_imported: bool,
}

impl Save for TreeReport<'_> {
    const FORMATS: &'static [Format] =
        &[Format::Json, Format::Csv, Format::Text, Format::Html, Format::Svg, Format::Dot];

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let (saved, position) = (self.saved, self.position());
        match format {
            Format::Json => saved.write_json(out),
            Format::Csv => saved.write_csv(out, false),
            Format::Text => {
                let result = saved.summary.as_ref().map(|summary| position.result(summary));
                saved.write_text(out, &result.unwrap_or_else(|| position.describe()), self.notation)
            }
            Format::Html => page::write(self, &Branches::new(saved), out),
            Format::Svg => self.chart(&Branches::new(saved)).write_svg(out),
            Format::Dot => dot::write(self, &Branches::new(saved), out),
            other => Err(other.unsupported()),
        }
    }
}

impl<'a> TreeReport<'a> {
    /// The strategy in the summary of a tree whose file had none.
    pub(crate) const UNNAMED_STRATEGY: &'static str = "imported";

    /// For a tree that the solver has just built, whose summary is taken as true. For a tree from a
    /// file, use [`VerifiedTree`](crate::VerifiedTree).
    pub fn new(saved: &'a Saved, notation: Notation) -> Self {
        Self { saved, notation, dot_levels: None, is_imported: false }
    }

    /// Sets how many levels of replies [`Format::Dot`] draws. By default it draws as many as fit
    /// 100 boxes, and at least one.
    #[must_use]
    pub fn with_dot_levels(self, dot_levels: Option<usize>) -> Self {
        Self { dot_levels, ..self }
    }

    pub(crate) fn imported(self) -> Self {
        Self { is_imported: true, ..self }
    }

    pub(crate) fn position(&self) -> Subject<'a> {
        Subject::new(&self.saved.rules, &self.saved.clues, self.notation)
    }

    /// What the tree was built for, if that is known.
    fn aim(&self) -> Option<String> {
        let summary = self.saved.summary.as_ref()?;
        (summary.strategy != Self::UNNAMED_STRATEGY).then(|| wording::aim(summary, Quotes::Curly))
    }

    /// For a picture that stands alone: the game, the aim, the result, and how far it is proved.
    fn captions(&self, branches: &Branches) -> Vec<String> {
        let (position, Verdict { aim, badge, meaning, .. }) = (self.position(), Verdict::of(self));
        let proof = self.saved.summary.as_ref().and_then(|summary| summary.proof.as_ref());
        let lines = [
            Some(position.explained(&position.caption())),
            aim.map(|aim| format!("Aim: {aim}.")),
            proof.and_then(prose::rival),
            Some(format!("Result: {}.", headline::answer(self, &branches.root()))),
            Some(format!("Status: {}. {meaning}", badge.label())),
        ];
        lines.into_iter().flatten().collect()
    }

    fn chart(&self, branches: &Branches) -> Chart {
        let counts: Vec<f64> = branches.histogram().iter().map(|&n| n as f64).collect();
        let when = if self.saved.lies > 0 { ", if no lie is told" } else { "" };
        Chart {
            title: format!("{}{when}", Chart::HISTOGRAM_TITLE),
            captions: self.captions(branches),
            key: Chart::histogram_key(&[self.position()]),
            panels: Panel::histograms(&[counts]),
        }
    }
}
