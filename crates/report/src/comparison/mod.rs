//! Several strategies on one position, side by side.

mod answer;
mod page;
mod view;

use std::io::{self, Write};

use numball_core::{Objective, Status, Summary};
use numball_solver::{Comparison, Figures, LeastTotal, Player, RandomPlay, Strategy};
use serde_json::{Value, json};

use crate::{Format, Paint, Report, Save, Subject};

/// A [`Comparison`] as tables, a page or charts.
#[derive(Clone, Copy, Debug)]
pub struct ComparisonReport<'a> {
    position: Subject<'a>,
    comparison: &'a Comparison,
}

impl<'a> ComparisonReport<'a> {
    /// `comparison` was made from `position`.
    pub fn new(position: Subject<'a>, comparison: &'a Comparison) -> Self {
        Self { position, comparison }
    }
}

impl Report for ComparisonReport<'_> {
    fn text(&self, paint: Paint) -> String {
        format!(
            "{}\n\n{}",
            self.position.describe(),
            view::text(self.comparison, self.position, paint)
        )
    }

    fn json(&self) -> Value {
        let least = self.comparison.least_total();
        let entry = |player: &Player| {
            let mut entry = match random(player) {
                Some(play) => random_summary(self.comparison.secrets, play),
                None => json!(player.summary()),
            };
            entry["name"] = json!(player.name);
            entry["within"] = json!(player.within);
            entry["excess"] = json!(least.and_then(|least| excess(player, least)));
            entry["excess_over"] = json!(least.map(baseline));
            entry
        };
        self.comparison.players.iter().map(entry).collect()
    }
}

impl Save for ComparisonReport<'_> {
    const FORMATS: &'static [Format] = &[Format::Markdown, Format::Csv, Format::Html, Format::Svg];

    fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Html => page::page(self.comparison, self.position).write(out),
            Format::Svg => page::chart(self.comparison, self.position).write_svg(out),
            Format::Csv => view::csv(self.comparison).write(format, out),
            _ => view::table(self.comparison).write(format, out),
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
    entry["method"] = json!(method(play));
    if let Some(sample) = play.sample {
        entry["seed"] = json!(sample.seed);
        entry["rounds"] = json!(sample.rounds);
        entry["standard_error"] = json!(sample.standard_error);
    }
    entry
}

fn random(player: &Player) -> Option<&RandomPlay> {
    if let Figures::Random(play) = &player.figures { Some(play) } else { None }
}

/// The longest game of any player.
fn longest(comparison: &Comparison) -> usize {
    comparison.players.iter().map(|player| player.within.len()).max().unwrap_or(0)
}

fn average(player: &Player) -> Option<f64> {
    random(player).map(|play| play.average).or_else(|| player.summary()?.average)
}

/// How far a player's total is above the least one.
fn excess(player: &Player, least: LeastTotal) -> Option<f64> {
    match player.summary() {
        Some(summary) => Some(summary.total?.saturating_sub(least.bound) as f64),
        None => Some((player.total()? - least.bound as f64).max(0.0)),
    }
}

/// What an excess is measured from.
fn baseline(least: LeastTotal) -> &'static str {
    if least.is_optimum { "optimum" } else { "bound" }
}

/// What a person is shown in place of the name that programs read.
fn label(player: &Player) -> &str {
    search_label(player).unwrap_or(&player.name)
}

/// `None` unless the player is an exact search.
fn search_label(player: &Player) -> Option<&'static str> {
    objective_label(player.objective?, is_stopped(player))
}

/// As [`label`], for a player that never began and so has only a name.
fn absent_label(name: &str) -> &str {
    let objective =
        name.strip_prefix(Strategy::Optimal.name()).and_then(|own| own.trim().parse().ok());
    objective.and_then(|own| objective_label(own, false)).unwrap_or(name)
}

fn objective_label(objective: Objective, is_stopped: bool) -> Option<&'static str> {
    match (objective, is_stopped) {
        (Objective::Worst, true) => Some("best worst so far"),
        (Objective::Average, true) => Some("best average so far"),
        (Objective::Worst, false) => Some("best worst case"),
        (Objective::Average, false) => Some("best average"),
        _ => None,
    }
}

fn is_stopped(player: &Player) -> bool {
    player.summary().is_some_and(|own| own.status == Status::Bounded)
}

/// A word for where a player's figures come from.
fn status(player: &Player) -> &'static str {
    match &player.figures {
        Figures::Random(play) if play.sample.is_some() => "estimated",
        Figures::Random(_) => "expected",
        Figures::Saved(_) => "saved",
        _ => player.summary().map_or("", |summary| summary.status.name()),
    }
}

fn method(play: &RandomPlay) -> &'static str {
    if play.sample.is_some() { "seeded" } else { "exact" }
}
