//! What a sweep asks, what its figures and marks mean, and how far they are proved.

use numball_core::{Objective, Summary, phrase, say};

use super::{Cell, SweepReport};
use crate::glossary::{self, Term};
use crate::prose;
use crate::wording::{self, counted, or_empty};

/// The mark on a worst case that an exact search has not proved to be the least.
pub fn at_most() -> Term {
    (
        "≤",
        phrase!(
            "The strategy found takes so many guesses at worst, but that is not proved to be the \
             least: fewer may be enough."
        ),
    )
}

pub fn full_search() -> Term {
    (
        phrase!("full search"),
        phrase!("Looks for the best strategy of all, and proves it unless it is stopped."),
    )
}
pub fn rival() -> Term {
    (
        phrase!("rival's average"),
        phrase!("The guesses that the opponent in the race takes on average."),
    )
}

/// The kind of the games, and what they share or how they differ.
pub fn caption(sweep: &SweepReport) -> String {
    let games = sweep.cells.iter().filter_map(Cell::subject);
    let mut kinds = Vec::from_iter(games.map(|own| prose::relative(own.rules, own.notation)));
    kinds.dedup();
    match kinds[..] {
        [Some(relative)] => {
            say!("Games like {relative}: {variety}", relative, variety = variety(sweep))
        }
        _ => say!("Guessing games: {variety}", variety = variety(sweep)),
    }
}

fn variety(sweep: &SweepReport) -> String {
    let Some(first) = sweep.cells.first() else {
        let why = if sweep.not_begun > 0 {
            phrase!("none was begun")
        } else {
            phrase!("no cell has a code")
        };
        return why.into();
    };
    if let Some(rules) = first.variant.rules.as_ref().ok().filter(|_| sweep.is_grid) {
        return say!("codes of several sizes, {rules}", rules = wording::house_rules(rules, true));
    }
    match Vec::from_iter(first.variant.varied.iter().map(|own| own.0.as_str())).join(", ") {
        keys if keys.is_empty() || keys == "rules" => phrase!("each under its own rules").into(),
        keys => say!("variants that differ in {keys}", keys),
    }
}

/// The aim of each strategy, and how far the results are proved.
pub fn question(sweep: &SweepReport) -> Vec<String> {
    let aims = sweep.by_strategy().into_iter().filter_map(|cells| {
        let aim = aim(&cells)?;
        Some(match (sweep.has_rivals(), glossary::heuristic(&cells[0].summary.strategy)) {
            (false, _) => say!("Aim: {aim}.", aim),
            (true, Some(_)) => say!("Aim of the rule of thumb: {aim}.", aim),
            (true, None) => say!("Aim of the full search: {aim}.", aim),
        })
    });
    aims.chain(rivals(sweep)).chain([status(sweep)]).chain(missing(sweep)).collect()
}

/// The marks, the strategies and the words for a status that this sweep has.
pub fn terms(sweep: &SweepReport) -> impl Iterator<Item = Term> {
    let mark = sweep.cells.iter().any(Cell::is_worst_open).then_some(at_most());
    let is_named = sweep.is_grid || sweep.has_rivals();
    let strategies = sweep.cells.iter().filter_map(move |own| {
        glossary::heuristic(&own.summary.strategy).or(is_named.then_some(full_search()))
    });
    let statuses = sweep.cells.iter().map(Cell::status);
    mark.into_iter().chain(score(sweep)).chain(strategies).chain(statuses)
}

/// What one strategy seeks. `None` if it met no game.
pub fn aim(cells: &[&Cell]) -> Option<String> {
    let solved = cells.iter().filter(|own| own.refusal.is_none());
    let solved = Vec::from_iter(solved.map(|own| own.summary));
    let first = *solved.first()?;
    let same_cap = solved.iter().all(|own| own.max_guesses == first.max_guesses);
    let same_lies = solved.iter().all(|own| own.lies == first.lies);
    let same_opening = solved.iter().all(|own| own.fixed_guesses() == first.fixed_guesses());
    let shared = |own: &&Summary| {
        let shared = Summary {
            max_guesses: own.max_guesses.filter(|_| same_cap),
            lies: own.lies.filter(|_| same_lies),
            fixed_first: own.fixed_first.clone().filter(|_| same_opening),
            opening: if same_opening { own.opening.clone() } else { Vec::new() },
            ..Summary::clone(own)
        };
        wording::aim(&shared, false)
    };
    let aims = glossary::distinct(solved.iter().map(shared));
    Some(match (aims.join("; "), aims.len() == 1 && same_cap && same_lies && same_opening) {
        (aim, true) => aim,
        (aims, false) => say!("{aims} (each row’s name completes its question)", aims),
    })
}

/// What the figure in a cell of one strategy's grid is, and how far it is proved.
pub fn figure(cells: &[&Cell]) -> String {
    let total = phrase!("the total number of guesses over all secrets");
    let Some(proof) = cells.iter().find_map(|own| own.summary.proof.as_ref()) else {
        return say!("Each cell is {total}. A better strategy may exist.", total);
    };
    let figure = match proof.objective {
        Objective::Worst => total,
        Objective::Average => phrase!("the least total number of guesses over all secrets"),
        Objective::Depth => phrase!("the number of guesses in the worst case"),
        Objective::Last => phrase!("the number of secrets that need the last guess"),
        Objective::Within => phrase!("the number of secrets found in time"),
        Objective::Race => phrase!("the share of all points that is won against the rival"),
    };
    let proved = match cells.iter().any(|own| own.is_stopped()) {
        true => phrase!("Each is proved for this aim, unless it is marked *."),
        false => phrase!("Each figure is proved for this aim."),
    };
    say!("Each cell is {figure}. {proved}", figure, proved)
}

/// What the value of the objective is, unless it is the worst case or the total.
pub fn score(sweep: &SweepReport) -> Option<Term> {
    let objective =
        objectives(sweep).into_iter().find(|&own| wording::score_name(own).is_some())?;
    if objectives(sweep).len() > 1 {
        return Some((phrase!("value"), phrase!("What the strategy scores at its own aim.")));
    }
    let name = wording::score_name(objective)?;
    Some(match objective {
        Objective::Last => {
            (name, phrase!("How many secrets take as many guesses as the longest game."))
        }
        Objective::Race => (phrase!("points won"), points()),
        _ => (name, phrase!("How many secrets are found within the guesses that count.")),
    })
}

/// Each objective that the sweep has.
pub fn objectives(sweep: &SweepReport) -> Vec<Objective> {
    let is_asked = |objective: &Objective| {
        let mut proofs = sweep.cells.iter().filter_map(|own| own.summary.proof.as_ref());
        proofs.any(|proof| proof.objective == *objective)
    };
    Objective::ALL.iter().copied().filter(is_asked).collect()
}

fn points() -> &'static str {
    phrase!(
        "Each game is set against each of the rival’s, and the shorter one wins. A \
    tie is half a win, unless the aim says who wins it. 100% would be to win them all."
    )
}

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
    let average =
        |own: &Cell| Some(say!("{average} in {game}", average = own.rival()?, game = own.name()));
    let averages = Vec::from_iter(rivals.iter().filter_map(|(own, _)| average(own)));
    Some(say!("The rival’s guesses on average: {averages}.", averages = averages.join("; ")))
}

/// What is proved of a cell, if it was stopped early.
pub fn stopped(own: &Cell) -> Option<String> {
    let share = own.subject().and_then(|subject| subject.race_bound(own.summary));
    let share = or_empty(share.map(|share| say!(" (at most {share} of all points)", share)));
    let (name, claim) = (own.name(), wording::claim(own.summary, false));
    own.is_stopped().then(|| say!("* {name} is bounded: {claim}{share}", name, claim, share))
}

/// What the marks on the figures of these cells mean.
pub fn marks<'a>(cells: impl IntoIterator<Item = &'a Cell<'a>>) -> impl Iterator<Item = String> {
    let cells = Vec::from_iter(cells);
    let at_most = cells.iter().any(|own| own.is_worst_open()).then(|| glossary::line(at_most()));
    cells.into_iter().filter_map(stopped).chain(at_most)
}

/// Why each game that was refused has no result.
pub fn refusals(sweep: &SweepReport) -> Vec<String> {
    let refusal =
        |own: &Cell| Some(own.with_short_paths(format!("{}: {}", own.variant.name, own.refusal?)));
    let mut lines = Vec::from_iter(sweep.cells.iter().filter_map(refusal));
    lines.dedup();
    lines
}

/// Says so, if the sweep did not reach its end.
pub fn missing(sweep: &SweepReport) -> Option<String> {
    let (left, all) = (sweep.not_begun, (sweep.not_begun + sweep.cells.len()) as u64);
    let all = counted(all, "result");
    match left {
        0 => None,
        1 => Some(say!("The run was interrupted: 1 of {all} is missing.", all)),
        _ => Some(say!("The run was interrupted: {left} of {all} are missing.", left, all)),
    }
}

/// How many results are proved, and how many are not.
fn status(sweep: &SweepReport) -> String {
    let proved = sweep.cells.iter().filter(|own| own.is_proved()).count();
    let none = sweep.cells.iter().filter(|own| !own.is_proved() && own.summary.worst.is_none());
    let none = none.count();
    let counts = [
        (proved, phrase!("proved for the aim")),
        (sweep.cells.len() - proved - none, phrase!("not proved to be the best")),
        (none, phrase!("with no answer")),
    ];
    let parts =
        counts.iter().filter(|own| own.0 > 0).map(|(count, how)| say!("{count} {how}", count, how));
    match Vec::from_iter(parts).join(", ") {
        parts if parts.is_empty() => phrase!("There is no result.").into(),
        parts => say!("Results: {parts}.", parts),
    }
}
