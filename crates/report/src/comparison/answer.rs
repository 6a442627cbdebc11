//! What a comparison comes to: the best heuristic on average and at worst, and what each misses by.

use numball_core::{Summary, phrase, say};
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
            0 => phrase!("Nothing is proved of the best strategy of all.").into(),
            _ => say!("The best of all is not known: it takes at least {bound}.", bound),
        };
        let Some((least, names)) = &self.heuristics else {
            let limit = if self.is_proved() { phrase!("No strategy does better.") } else { &limit };
            return say!(
                "{when}, the best strategy here takes {found}. {limit}",
                when,
                found,
                limit
            );
        };
        let (count, names) = (names.len(), listed(names));
        let who = match (count, self.is_complete) {
            (1, true) => say!("the best rule of thumb is {names}", names),
            (1, false) => say!("the best rule of thumb here is {names}", names),
            (_, true) => say!("the best rules of thumb are {names}", names),
            (_, false) => say!("the best rules of thumb here are {names}", names),
        };
        let miss = || gap(*least, self.found);
        let verdict = match (self.is_proved(), *least == self.found) {
            (true, true) => phrase!("It is proved that no strategy does better.").into(),
            (true, false) => {
                say!("That is {miss} more than the proved best, {found}.", miss = miss(), found)
            }
            (false, true) => say!("No better strategy was found. {limit}", limit),
            (false, false) => {
                say!(
                    "That is {miss} more than the best found, {found}. {limit}",
                    miss = miss(),
                    found,
                    limit
                )
            }
        };
        say!("{when}, {who}, with {amount}. {verdict}", when, who, amount = amount(*least), verdict)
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
        [rest @ .., last] if !rest.is_empty() => {
            say!("{one} and {other}", one = rest.join(", "), other = last)
        }
        _ => names.concat(),
    }
}

fn name(player: &Player) -> String {
    format!(
        "“{}”{}",
        player.name,
        if is_stopped(player) { phrase!(" (stopped early)") } else { "" }
    )
}

/// What a total is divided by to give an average.
fn divisor(comparison: &Comparison, subject: Subject) -> f64 {
    subject.weight(0).unwrap_or(comparison.secrets).max(1) as f64
}

/// The total and the worst case of each tree.
fn trees(comparison: &Comparison) -> impl Iterator<Item = (u64, u64)> {
    let summaries = comparison.players.iter().filter_map(Player::summary);
    summaries.filter_map(|own| Some((own.total?, own.worst?.into())))
}

/// The average and the worst case of one strategy, the best on average, each with its name.
pub fn figures(comparison: &Comparison, subject: Subject) -> Vec<(String, &'static str)> {
    let Some((total, worst)) = trees(comparison).min() else { return Vec::new() };
    let on_average = match Best::total(comparison).is_some_and(|best| best.is_proved()) {
        true => phrase!("on average, proved best"),
        false => phrase!("on average, best found"),
    };
    let at_worst = match Best::worst(comparison).filter(|best| best.found == worst) {
        Some(best) if best.is_proved() => phrase!("at worst, proved best"),
        Some(_) => phrase!("at worst, best found"),
        None => phrase!("at worst, with that strategy"),
    };
    let average = format!("{:.4}", total as f64 / divisor(comparison, subject));
    vec![(average, on_average), (worst.to_string(), at_worst)]
}

/// Says so, if the best strategy on average is not the best at worst.
pub fn trade_off(comparison: &Comparison, subject: Subject) -> Option<String> {
    let (worst, total) = trees(comparison).map(|(total, worst)| (worst, total)).min()?;
    let average = total as f64 / divisor(comparison, subject);
    (worst < trees(comparison).min()?.1).then(|| {
        say!(
            "No strategy here is the best both ways: another needs at most {guesses}, but takes \
             {average} on average.",
            guesses = counted(worst, "guess"),
            average = format!("{average:.4}")
        )
    })
}

/// A paragraph for the average, one for the worst case, and one if the contest is incomplete.
pub fn paragraphs(comparison: &Comparison, subject: Subject) -> Vec<String> {
    let divisor = divisor(comparison, subject);
    let average = Best::total(comparison).map(|best| {
        let amount =
            |total| say!("{average} guesses", average = format!("{:.4}", total as f64 / divisor));
        let gap = |more: u64, less: u64| {
            let excess = (more - less) as f64;
            format!("{:.4} ({:.2}%)", excess / divisor, 100.0 * excess / less.max(1) as f64)
        };
        // Rounded down, a lower bound stays true.
        let bound = (best.bound as f64 * 1e4 / divisor).floor() / 1e4;
        best.sentences(
            phrase!("On average"),
            &say!("{bound} guesses", bound = format!("{bound:.4}")),
            amount,
            gap,
        )
    });
    let worst = Best::worst(comparison).map(|best| {
        let gap = |more: u64, less: u64| (more - less).to_string();
        let amount = |worst: u64| counted(worst, "guess");
        best.sentences(phrase!("In the worst case"), &amount(best.bound), amount, gap)
    });
    let mut paragraphs = Vec::from_iter(average.into_iter().chain(worst));
    if paragraphs.is_empty() {
        return vec![phrase!("The work was stopped before any strategy was built.").into()];
    }
    let unfinished = unfinished(comparison);
    paragraphs.extend((!unfinished.is_empty()).then(|| {
        say!(
            "Which rule of thumb is the best is not settled, since {names} did not run to the end.",
            names = listed(&unfinished)
        )
    }));
    paragraphs
}
