//! What a sweep asks, what its figures and marks mean, and how far they are proved.

use numball_core::Objective;

use super::{Cell, SweepReport};
use crate::glossary::{self, Term};
use crate::prose;
use crate::wording::{self, counted, or_empty};

/// The mark on a worst case that an exact search has not proved to be the least.
pub const AT_MOST: Term = (
    "≤",
    "The strategy found takes so many guesses at worst, but that is not proved to be the least: \
     fewer may be enough.",
);

pub const FULL_SEARCH: Term =
    ("full search", "Looks for the best strategy of all, and proves it unless it is stopped.");
pub const RIVAL: Term =
    ("rival's average", "The guesses that the opponent in the race takes on average.");

/// The kind of the games, and what they share or how they differ.
pub fn caption(sweep: &SweepReport) -> String {
    let games = sweep.cells.iter().filter_map(Cell::subject);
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
        Some(format!("Aim{whose}: {}.", aim(&cells)?))
    });
    aims.chain(rivals(sweep)).chain([status(sweep)]).chain(missing(sweep)).collect()
}

/// The marks, the strategies and the words for a status that this sweep has.
pub fn terms(sweep: &SweepReport) -> impl Iterator<Item = Term> {
    let mark = sweep.cells.iter().any(Cell::is_worst_open).then_some(AT_MOST);
    let is_named = sweep.is_grid || sweep.has_rivals();
    let strategies = sweep.cells.iter().filter_map(move |own| {
        glossary::heuristic(&own.summary.strategy).or(is_named.then_some(FULL_SEARCH))
    });
    let statuses = sweep.cells.iter().map(Cell::status);
    mark.into_iter().chain(score(sweep)).chain(strategies).chain(statuses)
}

/// What one strategy seeks. `None` if it met no game.
pub fn aim(cells: &[&Cell]) -> Option<String> {
    let solved = cells.iter().find(|own| own.refusal.is_none())?;
    Some(wording::aim(solved.summary))
}

/// What the figure in a cell of one strategy's grid is, and how far it is proved.
pub fn figure(cells: &[&Cell]) -> String {
    const TOTAL: &str = "the total number of guesses over all secrets";
    let Some(proof) = cells.iter().find_map(|own| own.summary.proof.as_ref()) else {
        return format!("Each cell is {TOTAL}. A better strategy may exist.");
    };
    let figure = match proof.objective {
        Objective::Worst => TOTAL,
        Objective::Average => "the least total number of guesses over all secrets",
        Objective::Depth => "the number of guesses in the worst case",
        Objective::Last => "the number of secrets that need the last guess",
        Objective::Within => "the number of secrets found in time",
        Objective::Race => "the share of all points that is won against the rival",
    };
    let proved = match cells.iter().any(|own| own.is_stopped()) {
        true => "Each is proved for this aim, unless it is marked *.",
        false => "Each figure is proved for this aim.",
    };
    format!("Each cell is {figure}. {proved}")
}

/// What the value of the objective is, unless it is the worst case or the total.
pub fn score(sweep: &SweepReport) -> Option<Term> {
    let objective = sweep.cells.iter().find_map(|own| own.summary.proof.as_ref())?.objective;
    let name = wording::score_name(objective)?;
    Some(match objective {
        Objective::Last => (name, "How many secrets take as many guesses as the longest game."),
        Objective::Race => ("points won", POINTS),
        _ => (name, "How many secrets are found within the guesses that count."),
    })
}

const POINTS: &str = "Each game is set against each of the rival’s, and the shorter one wins. A \
    tie is half a win, unless the aim says who wins it. 100% would be to win them all.";

/// Whom a race is against. The random rival differs from game to game.
fn rivals(sweep: &SweepReport) -> Option<String> {
    let mut rivals = Vec::from_iter(
        sweep
            .cells
            .iter()
            .filter_map(|own| Some((own, prose::rival(own.summary.proof.as_ref()?)?))),
    );
    if rivals.windows(2).all(|pair| pair[0].1 == pair[1].1) {
        return Some(rivals.pop()?.1);
    }
    let average = |own: &Cell| Some(format!("{} in {}", own.rival()?, own.variant.name));
    let averages = Vec::from_iter(rivals.iter().filter_map(|(own, _)| average(own)));
    Some(format!("The rival’s guesses on average: {}.", averages.join("; ")))
}

/// What is proved of a cell, if it was stopped early.
pub fn stopped(own: &Cell) -> Option<String> {
    let share = own.subject().and_then(|subject| subject.race_bound(own.summary));
    let share = or_empty(share.map(|share| format!(" (at most {share} of all points)")));
    let (name, claim) = (&own.variant.name, wording::claim(own.summary));
    own.is_stopped().then(|| format!("* {name} is bounded: {claim}{share}"))
}

/// What the marks on the figures of these cells mean.
pub fn marks<'a>(cells: impl IntoIterator<Item = &'a Cell<'a>>) -> impl Iterator<Item = String> {
    let cells = Vec::from_iter(cells);
    let at_most = cells.iter().any(|own| own.is_worst_open()).then(|| glossary::line(AT_MOST));
    cells.into_iter().filter_map(stopped).chain(at_most)
}

/// Why each game that was refused has no result.
pub fn refusals(sweep: &SweepReport) -> Vec<String> {
    let refusal = |own: &Cell| Some(format!("{}: {}", own.variant.name, own.refusal.as_ref()?));
    let mut lines = Vec::from_iter(sweep.cells.iter().filter_map(refusal));
    lines.dedup();
    lines
}

/// Says so, if the sweep did not reach its end.
pub fn missing(sweep: &SweepReport) -> Option<String> {
    let (left, all) = (sweep.not_begun, (sweep.not_begun + sweep.cells.len()) as u64);
    let (all, verb) = (counted(all, "result"), if left == 1 { "is" } else { "are" });
    (left > 0).then(|| format!("The run was interrupted: {left} of {all} {verb} missing."))
}

/// How many results are proved, and how many are not.
fn status(sweep: &SweepReport) -> String {
    let proved = sweep.cells.iter().filter(|own| own.is_proved()).count();
    let none = sweep.cells.iter().filter(|own| !own.is_proved() && own.summary.worst.is_none());
    let none = none.count();
    let counts = [
        (proved, "proved for the aim"),
        (sweep.cells.len() - proved - none, "not proved to be the best"),
        (none, "with no answer"),
    ];
    let parts = counts.iter().filter(|own| own.0 > 0).map(|(count, how)| format!("{count} {how}"));
    match Vec::from_iter(parts).join(", ") {
        parts if parts.is_empty() => "There is no result.".into(),
        parts => format!("Results: {parts}."),
    }
}
