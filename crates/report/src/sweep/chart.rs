//! A sweep as a chart: a heat map for each strategy of a grid, or else a histogram for each row.

use numball_core::{Objective, phrase, say};

use super::{Cell, SweepReport, key};
use crate::chart::{Chart, Heat, Measure, Panel};
use crate::glossary::{self, average, worst};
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
        true => (phrase!("Games by length and symbols"), heat_maps(sweep)),
        false => (Chart::histogram_title(), histograms(sweep)),
    };
    let terms = [average(), worst()].into_iter().chain(glossary::total(sweep.is_weighted()));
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
    let measure = measure(sweep);
    let grid =
        |cells: &Vec<&Cell>| Vec::from_iter(cells.iter().map(|own| heat(own, is_mixed, measure)));
    let grids = Vec::from_iter(strategies.iter().map(grid));
    let headed = |(panels, cells): (Vec<Panel>, &Vec<&Cell>)| {
        let title = match glossary::heuristic(&cells[0].summary.strategy) {
            Some((name, _)) => say!("The rule of thumb “{name}”", name),
            None => say!("The {player}", player = cells[0].player()),
        };
        let caption = key::figure(cells);
        panels.into_iter().map(move |panel| panel.headed(&title, &caption))
    };
    let shades = match measure {
        Measure::Average => phrase!("The stronger the colour, the more guesses on average."),
        Measure::Worst => phrase!("The stronger the colour, the more guesses in the worst case."),
        Measure::Won => {
            phrase!("The stronger the colour, the larger the share that the full search wins.")
        }
    };
    let mut key = vec![say!(
        "A secret is a code of “length” places, each with one of so many “symbols”. Below each \
         figure is the worst case. {shades}",
        shades
    )];
    if sweep.cells.iter().any(Cell::is_stopped) {
        key.push(phrase!("*: The work was stopped early, and a better figure may exist.").into());
    }
    key.extend(sweep.cells.iter().any(Cell::is_worst_open).then(|| glossary::line(key::at_most())));
    if grids.iter().any(|cells| Heat::has_gaps(cells)) {
        key.push(match sweep.not_begun {
            0 => phrase!("A blank place has no code of that size.").into(),
            _ => phrase!("A blank place has no code of that size, or is missing.").into(),
        });
    }
    (Panel::heat_maps(&grids, measure).into_iter().zip(&strategies).flat_map(headed).collect(), key)
}

/// A grid is shaded by what its aim puts first.
fn measure(sweep: &SweepReport) -> Measure {
    match sweep.cells.iter().find_map(|own| Some(own.summary.proof.as_ref()?.objective)) {
        Some(Objective::Worst | Objective::Depth | Objective::Last) => Measure::Worst,
        Some(Objective::Within | Objective::Race) => Measure::Won,
        Some(Objective::Average) | None => Measure::Average,
    }
}

fn heat(own: &Cell, names_total: bool, measure: Measure) -> Heat {
    let worst = or_empty(own.worst().map(|worst| say!("worst {worst}", worst)));
    let unit = if names_total && own.summary.proof.is_none() { phrase!("total ") } else { "" };
    let figure = own.figure().map(|figure| format!("{unit}{figure}"));
    let lines = [figure.unwrap_or_else(|| own.status().0.into()), worst];
    let (length, symbols) = own.place();
    let value = match measure {
        Measure::Average => own.summary.average,
        Measure::Worst => own.summary.worst.map(f64::from),
        Measure::Won => own.subject().and_then(|game| game.percent_won(own.summary)),
    };
    Heat { name: own.name(), length, symbols, value, lines }
}

/// The panels and their key.
fn histograms(sweep: &SweepReport) -> (Vec<Panel>, Vec<String>) {
    let has_rivals = sweep.has_rivals();
    let name = |own: &Cell| match has_rivals {
        true => format!("{}: {}", own.name(), own.player()),
        false => own.name(),
    };
    let (solved, unsolved): (Vec<&Cell>, Vec<&Cell>) =
        sweep.cells.iter().partition(|own| own.summary.histogram.is_some());
    let subjects = Vec::from_iter(solved.iter().filter_map(|own| own.subject()));
    let mut key = vec![Chart::histogram_key(&subjects)];
    if solved.windows(2).any(|pair| pair[0].secrets != pair[1].secrets) {
        key.push(
            phrase!("The games differ in size, so a bar’s height is its share of its own game.")
                .into(),
        );
    }
    key.extend(unsolved.iter().map(|own| {
        say!("No chart for {name}: {status}.", name = name(own), status = own.status().0)
    }));

    let counts = |own: &&Cell| own.summary.histogram.iter().flatten().map(|&n| n as f64).collect();
    let panels = Panel::histograms(&Vec::from_iter(solved.iter().map(counts)));
    let headed = |(panel, own): (Panel, &Cell)| {
        let worst = or_empty(own.worst());
        let rival =
            or_empty(own.rival().map(|own| say!(" against a rival whose average is {own}", own)));
        let score = or_empty(own.score().map(|(value, name)| format!("{value} {name}{rival}; ")));
        let rules = or_empty(own.subject().map(|game| game.sized(own.summary.secrets)));
        let (average, status) = (own.summary.average.unwrap_or(0.0), own.status().0);
        let caption = say!(
            "{rules}: {score}average {average}, worst {worst} ({status})",
            rules,
            score,
            average = format!("{average:.4}"),
            worst,
            status
        );
        panel.headed(name(own), caption)
    };
    (panels.into_iter().zip(solved).map(headed).collect(), key)
}
