//! A tree in each of its formats.

mod branches;
mod dot;
mod game;
mod general;
mod headline;
mod nodes;
mod source;
mod verdict;

use std::io::{self, Write};
use std::slice;

use numball_core::{phrase, say};
use numball_formats::input::Notation;
use numball_formats::saved::Saved;

use self::branches::Branches;
use self::nodes::Nodes;
use crate::chart::{Chart, Panel};
use crate::render::page::{self, Explorer, View};
use crate::render::svg;
use crate::wording::{self, joined};
use crate::{Document, Format, Save, SolutionReport, Subject, glossary, plain, prose, solution};

/// A tree to save: as data, as an outline, as a page to play along with, or as a picture.
#[derive(Clone, Copy, Debug)]
pub struct TreeReport<'a> {
    saved: &'a Saved,
    notation: Notation,
    dot_levels: Option<usize>,
    /// If so, the summary is only what the file claims.
    is_from_file: bool,
}

impl Save for TreeReport<'_> {
    const FORMATS: &'static [Format] = {
        use Format::*;
        &[Json, Csv, Text, Html, Svg, Dot, Markdown, Python, JavaScript, Cpp]
    };

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let (saved, subject) = (self.saved, self.subject());
        let has_one_path = Saved::beyond_paths(&saved.rules).is_none();
        match format {
            Format::Python | Format::JavaScript | Format::Cpp if !has_one_path => {
                Err(format.unsupported())
            }
            Format::Json => saved.write_json(out),
            Format::Csv | Format::Excel => saved.write_csv(out, format == Format::Excel),
            Format::Python => source::PYTHON.write(self, out),
            Format::JavaScript => source::JAVASCRIPT.write(self, out),
            Format::Cpp => source::CPP.write(self, out),
            Format::Text => {
                let facts = saved
                    .summary
                    .as_ref()
                    .map(|own| SolutionReport::new(subject, own).facts(self.is_from_file));
                let about = facts.map_or_else(|| subject.describe(), |facts| facts.text(&plain));
                saved.write_text(out, &about, self.notation)
            }
            Format::Html => self.write_page(&Branches::new(saved), out),
            Format::Markdown => self.write_markdown(&Branches::new(saved), out),
            Format::Svg | Format::BareSvg => {
                svg::write(&self.chart(&Branches::new(saved)), format, out)
            }
            Format::Dot => dot::write(self, &Branches::new(saved), out),
            Format::Latex => Err(format.unsupported()),
        }
    }
}

impl<'a> TreeReport<'a> {
    /// The strategy in the summary of a tree whose file had none.
    pub(crate) const UNNAMED_STRATEGY: &'static str = "imported";

    /// For a tree that the solver has just built, whose summary is taken as true. For a tree from a
    /// file, use [`VerifiedTree`](crate::VerifiedTree).
    pub fn new(saved: &'a Saved, notation: Notation) -> Self {
        Self { saved, notation, dot_levels: None, is_from_file: false }
    }

    /// Sets how many levels of replies [`Format::Dot`] draws. By default it draws as many as fit
    /// 100 boxes, and at least one.
    #[must_use]
    pub fn with_dot_levels(self, dot_levels: Option<usize>) -> Self {
        Self { dot_levels, ..self }
    }

    /// The nodes as the JSON that `readTree` of `assets/scripts/tree.js` takes.
    pub fn nodes(&self) -> String {
        Nodes { tree: self, branches: &Branches::new(self.saved) }.to_string()
    }

    /// The tree, and whether it was read from a file.
    pub fn source(&self) -> (&'a Saved, bool) {
        (self.saved, self.is_from_file)
    }

    pub(crate) fn of_file(saved: &'a Saved, notation: Notation) -> Self {
        Self { is_from_file: true, ..Self::new(saved, notation) }
    }

    pub(crate) fn subject(&self) -> Subject<'a> {
        Subject::new(&self.saved.rules, &self.saved.clues, self.notation)
    }

    /// All that is said of the tree, without its branches.
    fn document(&self, branches: &Branches) -> Document {
        let (root, (badge, meaning)) = (branches.root(), verdict::badge(self));
        let mut document = self.subject().document(&headline::answer(self, &root));
        let verdict = joined([verdict::aim(self), Some(meaning.into())], " ");
        document.header.badge = Some(badge);
        document.header.captions = [vec![verdict], game::rules(self)].concat();
        document.header.figures = headline::figures(self, &root);
        let Saved { rules, summary, .. } = self.saved;
        let rule = summary.as_ref().and_then(|own| glossary::heuristic_in(rules, &own.strategy));
        document
            .chart(self.chart(branches))
            .section(phrase!("What is counted"), game::counting(self));
        document.terms(glossary::figures(rules).into_iter().chain(rule));
        document.section(phrase!("What is proved"), verdict::details(self));
        if !self.saved.rules.description().is_empty() {
            document.section(phrase!("The exact rules"), game::exact_rules(self));
        }
        document
    }

    fn write_page(&self, branches: &Branches, out: &mut dyn Write) -> io::Result<()> {
        let view = || {
            let legend =
                [game::rules(self), Vec::from_iter(verdict::aim(self)), verdict::details(self)];
            let explorer = Explorer::Tree {
                // The replies of several boards are too many to look up on paper.
                legend: (self.saved.rules.boards() == 1).then(|| legend.concat().join(" ")),
                has_tiles: self.subject().has_tiles(),
                labels: game::labels(self),
            };
            View { document: self.document(branches), explorer: Some(explorer) }
        };
        page::write(&view, &[("", &Nodes { tree: self, branches })], out)
    }

    /// A table stands in for the chart, and the top of the outline for the explorer.
    fn write_markdown(&self, branches: &Branches, out: &mut dyn Write) -> io::Result<()> {
        let (mut document, mut top) = (self.document(branches), Vec::new());
        if let Some(summary) = &self.saved.summary {
            solution::add_histogram(&mut document, &self.saved.rules, summary);
        }
        self.saved.write_outline(&mut top, branches.readable_levels(), self.notation)?;
        document.heading(phrase!("The top of the tree (reply → next guess)"));
        document.preformatted(String::from_utf8_lossy(&top)).write(Format::Markdown, out)
    }

    /// For a picture that stands alone: the game, the aim, the result, and how far it is proved.
    fn captions(&self, branches: &Branches) -> Vec<String> {
        let (subject, (badge, meaning)) = (self.subject(), verdict::badge(self));
        let proof = self.saved.summary.as_ref().and_then(|summary| summary.proof.as_ref());
        let lines = [
            Some(subject.explained(&subject.subtitle())),
            verdict::aim(self),
            proof.and_then(prose::rival),
            Some(say!("Result: {headline}.", headline = headline::answer(self, &branches.root()))),
            Some(say!("Status: {label}. {meaning}", label = badge.label(), meaning)),
        ];
        lines.into_iter().flatten().collect()
    }

    fn chart(&self, branches: &Branches) -> Chart {
        let Saved { rules, lies, .. } = self.saved;
        let title = match rules.boards() {
            1 => Chart::histogram_title(),
            _ => phrase!("Games by number of guesses"),
        };
        let when = match lies {
            0 if rules.is_uncertain() => phrase!(", with the worst replies"),
            0 => "",
            _ => phrase!(", if no lie is told"),
        };
        let counts = slice::from_ref(&branches.histogram);
        Chart {
            title: format!("{title}{when}"),
            captions: self.captions(branches),
            key: vec![Chart::histogram_key(&[self.subject()])],
            terms: Vec::new(),
            panels: Panel::histograms_of(wording::secrets_head(rules), counts),
        }
    }
}
