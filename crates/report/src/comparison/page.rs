//! A comparison as a page: the answer, the tables, and the histograms side by side.

use numball_core::{Objective, Status};
use numball_solver::{Comparison, Figures, Player};

use super::answer::{self, Best};
use super::view::{self, Cells};
use super::{is_stopped, label, longest, random, search_label};
use crate::chart::{Chart, Panel};
use crate::glossary::{self, Term};
use crate::page::{Heading, Page, Section};
use crate::table::Table;
use crate::{Subject, prose};

pub fn page(comparison: &Comparison, position: Subject) -> Page {
    let mut lead = vec![
        Section::text("The answer", answer::paragraphs(comparison, position)),
        figures(comparison, position),
    ];
    if longest(comparison) > 0 {
        let title = "Games won within so many guesses, in %";
        lead.push(Section::table(title, Vec::new(), view::shares(comparison)));
    }
    let rules = [vec![glossary::GAME.into()], prose::rules(position.rules, position.notation)];
    Page {
        heading: heading(comparison, position),
        badge: None,
        caption: position.sized(&position.subtitle(), comparison.secrets),
        lead,
        chart: histograms(comparison, position),
        sections: vec![Section::text("The rules", rules.concat())],
    }
}

/// The chart as a file of its own, which has no table to explain its words.
pub fn chart(comparison: &Comparison, position: Subject) -> Chart {
    let mut chart = histograms(comparison, position);
    let terms = [glossary::AVERAGE, glossary::WORST].into_iter().chain(terms(comparison));
    chart.key.extend(glossary::distinct(terms).into_iter().map(glossary::line));
    chart.key.extend(view::left_out(comparison));
    chart
}

fn histograms(comparison: &Comparison, position: Subject) -> Chart {
    let histograms = Vec::from_iter(comparison.players.iter().map(histogram));
    let panels = Panel::histograms(&histograms).into_iter().zip(&comparison.players);
    let headed = |(panel, player): (Panel, &Player)| {
        let Cells { average, worst, .. } = view::cells(player, None);
        panel.headed(label(player), format!("average {average}, worst {worst} ({})", basis(player)))
    };
    let question = "Question: which strategy needs the fewest guesses?".into();
    let game = position.explained(&position.sized(&position.caption(), comparison.secrets));
    let mut key = Chart::histogram_key(&[position]);
    key.push("The bars of “random” are averages over its choices, and are rounded.".into());
    Chart {
        title: Chart::HISTOGRAM_TITLE.into(),
        captions: [vec![game, question], answer::paragraphs(comparison, position)].concat(),
        key,
        panels: panels.map(headed).collect(),
    }
}

fn heading(comparison: &Comparison, position: Subject) -> Heading {
    let average = Best::total(comparison).map(|best| {
        let average = best.found as f64 / answer::divisor(comparison, position);
        let name =
            if best.is_proved() { "on average, proved best" } else { "on average, best found" };
        (format!("{average:.4}"), name)
    });
    let worst = Best::worst(comparison).map(|best| {
        let name = if best.is_proved() { "at worst, proved best" } else { "at worst, best found" };
        (best.found.to_string(), name)
    });
    let is_cut = !comparison.out_of_time.is_empty() || comparison.players.iter().any(is_stopped);
    let unfinished = if is_cut { " (unfinished)" } else { "" };
    Heading {
        title: position.titled(&format!("Which strategy needs the fewest guesses?{unfinished}")),
        figures: average.into_iter().chain(worst).collect(),
    }
}

/// The distance from the best comes early, since a phone shows only so many columns.
fn figures(comparison: &Comparison, position: Subject) -> Section {
    let least = comparison.least_total();
    let (percent, over, meaning) = match least.is_some_and(|least| least.is_optimum) {
        true => (
            "% over best",
            "total over best",
            ("over best", "How far the average, or the total, is above the least of any strategy."),
        ),
        false => (
            "% over bound",
            "total over bound",
            ("over bound", "The most by which the average, or the total, can be above the best."),
        ),
    };
    let header = ["strategy", "average", percent, "worst", "total", over, "status", "opening"];
    let mut table = Table::new(header).numeric(1..6);
    for player in &comparison.players {
        let Cells { opening, worst, total, average, over, percent_over } =
            view::cells(player, least);
        let (label, status) = (label(player).into(), status(player).0.into());
        table.row([label, average, percent_over, worst, total, over, status, opening]);
    }
    let total = glossary::total(position.rules.is_weighted());
    let columns = [glossary::AVERAGE, glossary::WORST, total, glossary::OPENING];
    let weight = position.rules.is_weighted().then_some(glossary::WEIGHT);
    let columns = columns.into_iter().chain(least.map(|_| meaning)).chain(weight);
    // The note on a search that was stopped speaks of trees.
    let tree = comparison.players.iter().any(is_stopped).then_some(glossary::TREE);
    let terms = columns.chain(terms(comparison)).chain(tree);
    Section::table("The figures", Vec::new(), table).noting(view::notes(comparison)).defining(terms)
}

/// The names of the strategies, and then the words for their status.
fn terms(comparison: &Comparison) -> impl Iterator<Item = Term> {
    let strategy = |player: &Player| match (player.objective, player.strategy) {
        (Some(Objective::Worst), _) => Some((
            search_label(player)?,
            "A full search whose aim is the shortest longest game, and then the least average.",
        )),
        (Some(_), _) => {
            Some((search_label(player)?, "A full search whose aim is the least average."))
        }
        (None, Some(strategy)) => glossary::heuristic(strategy.name()),
        (None, None) => random(player).map(|_| {
            ("random", "Plays any secret that fits all replies so far, picked at random.")
        }),
    };
    let players = || comparison.players.iter();
    players().filter_map(strategy).chain(players().map(status))
}

fn status(player: &Player) -> Term {
    match (&player.figures, player.summary()) {
        (Figures::Saved(_), _) => ("saved", "From a file, and played against every secret."),
        (_, Some(summary)) => glossary::status(summary),
        (Figures::Random(play), _) if play.sample.is_some() => {
            ("estimated", "From a sample of games, so a longer game than its worst may happen.")
        }
        _ => ("expected", "Averaged over all games that can happen."),
    }
}

/// The status, with the figure that a proof is about.
fn basis(player: &Player) -> &'static str {
    match player.objective.zip(player.summary().map(|own| own.status)) {
        Some((Objective::Worst, Status::Optimal)) => "its worst is proved the least",
        Some((Objective::Average, Status::Optimal)) => "its average is proved the least",
        _ => status(player).0,
    }
}

fn histogram(player: &Player) -> Vec<f64> {
    let counts = player.summary().into_iter().flat_map(|own| own.histogram.iter().flatten());
    match random(player) {
        Some(play) => play.histogram.clone(),
        None => counts.map(|&count| count as f64).collect(),
    }
}
