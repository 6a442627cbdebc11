//! One row of a comparison: what it is called, and where its figures come from.

use numball_core::{Objective, Status, phrase};
use numball_solver::{Figures, LeastTotal, Player, RandomPlay, Strategy};

use crate::glossary::{self, Term};
use crate::wording::or_empty;

pub fn random(player: &Player) -> Option<&RandomPlay> {
    if let Figures::Random(play) = &player.figures { Some(play) } else { None }
}

pub fn is_stopped(player: &Player) -> bool {
    player.summary().is_some_and(|own| own.status == Status::Bounded)
}

pub fn average(player: &Player) -> String {
    let average = random(player).map(|play| play.average).or_else(|| player.summary()?.average);
    or_empty(average.map(|average| format!("{average:.4}")))
}

pub fn histogram(player: &Player) -> Vec<f64> {
    let counts = player.summary().into_iter().flat_map(|own| own.histogram.iter().flatten());
    random(player).map_or(counts.map(|&own| own as f64).collect(), |play| play.histogram.clone())
}

/// How far a player's total is above the least one.
pub fn excess(player: &Player, least: LeastTotal) -> Option<f64> {
    match player.summary() {
        Some(summary) => Some(summary.total?.saturating_sub(least.bound) as f64),
        None => Some((player.total()? - least.bound as f64).max(0.0)),
    }
}

/// What a person is shown in place of the name that programs read.
pub fn label(player: &Player) -> &str {
    strategy(player)
        .filter(|_| player.strategy.is_none_or(|own| own == Strategy::Optimal))
        .map_or(&player.name, |term| term.0)
}

/// As [`label`], for a player that never began and so has only a name.
pub fn absent_label(name: &str) -> &str {
    let objective = name.strip_prefix(Strategy::Optimal.name()).map(|own| own.trim().parse());
    objective.and_then(Result::ok).map_or(name, |own| search(own, false).0)
}

/// How a player picks its guesses. `None` for a saved tree.
pub fn strategy(player: &Player) -> Option<Term> {
    let at_random = (
        phrase!("random"),
        phrase!("Plays any secret that fits all replies so far, picked at random."),
    );
    let search = player.objective.map(|own| search(own, is_stopped(player)));
    search
        .or_else(|| glossary::heuristic(player.strategy?.name()))
        .or(random(player).and(Some(at_random)))
}

/// A comparison has a search for the objective `worst`, and one for `average`.
fn search(objective: Objective, is_stopped: bool) -> Term {
    match objective {
        Objective::Worst => (
            if is_stopped { phrase!("best worst so far") } else { phrase!("best worst case") },
            phrase!(
                "A full search whose aim is the shortest longest game, and then the least average."
            ),
        ),
        _ => (
            if is_stopped { phrase!("best average so far") } else { phrase!("best average") },
            phrase!("A full search whose aim is the least average."),
        ),
    }
}

pub fn status(player: &Player) -> Term {
    match &player.figures {
        Figures::Saved(_) => {
            (phrase!("saved"), phrase!("From a file, and played against every secret."))
        }
        Figures::Tree(summary) => glossary::status(summary),
        Figures::Random(play) if play.sample.is_some() => (
            phrase!("estimated"),
            phrase!("From a sample of games, so a longer game than its worst may happen."),
        ),
        Figures::Random(_) => {
            (phrase!("expected"), phrase!("Averaged over all games that can happen."))
        }
    }
}

/// What programs read in place of a random player's status.
pub fn method(play: &RandomPlay) -> &'static str {
    if play.sample.is_some() { "seeded" } else { "exact" }
}
