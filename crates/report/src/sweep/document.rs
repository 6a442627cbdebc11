//! A sweep as a document: the question, the figures, the chart and the rules.

use numball_core::{phrase, say};

use super::{Cell, SweepReport, chart, key, tables};
use crate::document::Header;
use crate::glossary::{self, average, histogram, opening, worst};
use crate::wording::counted;
use crate::{Document, Emphasis, Text, prose};

/// The most counts of a histogram that the short form has.
const COUNTS_SHOWN: usize = 12;

pub fn document(sweep: &SweepReport) -> Document {
    let mut document = Document::default();
    document.header = header(sweep);
    document.short_only(|short| {
        if sweep.is_grid {
            add_grids(sweep, short)
        } else {
            add_list(sweep, short)
        }
        short.lines(key::missing(sweep));
    });
    document.long_only(|long| {
        long.section(
            phrase!("The question"),
            [glossary::game().into()].into_iter().chain(key::question(sweep)),
        );
        // A grid's chart is its answer, and a list's answer is its table.
        match sweep.is_grid {
            true => _ = add_figures(sweep, long.chart(chart::chart(sweep))),
            false => _ = add_figures(sweep, long).chart(chart::chart(sweep)),
        }
        add_rules(sweep, long);
    });
    document
}

fn header(sweep: &SweepReport) -> Header {
    let games = counted(sweep.by_strategy().first().map_or(0, Vec::len) as u64, "game");
    let unfinished = if sweep.not_begun > 0 { phrase!(", unfinished") } else { "" };
    let title = match sweep.is_grid {
        true => say!("A grid of {games}{unfinished}", games, unfinished),
        false => say!("{games} side by side{unfinished}", games, unfinished),
    };
    let proved = sweep.cells.iter().filter(|own| own.is_proved()).count();
    let results = if sweep.cells.len() == 1 { phrase!("result") } else { phrase!("results") };
    let missing = (sweep.not_begun > 0).then_some((sweep.not_begun, phrase!("missing")));
    let figures =
        [(sweep.cells.len(), results), (proved, phrase!("proved"))].into_iter().chain(missing);
    let figures = figures.map(|(count, name)| (count.to_string(), name)).collect();
    Header { title, badge: None, captions: vec![key::caption(sweep)], figures }
}

fn add_grids(sweep: &SweepReport, document: &mut Document) {
    for cells in sweep.by_strategy() {
        if let Some(aim) = key::aim(&cells) {
            let brackets = phrase!("In brackets is the number of guesses in the worst case.");
            document
                .fact(phrase!("Aim"), aim)
                .fact(phrase!("Key"), Text::from(key::figure(&cells)).line(brackets));
        }
        document.table(tables::grid(&cells)).notes(key::marks(cells));
    }
}

fn add_list(sweep: &SweepReport, document: &mut Document) {
    if let Some(game) = sweep.only_game() {
        document.fact(phrase!("Game"), game.in_a_line());
    }
    for aim in sweep.by_strategy().iter().filter_map(|cells| key::aim(cells)) {
        document.fact(phrase!("Aim"), aim);
    }
    document.table(tables::list(sweep, COUNTS_SHOWN));
    document.lines(key::marks(&sweep.cells).chain(key::refusals(sweep)));
}

fn add_figures<'a>(sweep: &SweepReport, document: &'a mut Document) -> &'a mut Document {
    if sweep.cells.is_empty() {
        return document;
    }
    let size = (phrase!("game"), phrase!("“4 x 6” has codes of length 4, made from 6 symbols."));
    let rival = sweep.cells.iter().find_map(Cell::rival).map(|_| key::rival());
    let secrets = (phrase!("secrets"), phrase!("How many secrets the game has."));
    let terms = (sweep.is_grid.then_some(size).into_iter().chain([worst(), average()]))
        .chain(glossary::total(sweep.is_weighted()).chain(rival))
        .chain([secrets, opening(), histogram()]);
    document.heading(phrase!("The figures")).table(tables::list(sweep, usize::MAX));
    let notes = sweep.cells.iter().filter_map(key::stopped).chain(key::refusals(sweep));
    document.notes(notes).terms(terms.chain(key::terms(sweep)))
}

/// The rules of each game. Those of a grid differ only in size, so one stands for all.
fn add_rules(sweep: &SweepReport, document: &mut Document) {
    let cells = sweep.by_strategy().into_iter().take(1).flatten();
    let games = Vec::from_iter(cells.filter_map(|own| Some((own.name(), own.subject()?))));
    let Some(&(ref name, last)) = games.last() else { return };
    if sweep.is_grid {
        let which = say!("These are the rules of {name}. The others differ only in size.", name);
        document.section(phrase!("The rules"), [which].into_iter().chain(prose::rules(last)));
    } else {
        document.heading(phrase!("The rules"));
        for (name, subject) in games {
            let name = Text::marked(Emphasis::Strong, format!("{name}:"));
            document.paragraph(name.and(format!(" {}", prose::rules(subject).join(" "))));
        }
    }
}
