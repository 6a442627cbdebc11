//! Several strategies on one position, side by side.

mod answer;
mod player;
mod tables;

use std::io::{self, Write};

use numball_core::{Objective, Status, Summary, phrase, say};
use numball_solver::{Comparison, Player, RandomPlay};
use serde_json::{Value, json};

use crate::chart::{Chart, Panel};
use crate::glossary::{self, Term, average, opening, worst};
use crate::render::{page, svg};
use crate::short_paths::short_paths;
use crate::{Document, Format, Language, Report, Save, Subject, prose};

fn question() -> &'static str {
    phrase!("Which strategy needs the fewest guesses?")
}

/// A [`Comparison`] as tables, a page or charts.
#[derive(Clone, Copy, Debug)]
pub struct ComparisonReport<'a> {
    subject: Subject<'a>,
    comparison: &'a Comparison,
}

impl Report for ComparisonReport<'_> {
    fn document(&self) -> Document {
        let (subject, comparison) = (self.subject, &self.for_people());
        let is_stopped = comparison.players.iter().any(player::is_stopped);
        let is_cut = is_stopped || !comparison.out_of_time.is_empty();
        let mut document = subject.document(&format!(
            "{}{}",
            question(),
            if is_cut { phrase!(" (unfinished)") } else { "" }
        ));
        document.header.captions = vec![subject.sized(comparison.secrets)];
        document.header.captions.extend(answer::trade_off(comparison, subject));
        document.header.figures = answer::figures(comparison, subject);
        document.section(phrase!("The answer"), answer::paragraphs(comparison, subject));

        let over = match comparison.least_total().is_some_and(|least| least.is_optimum) {
            true => (
                phrase!("over optimum"),
                phrase!("How far the total is above the least of any strategy."),
            ),
            false => (
                phrase!("over bound"),
                phrase!("The most by which the total can be above the least."),
            ),
        };
        let columns = [
            average(),
            worst(),
            over,
            (phrase!("% over"), phrase!("The same, as a percentage.")),
            opening(),
        ];
        let terms = columns.into_iter().chain(glossary::total(subject.rules.is_weighted()));
        // The note on a search that was stopped speaks of trees.
        let terms = terms.chain(self.terms()).chain(is_stopped.then_some(glossary::tree()));
        let notes = tables::notes(comparison);
        document.section(phrase!("The figures"), []).table(tables::totals(comparison));
        document.long_only(|long| _ = long.notes(notes.clone())).terms(terms);
        if let Some(shares) = tables::shares(comparison) {
            document.heading(phrase!("Games won within so many guesses, in %")).table(shares);
        }
        let weight = subject.weight(0).map(|weight| {
            say!(
                "The total weight is {weight}. Every figure but `worst` counts secrets by weight.",
                weight
            )
        });
        document.short_only(|short| _ = short.lines(weight.into_iter().chain(notes)));

        let rules = [glossary::game().into()].into_iter().chain(prose::rules(subject));
        document.chart(self.chart()).section(phrase!("The rules"), rules);
        document
    }

    fn json(&self) -> Value {
        let least = self.comparison.least_total();
        let entry = |own: &Player| {
            let mut entry = match player::random(own) {
                Some(play) => random_summary(self.comparison.secrets, play),
                None => json!(own.summary()),
            };
            entry["name"] = json!(own.name);
            entry["within"] = json!(own.within);
            entry["excess"] = json!(least.and_then(|least| player::excess(own, least)));
            entry["excess_over"] = json!(least.map(tables::baseline));
            entry
        };
        self.comparison.players.iter().map(entry).collect()
    }
}

impl Save for ComparisonReport<'_> {
    const FORMATS: &'static [Format] =
        &[Format::Markdown, Format::Csv, Format::Html, Format::Svg, Format::Latex];

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Csv | Format::Excel => {
                Language::English.speak(|| tables::csv(self.comparison)).write(format, out)
            }
            Format::Svg | Format::BareSvg => svg::write(&self.chart(), format, out),
            Format::Html => page::write_report(&|| self.document(), out),
            _ => self.document().write(format, out),
        }
    }
}

impl<'a> ComparisonReport<'a> {
    /// `comparison` was made on `subject`.
    pub fn new(subject: Subject<'a>, comparison: &'a Comparison) -> Self {
        Self { subject, comparison }
    }

    /// The comparison, with short names for its saved trees.
    fn for_people(&self) -> Comparison {
        let short = short_paths(self.comparison.players.iter().map(|own| own.name.as_str()));
        let mut comparison = self.comparison.clone();
        comparison.players.iter_mut().for_each(|own| own.name = short[own.name.as_str()].into());
        comparison
    }

    /// The names of the strategies, and then the words for their status.
    fn terms(&self) -> impl Iterator<Item = Term> {
        let players = self.comparison.players.iter();
        players.clone().filter_map(player::strategy).chain(players.map(player::status))
    }

    fn chart(&self) -> Chart {
        let (subject, comparison) = (self.subject, &self.for_people());
        let players = &comparison.players;
        let panels = Panel::histograms(&Vec::from_iter(players.iter().map(player::histogram)));
        let headed = |(panel, own): (Panel, &Player)| {
            let (average, worst) = (player::average(own), own.within.len());
            let is_proved = own.summary().is_some_and(|summary| summary.status == Status::Optimal);
            let status: String = match own.objective.filter(|_| is_proved) {
                Some(Objective::Worst) => phrase!("its worst is proved the least").into(),
                Some(_) => phrase!("its average is proved the least").into(),
                None => player::status(own).0.into(),
            };
            panel.headed(
                player::label(own),
                say!("average {average}, worst {worst} ({status})", average, worst, status),
            )
        };
        let game = subject.explained(&subject.sized(comparison.secrets));
        let question = vec![game, question().into()];
        let random =
            phrase!("The bars of “random” are averages over its choices, and are rounded.");
        let answer = answer::paragraphs(comparison, subject);
        Chart {
            title: Chart::histogram_title().into(),
            captions: [question, answer, tables::left_out(comparison)].concat(),
            key: vec![Chart::histogram_key(&[subject]), random.into()],
            terms: [average(), worst()].into_iter().chain(self.terms()).collect(),
            panels: panels.into_iter().zip(players).map(headed).collect(),
        }
    }
}

/// The keys of a summary, with expected values in place of its whole numbers.
fn random_summary(secrets: u64, play: &RandomPlay) -> Value {
    let mut entry = json!(Summary::without_tree(secrets, "random", Status::Heuristic));
    entry["total"] = json!(play.total);
    entry["worst"] = json!(play.histogram.len());
    entry["average"] = json!(play.average);
    entry["histogram"] = json!(play.histogram);
    entry["method"] = json!(player::method(play));
    if let Some(sample) = play.sample {
        entry["seed"] = json!(sample.seed);
        entry["rounds"] = json!(sample.rounds);
        entry["standard_error"] = json!(sample.standard_error);
    }
    entry
}
