//! The words that pages and charts use, explained for a reader who has never seen numball.

use numball_core::{Rules, Status, Summary, phrase};
use numball_solver::Strategy;

use crate::wording;

/// A word, and a sentence or two on what it means.
pub type Term = (&'static str, &'static str);

/// What all the games have in common.
pub fn game() -> &'static str {
    phrase!(
        "One player picks a secret, and the other finds it by guessing, with a reply \
    after each guess. A strategy says what to guess after each reply."
    )
}

pub fn tree() -> Term {
    (phrase!("tree"), phrase!("A whole plan: it says what to guess after each reply."))
}
pub fn average() -> Term {
    (phrase!("average"), phrase!("The number of guesses that a game takes on average."))
}
pub fn worst() -> Term {
    (phrase!("worst"), phrase!("The number of guesses in the strategy’s longest game."))
}
fn weight() -> Term {
    (
        phrase!("weight"),
        phrase!(
            "Some secrets are likelier than others. In totals, averages and shares, a secret of \
             weight 3 counts as three secrets. The average is the total divided by the total \
             weight."
        ),
    )
}
pub fn opening() -> Term {
    (phrase!("opening"), phrase!("The first guess."))
}
pub fn histogram() -> Term {
    (
        phrase!("histogram"),
        phrase!("How many secrets take 1, 2, 3 and more guesses, in that order."),
    )
}

/// What a total is, and in a game with weights what they are.
pub fn total(is_weighted: bool) -> impl Iterator<Item = Term> {
    let meaning = match is_weighted {
        true => {
            phrase!(
                "The guesses of all games added up, when each secret is played as often as it \
                 weighs."
            )
        }
        false => phrase!("The guesses of all games added up, when each secret is played once."),
    };
    [(phrase!("total"), meaning)].into_iter().chain(is_weighted.then_some(weight()))
}

/// The words for the figures of a tree in this game.
pub fn figures(rules: &Rules) -> Vec<Term> {
    let mut terms =
        Vec::from_iter([worst(), average()].into_iter().chain(total(rules.is_weighted())));
    if rules.has_costs() {
        let cost = phrase!(
            "A game costs as much as all its guesses together. The dearest game is the one that \
             costs most."
        );
        let total = phrase!("The costs of all games added up. Their average is the mean cost.");
        terms.splice(..3, [(phrase!("cost"), cost), (phrase!("total cost"), total)]);
    } else if rules.boards() > 1 {
        terms[2].1 = phrase!("The guesses of all games added up.");
    }
    terms
}

/// How far a result is proved.
pub fn status(summary: &Summary) -> Term {
    let meaning = match summary.status {
        Status::Optimal => phrase!("It is proved that no strategy does better at the aim."),
        Status::Bounded if summary.worst.is_none() => {
            phrase!("The work was stopped before any strategy was found, but one may exist.")
        }
        Status::Bounded if summary.proof.is_none() => {
            phrase!(
                "The rule of thumb was stopped early, and a quicker one picked the other \
                 guesses. A better strategy may exist."
            )
        }
        Status::Bounded => {
            phrase!(
                "The work was stopped early. This is the best found so far, and a better \
                 strategy may exist."
            )
        }
        Status::Heuristic => {
            phrase!("A rule of thumb picks each guess. A better strategy may exist.")
        }
        Status::Infeasible => {
            phrase!("It is proved that no strategy always stays within the guess limit.")
        }
        Status::Unknown => {
            phrase!("No strategy within the guess limit was found, but one may exist.")
        }
    };
    (wording::status(summary.status), meaning)
}

/// How the rule of thumb of this name picks a guess.
pub fn heuristic(name: &str) -> Option<Term> {
    let strategy: Strategy = name.parse().ok()?;
    let rule = match strategy {
        Strategy::Minimax => {
            phrase!("Plays the guess that leaves the fewest secrets after its worst reply.")
        }
        Strategy::Entropy => {
            phrase!("Plays the guess whose reply gives the most information on average.")
        }
        Strategy::ExpectedSize => {
            phrase!("Plays the guess that leaves the fewest secrets on average.")
        }
        Strategy::MostParts => phrase!("Plays the guess that can get the most different replies."),
        Strategy::First => {
            phrase!("Plays the first secret, in order, that fits all replies so far.")
        }
        Strategy::Optimal => return None,
    };
    Some((strategy.name(), rule))
}

/// As [`heuristic`], but in a game that is not plain each has the same idea.
pub fn heuristic_in(rules: &Rules, name: &str) -> Option<Term> {
    let (name, rule) = heuristic(name)?;
    Some((name, gain_for_the_price(rules, name.parse().ok()?).unwrap_or(rule)))
}

/// How a heuristic picks a guess, if the game is not plain and the heuristic measures anything.
pub fn gain_for_the_price(rules: &Rules, strategy: Strategy) -> Option<&'static str> {
    rules.beyond_plain().filter(|_| !matches!(strategy, Strategy::First | Strategy::Optimal))?;
    Some(phrase!(
        "Plays the guess with the most gain for the price. The gain is how far it narrows the \
         secrets. The price is its cost, or 1 if there are no costs, and is less for a guess that \
         may be a hit that the game needs."
    ))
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
