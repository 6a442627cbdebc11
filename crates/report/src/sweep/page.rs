//! A sweep as a page: the question, the figures, the chart and the rules.

use numball_core::Objective;

use super::{Cell, SweepReport, chart, key, list, rules};
use crate::page::{Heading, Page, Section};
use crate::table::{Table, cell};
use crate::wording::{self, counted};
use crate::{glossary, prose};

pub fn page(sweep: &SweepReport) -> Page {
    let question = [vec![glossary::GAME.into()], chart::question(sweep)].concat();
    let mut lead = vec![Section::text("The question", question)];
    let mut sections = Vec::new();
    // A grid's chart is its answer, and a list's answer is its table.
    let tables = if sweep.is_grid { &mut sections } else { &mut lead };
    tables.extend((!sweep.cells.is_empty()).then(|| figures(sweep)));
    tables.extend(bounds(sweep));
    sections.extend(games(sweep));
    let caption = chart::caption(sweep);
    Page {
        heading: heading(sweep),
        badge: None,
        caption,
        lead,
        chart: chart::chart(sweep),
        sections,
    }
}

fn heading(sweep: &SweepReport) -> Heading {
    let games = counted(sweep.by_strategy().first().map_or(0, Vec::len) as u64, "game");
    let unfinished = if sweep.not_begun > 0 { ", unfinished" } else { "" };
    let title = match sweep.is_grid {
        true => format!("A grid of {games}{unfinished}"),
        false => format!("{games} side by side{unfinished}"),
    };
    let proved = sweep.cells.iter().filter(|own| own.is_proved()).count();
    let results = if sweep.cells.len() == 1 { "result" } else { "results" };
    let missing = (sweep.not_begun > 0).then_some((sweep.not_begun, "missing"));
    let figures = [(sweep.cells.len(), results), (proved, "proved")].into_iter().chain(missing);
    Heading { title, figures: figures.map(|(count, name)| (count.to_string(), name)).collect() }
}

fn figures(sweep: &SweepReport) -> Section {
    let size = ("game", "“4 x 6” has codes of length 4, made from 6 symbols.");
    let terms = [
        sweep.is_grid.then_some(size),
        Some(glossary::WORST),
        Some(glossary::total(sweep.is_weighted())),
        Some(glossary::AVERAGE),
        sweep.cells.iter().any(|own| own.rival().is_some()).then_some(key::RIVAL),
        Some(("secrets", "How many secrets the game has.")),
        sweep.is_weighted().then_some(glossary::WEIGHT),
        Some(glossary::OPENING),
        Some(("seconds", "How long the computer worked on it.")),
        Some(glossary::HISTOGRAM),
    ];
    let table = list::figures(sweep, usize::MAX, |own| [own.player(), own.term().0]);
    Section::table("The figures", Vec::new(), table)
        .noting(key::refusals(sweep))
        .defining(terms.into_iter().flatten().chain(chart::terms(sweep)))
}

/// What each search that was stopped has proved, beside what it has found.
fn bounds(sweep: &SweepReport) -> Option<Section> {
    let stopped = sweep.cells.iter().filter(|own| own.is_stopped());
    let stopped =
        Vec::from_iter(stopped.filter_map(|own| Some((own, own.summary.proof.as_ref()?))));
    let (summary, objective) =
        stopped.first().map(|(own, proof)| (own.summary, proof.objective))?;
    let is_maximised = matches!(objective, Objective::Within | Objective::Race);
    let side = if is_maximised { "at most" } else { "at least" };
    let name = key::score(sweep).map_or("total", |own| own.0);
    let limit = wording::binding_limit(summary).map(|limit| counted(limit, "guess"));
    let within = cell(limit.as_ref().map(|limit| format!(" within {limit}")));
    let (found, best) = (format!("{name}, so far"), format!("{name}, any strategy{within}"));
    let mut table = Table::new(["game", "worst, so far", "worst, any strategy", &found, &best]);
    for (own, proof) in stopped {
        // The value of `depth` is the worst case, which has its own columns.
        let shown = |figure: Option<String>| cell(figure.filter(|_| objective != Objective::Depth));
        table.row([
            own.variant.name.clone(),
            cell(own.summary.worst),
            cell(
                proof
                    .worst_bound
                    .filter(|&bound| bound > 0)
                    .map(|bound| format!("at least {bound}")),
            ),
            shown(proof.value.and_then(|value| own.scaled(value))),
            shown(own.bound().map(|bound| format!("{side} {bound}"))),
        ]);
    }
    let depth = matches!(objective, Objective::Worst | Objective::Last).then(|| {
        "The last column is for strategies whose worst case is no longer than that so far.".into()
    });
    let limit = limit.map(|limit| {
        format!(
            "The last column is for strategies that never take more than {limit}. One that may \
             take more can be better."
        )
    });
    let opening = (!summary.fixed_guesses().is_empty())
        .then(|| "They hold only for strategies with the opening that the aim names.".into());
    let proved = "These are proved limits. It may be that no strategy reaches them.".to_owned();
    let words =
        Vec::from_iter([Some(proved), opening, depth, limit].into_iter().flatten()).join(" ");
    Some(Section::table("Where the search was stopped", vec![words], table.numeric(1..5)))
}

/// The rules of each game. Those of a grid differ only in size, so one stands for all.
fn games(sweep: &SweepReport) -> Option<Section> {
    let cells = sweep.by_strategy().into_iter().next()?;
    if sweep.is_grid {
        let (name, game) = (&cells.last()?.variant.name, cells.last()?.game()?);
        let which = format!("These are the rules of {name}. The others differ only in size.");
        let paragraphs = [vec![which], prose::rules(game.rules, game.notation)].concat();
        return Some(Section::text("The rules", paragraphs));
    }
    let entry = |own: &Cell| Some((own.variant.name.clone(), rules::sentences(own.variant)?));
    let entries = Vec::from_iter(cells.into_iter().filter_map(entry));
    (!entries.is_empty()).then(|| Section::text("The rules", Vec::new()).listing(entries))
}
