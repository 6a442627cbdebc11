//! What a comparison comes to: the best heuristic on average and at worst, and what each misses by.

use numball_core::Summary;
use numball_solver::{Comparison, Player, Strategy};

use super::player::is_stopped;
use crate::wording::counted;
use crate::{Subject, glossary};

/// What is known of the least total, or of the least worst case.
struct Best {
    /// No strategy does better. It is 0 if nothing is proved.
    bound: u64,
    /// The best that any tree here does.
    found: u64,
    /// The best that a heuristic does, and the names of all that do so.
    heuristics: Option<(u64, Vec<String>)>,
    /// Whether every heuristic ran to its end.
    is_complete: bool,
}

impl Best {
    fn total(comparison: &Comparison) -> Option<Self> {
        let bound = comparison.least_total().map(|least| least.bound);
        Self::new(comparison, bound, |summary| summary.total)
    }

    fn worst(comparison: &Comparison) -> Option<Self> {
        let proofs = comparison.players.iter().filter_map(|own| own.summary()?.proof.as_ref());
        let bound = proofs.filter_map(|proof| proof.worst_bound).max();
        Self::new(comparison, bound.map(u64::from), |summary| summary.worst.map(u64::from))
    }

    fn new(
        comparison: &Comparison,
        bound: Option<u64>,
        figure: fn(&Summary) -> Option<u64>,
    ) -> Option<Self> {
        let figure = |player: &Player| player.summary().and_then(figure);
        let heuristics = || heuristics(comparison);
        let names =
            |least| heuristics().filter(|own| figure(own) == Some(least)).map(name).collect();
        Some(Self {
            bound: bound.unwrap_or(0),
            found: comparison.players.iter().filter_map(figure).min()?,
            heuristics: heuristics().filter_map(figure).min().map(|least| (least, names(least))),
            is_complete: unfinished(comparison).is_empty(),
        })
    }

    fn is_proved(&self) -> bool {
        self.bound == self.found
    }

    /// `amount` words a figure, and `gap` its distance from a smaller one. `bound` is the bound in
    /// words.
    fn sentences(
        &self,
        when: &str,
        bound: &str,
        amount: impl Fn(u64) -> String,
        gap: impl Fn(u64, u64) -> String,
    ) -> String {
        let found = amount(self.found);
        let limit = match self.bound {
            0 => "Nothing is proved of the best strategy of all.".into(),
            _ => format!("The best of all is not known: it takes at least {bound}."),
        };
        let Some((least, names)) = &self.heuristics else {
            let limit = if self.is_proved() { "No strategy does better." } else { &limit };
            return format!("{when}, the best strategy here takes {found}. {limit}");
        };
        let here = if self.is_complete { "" } else { " here" };
        let who = match names.len() {
            1 => format!("rule of thumb{here} is {}", listed(names)),
            _ => format!("rules of thumb{here} are {}", listed(names)),
        };
        let miss = || gap(*least, self.found);
        let verdict = match (self.is_proved(), *least == self.found) {
            (true, true) => "It is proved that no strategy does better.".into(),
            (true, false) => format!("That is {} more than the proved best, {found}.", miss()),
            (false, true) => format!("No better strategy was found. {limit}"),
            (false, false) => {
                format!("That is {} more than the best found, {found}. {limit}", miss())
            }
        };
        format!("{when}, the best {who}, with {}. {verdict}", amount(*least))
    }
}

fn heuristics(comparison: &Comparison) -> impl Iterator<Item = &Player> {
    comparison.players.iter().filter(|own| own.strategy.is_some_and(|own| own != Strategy::Optimal))
}

/// The names of the heuristics that were stopped early or left out.
fn unfinished(comparison: &Comparison) -> Vec<String> {
    let stopped = heuristics(comparison).filter(|own| is_stopped(own)).map(|own| own.name.as_str());
    let too_deep = comparison.too_deep.iter().map(|own| own.name());
    let late = comparison.out_of_time.iter().filter_map(|own| Some(glossary::heuristic(own)?.0));
    let names = stopped.map(str::to_owned).chain(too_deep.chain(late).map(str::to_owned));
    names.map(|name| format!("“{name}”")).collect()
}

/// Such as `a, b and c`.
fn listed(names: &[String]) -> String {
    match names {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

fn name(player: &Player) -> String {
    format!("“{}”{}", player.name, if is_stopped(player) { " (stopped early)" } else { "" })
}

/// What a total is divided by to give an average.
fn divisor(comparison: &Comparison, subject: Subject) -> f64 {
    subject.weight(0).unwrap_or(comparison.secrets).max(1) as f64
}

/// The least average and the least worst case here, each with its name.
pub fn figures(comparison: &Comparison, subject: Subject) -> Vec<(String, &'static str)> {
    let average = Best::total(comparison).map(|best| {
        let name =
            if best.is_proved() { "on average, proved best" } else { "on average, best found" };
        (format!("{:.4}", best.found as f64 / divisor(comparison, subject)), name)
    });
    let worst = Best::worst(comparison).map(|best| {
        let name = if best.is_proved() { "at worst, proved best" } else { "at worst, best found" };
        (best.found.to_string(), name)
    });
    average.into_iter().chain(worst).collect()
}

/// A paragraph for the average, one for the worst case, and one if the contest is incomplete.
pub fn paragraphs(comparison: &Comparison, subject: Subject) -> Vec<String> {
    let divisor = divisor(comparison, subject);
    let average = Best::total(comparison).map(|best| {
        let amount = |total| format!("{:.4} guesses", total as f64 / divisor);
        let gap = |more: u64, less: u64| {
            let excess = (more - less) as f64;
            format!("{:.4} ({:.2}%)", excess / divisor, 100.0 * excess / less.max(1) as f64)
        };
        // Rounded down, a lower bound stays true.
        let bound = (best.bound as f64 * 1e4 / divisor).floor() / 1e4;
        best.sentences("On average", &format!("{bound:.4} guesses"), amount, gap)
    });
    let worst = Best::worst(comparison).map(|best| {
        let gap = |more: u64, less: u64| (more - less).to_string();
        let amount = |worst: u64| counted(worst, "guess");
        best.sentences("In the worst case", &amount(best.bound), amount, gap)
    });
    let mut paragraphs = Vec::from_iter(average.into_iter().chain(worst));
    if paragraphs.is_empty() {
        return vec!["The work was stopped before any strategy was built.".into()];
    }
    let unfinished = unfinished(comparison);
    paragraphs.extend((!unfinished.is_empty()).then(|| {
        format!(
            "Which rule of thumb is the best is not settled, since {} did not run to the end.",
            listed(&unfinished)
        )
    }));
    paragraphs
}
