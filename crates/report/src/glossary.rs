//! The words that pages and charts use, explained for a reader who has never seen numball.

use numball_core::{Status, Summary};
use numball_solver::Strategy;

/// A word, and a sentence or two on what it means.
pub type Term = (&'static str, &'static str);

/// What all the games have in common.
pub const GAME: &str = "One player picks a secret, and the other finds it by guessing, with a reply \
    after each guess. A strategy says what to guess after each reply.";

pub const TREE: Term = ("tree", "A whole plan: it says what to guess after each reply.");
pub const AVERAGE: Term = ("average", "The number of guesses that a game takes on average.");
pub const WORST: Term = ("worst", "The number of guesses in the strategy’s longest game.");
const WEIGHT: Term = (
    "weight",
    "Some secrets are likelier than others. In totals, averages and shares, a secret of weight 3 \
     counts as three secrets. The average is the total divided by the total weight.",
);
pub const OPENING: Term = ("opening", "The first guess.");
pub const HISTOGRAM: Term =
    ("histogram", "How many secrets take 1, 2, 3 and more guesses, in that order.");

/// What a total is, and in a game with weights what they are.
pub fn total(is_weighted: bool) -> impl Iterator<Item = Term> {
    let meaning = match is_weighted {
        true => {
            "The guesses of all games added up, when each secret is played as often as it weighs."
        }
        false => "The guesses of all games added up, when each secret is played once.",
    };
    [("total", meaning)].into_iter().chain(is_weighted.then_some(WEIGHT))
}

/// How far a result is proved.
pub fn status(summary: &Summary) -> Term {
    let meaning = match summary.status {
        Status::Optimal => "It is proved that no strategy does better at the aim.",
        Status::Bounded if summary.worst.is_none() => {
            "The work was stopped before any strategy was found, but one may exist."
        }
        Status::Bounded if summary.proof.is_none() => {
            "The rule of thumb was stopped early, and a quicker one picked the other guesses. A \
             better strategy may exist."
        }
        Status::Bounded => {
            "The work was stopped early. This is the best found so far, and a better strategy may \
             exist."
        }
        Status::Heuristic => "A rule of thumb picks each guess. A better strategy may exist.",
        Status::Infeasible => "It is proved that no strategy always stays within the guess limit.",
        Status::Unknown => "No strategy within the guess limit was found, but one may exist.",
    };
    (summary.status.name(), meaning)
}

/// How the rule of thumb of this name picks a guess.
pub fn heuristic(name: &str) -> Option<Term> {
    let strategy: Strategy = name.parse().ok()?;
    let rule = match strategy {
        Strategy::Minimax => {
            "Plays the guess that leaves the fewest secrets after its worst reply."
        }
        Strategy::Entropy => "Plays the guess whose reply gives the most information on average.",
        Strategy::ExpectedSize => "Plays the guess that leaves the fewest secrets on average.",
        Strategy::MostParts => "Plays the guess that can get the most different replies.",
        Strategy::First => "Plays the first secret, in order, that fits all replies so far.",
        Strategy::Optimal => return None,
    };
    Some((strategy.name(), rule))
}

/// The terms in their order, each once.
pub fn distinct<T: PartialEq>(terms: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for term in terms {
        if !kept.contains(&term) {
            kept.push(term);
        }
    }
    kept
}

/// A term as a line of a chart's key.
pub fn line((word, meaning): Term) -> String {
    format!("{word}: {meaning}")
}
