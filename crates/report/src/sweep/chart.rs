//! A sweep as a chart: a heat map for each strategy of a grid, or else a histogram for each row.

use numball_core::Objective;

use super::{Cell, SweepReport, key};
use crate::chart::{Chart, Heat, Panel};
use crate::glossary::{self, AVERAGE, WORST};
use crate::prose;
use crate::wording::or_empty;

pub fn chart(sweep: &SweepReport) -> Chart {
    // The games of a grid have no names, so only their replies tell what is played.
    let game = sweep.cells.last().and_then(Cell::subject).filter(|_| sweep.is_grid);
    let mut captions = vec![format!("{}.", key::caption(sweep))];
    captions.extend(game.map(|own| prose::replies(own.rules, own.notation)));
    captions.extend(game.and_then(|own| prose::demand(own.rules)));
    captions.extend(key::question(sweep));
    let (title, (panels, key)) = match sweep.is_grid {
        true => ("Games by length and symbols", heat_maps(sweep)),
        false => (Chart::HISTOGRAM_TITLE, histograms(sweep)),
    };
    let terms = [AVERAGE, WORST].into_iter().chain(glossary::total(sweep.is_weighted()));
    Chart {
        title: title.into(),
        captions,
        key,
        terms: terms.chain(key::terms(sweep)).collect(),
        panels,
    }
}

/// The panels and their key.
fn heat_maps(sweep: &SweepReport) -> (Vec<Panel>, Vec<String>) {
    let strategies = sweep.by_strategy();
    // A heuristic's map has totals, which must not pass for the figures of the map beside it.
    let mut proofs = sweep.cells.iter().filter_map(|own| own.summary.proof.as_ref());
    let is_mixed =
        proofs.any(|own| !matches!(own.objective, Objective::Worst | Objective::Average));
    let grid = |cells: &Vec<&Cell>| Vec::from_iter(cells.iter().map(|own| heat(own, is_mixed)));
    let grids = Vec::from_iter(strategies.iter().map(grid));
    let headed = |(panel, cells): (Panel, &Vec<&Cell>)| {
        let title = match glossary::heuristic(&cells[0].summary.strategy) {
            Some((name, _)) => format!("The rule of thumb “{name}”"),
            None => format!("The {}", cells[0].player()),
        };
        panel.headed(title, key::figure(cells))
    };
    let mut key = vec![
        "A secret is a code of “length” places, each with one of so many “symbols”. Below each \
         figure is the worst case. The stronger the colour, the more guesses on average."
            .to_owned(),
    ];
    if sweep.cells.iter().any(Cell::is_stopped) {
        key.push("*: The work was stopped early, and a better figure may exist.".into());
    }
    key.extend(sweep.cells.iter().any(Cell::is_worst_open).then(|| glossary::line(key::AT_MOST)));
    let or_missing = if sweep.not_begun > 0 { ", or is missing" } else { "" };
    if grids.iter().any(|cells| Heat::has_gaps(cells)) {
        key.push(format!("A blank place has no code of that size{or_missing}."));
    }
    (Panel::heat_maps(&grids).into_iter().zip(&strategies).map(headed).collect(), key)
}

fn heat(own: &Cell, names_total: bool) -> Heat {
    let worst = or_empty(own.worst().map(|worst| format!("worst {worst}")));
    let unit = if names_total && own.summary.proof.is_none() { "total " } else { "" };
    let figure = own.figure().map(|figure| format!("{unit}{figure}"));
    let lines = [figure.unwrap_or_else(|| own.status().0.into()), worst];
    let (length, symbols) = own.place();
    Heat { name: own.variant.name.clone(), length, symbols, average: own.summary.average, lines }
}

/// The panels and their key.
fn histograms(sweep: &SweepReport) -> (Vec<Panel>, Vec<String>) {
    let has_rivals = sweep.has_rivals();
    let name = |own: &Cell| match has_rivals {
        true => format!("{}: {}", own.variant.name, own.player()),
        false => own.variant.name.clone(),
    };
    let (solved, unsolved): (Vec<&Cell>, Vec<&Cell>) =
        sweep.cells.iter().partition(|own| own.summary.histogram.is_some());
    let subjects = Vec::from_iter(solved.iter().filter_map(|own| own.subject()));
    let mut key = vec![Chart::histogram_key(&subjects)];
    if solved.windows(2).any(|pair| pair[0].secrets != pair[1].secrets) {
        key.push(
            "The games differ in size, so a bar’s height is its share of its own game.".into(),
        );
    }
    key.extend(
        unsolved.iter().map(|own| format!("No chart for {}: {}.", name(own), own.status().0)),
    );

    let counts = |own: &&Cell| own.summary.histogram.iter().flatten().map(|&n| n as f64).collect();
    let panels = Panel::histograms(&Vec::from_iter(solved.iter().map(counts)));
    let headed = |(panel, own): (Panel, &Cell)| {
        let worst = or_empty(own.worst());
        let rival =
            or_empty(own.rival().map(|own| format!(" against a rival whose average is {own}")));
        let score = or_empty(own.score().map(|(value, name)| format!("{value} {name}{rival}; ")));
        let rules = or_empty(own.subject().map(|game| game.sized(own.summary.secrets)));
        let (average, status) = (own.summary.average.unwrap_or(0.0), own.status().0);
        let caption = format!("{rules}: {score}average {average:.4}, worst {worst} ({status})");
        panel.headed(name(own), caption)
    };
    (panels.into_iter().zip(solved).map(headed).collect(), key)
}
