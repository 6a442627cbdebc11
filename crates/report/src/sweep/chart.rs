//! A sweep as a chart: a heat map for each strategy of a grid, or else a histogram for each row.

use numball_core::Objective;

use super::{Cell, SweepReport, key};
use crate::chart::{Chart, Heat, Panel};
use crate::glossary::{self, Term};
use crate::prose;
use crate::table::cell;
use crate::wording::{self, Quotes};

/// The chart as a file of its own, which has no table to explain its words.
pub fn alone(sweep: &SweepReport) -> Chart {
    let mut chart = chart(sweep);
    let figure =
        if sweep.is_grid { glossary::total(sweep.is_weighted()) } else { glossary::AVERAGE };
    let weight = sweep.is_weighted().then_some(glossary::WEIGHT);
    let terms = [figure, glossary::WORST].into_iter().chain(weight).chain(terms(sweep));
    let mut lines = Vec::from_iter(glossary::distinct(terms).into_iter().map(glossary::line));
    lines.retain(|line| !chart.key.contains(line));
    chart.key.extend(lines);
    chart
}

pub fn chart(sweep: &SweepReport) -> Chart {
    // The games of a grid have no names, so only their replies tell what is played.
    let game = sweep.cells.last().and_then(Cell::game).filter(|_| sweep.is_grid);
    let mut captions = vec![format!("{}.", caption(sweep))];
    captions.extend(game.map(|own| prose::replies(own.rules, own.notation)));
    captions.extend(game.and_then(|own| prose::demand(own.rules)));
    captions.extend(question(sweep));
    if sweep.is_grid { heat_maps(sweep, captions) } else { histograms(sweep, captions) }
}

/// The kind of the games, and what they share or how they differ.
pub fn caption(sweep: &SweepReport) -> String {
    let games = sweep.cells.iter().filter_map(Cell::game);
    let mut kinds = Vec::from_iter(games.map(|own| prose::relative(own.rules, own.notation)));
    kinds.dedup();
    match kinds[..] {
        [Some(relative)] => format!("Games like {relative}: {}", variety(sweep)),
        _ => format!("Guessing games: {}", variety(sweep)),
    }
}

fn variety(sweep: &SweepReport) -> String {
    let Some(first) = sweep.cells.first() else {
        let why = if sweep.not_begun > 0 { "none was begun" } else { "no cell has a code" };
        return why.into();
    };
    if let Some(rules) = first.variant.rules.as_ref().ok().filter(|_| sweep.is_grid) {
        return format!("codes of several sizes, {}", wording::house_rules(rules));
    }
    match Vec::from_iter(first.variant.varied.iter().map(|own| own.0.as_str())).join(", ") {
        keys if keys.is_empty() || keys == "rules" => "each under its own rules".into(),
        keys => format!("variants that differ in {keys}"),
    }
}

/// The aim of each strategy, and how far the results are proved.
pub fn question(sweep: &SweepReport) -> Vec<String> {
    let aims = sweep.by_strategy().into_iter().filter_map(|cells| {
        let whose = match (sweep.has_rivals(), glossary::heuristic(&cells[0].summary.strategy)) {
            (false, _) => "",
            (true, Some(_)) => " of the rule of thumb",
            (true, None) => " of the full search",
        };
        Some(format!("Aim{whose}: {}.", key::aim(&cells, Quotes::Curly)?))
    });
    aims.chain(key::rivals(sweep)).chain([key::status(sweep)]).chain(key::missing(sweep)).collect()
}

/// The marks, the strategies and the words for a status that this sweep has.
pub fn terms(sweep: &SweepReport) -> impl Iterator<Item = Term> {
    let mark = sweep.cells.iter().any(Cell::is_worst_open).then_some(key::AT_MOST);
    let is_named = sweep.is_grid || sweep.has_rivals();
    let strategies = sweep.cells.iter().filter_map(move |own| {
        glossary::heuristic(&own.summary.strategy).or(is_named.then_some(key::FULL_SEARCH))
    });
    let statuses = sweep.cells.iter().map(Cell::term);
    mark.into_iter().chain(key::score(sweep)).chain(strategies).chain(statuses)
}

fn heat_maps(sweep: &SweepReport, captions: Vec<String>) -> Chart {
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
    let panels = Panel::heat_maps(&grids).into_iter().zip(&strategies).map(headed).collect();
    Chart { title: "Games by length and symbols".into(), captions, key, panels }
}

fn heat(own: &Cell, names_total: bool) -> Heat {
    let worst = cell(own.worst().map(|worst| format!("worst {worst}")));
    let unit = if names_total && own.summary.proof.is_none() { "total " } else { "" };
    let figure = own.figure().map(|figure| format!("{unit}{figure}"));
    let lines = [figure.unwrap_or_else(|| own.term().0.into()), worst];
    let (length, symbols) = own.place();
    Heat { name: own.variant.name.clone(), length, symbols, average: own.summary.average, lines }
}

fn histograms(sweep: &SweepReport, captions: Vec<String>) -> Chart {
    let has_rivals = sweep.has_rivals();
    let name = |own: &Cell| match has_rivals {
        true => format!("{}: {}", own.variant.name, own.player()),
        false => own.variant.name.clone(),
    };
    let (solved, unsolved): (Vec<&Cell>, Vec<&Cell>) =
        sweep.cells.iter().partition(|own| own.summary.histogram.is_some());
    let mut key = Chart::histogram_key(&Vec::from_iter(solved.iter().filter_map(|own| own.game())));
    if solved.windows(2).any(|pair| pair[0].secrets != pair[1].secrets) {
        key.push(
            "The games differ in size, so a bar’s height is its share of its own game.".into(),
        );
    }
    key.extend(unsolved.iter().map(|own| format!("No chart for {}: {}.", name(own), own.term().0)));

    let counts = |own: &&Cell| own.summary.histogram.iter().flatten().map(|&n| n as f64).collect();
    let panels = Panel::histograms(&Vec::from_iter(solved.iter().map(counts)));
    let headed = |(panel, own): (Panel, &Cell)| {
        let worst = cell(own.worst());
        let rival = cell(own.rival().map(|own| format!(" against a rival whose average is {own}")));
        let score = cell(own.score().map(|(value, name)| format!("{value} {name}{rival}; ")));
        let rules = cell(own.game().map(|game| game.sized(&game.subtitle(), own.summary.secrets)));
        let (average, status) = (own.summary.average.unwrap_or(0.0), own.term().0);
        let caption = format!("{rules}: {score}average {average:.4}, worst {worst} ({status})");
        panel.headed(name(own), caption)
    };
    let panels = panels.into_iter().zip(solved).map(headed).collect();
    Chart { title: Chart::HISTOGRAM_TITLE.into(), captions, key, panels }
}
