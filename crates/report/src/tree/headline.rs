//! The title and the main figures of a tree's page. They lead with what the search was after.

use numball_core::{Goal, Objective, Summary};

use super::branches::Branch;
use super::{TreeReport, game};
use crate::page::Heading;
use crate::percent;
use crate::wording::counted;

pub fn heading(tree: &TreeReport, root: &Branch) -> Heading {
    Heading {
        title: format!("{}: {}", game::name(tree), answer(tree, root)),
        figures: figures(tree, root),
    }
}

fn objective(tree: &TreeReport) -> Option<Objective> {
    Some(tree.saved.summary.as_ref()?.proof.as_ref()?.objective)
}

fn average(root: &Branch) -> String {
    format!("{:.4}", root.average().unwrap_or(0.0))
}

/// A weight as a share of all games.
fn share(weight: u64, root: &Branch) -> String {
    format!("{}%", percent::nearest(weight as f64 / root.weight.max(1) as f64, 2))
}

/// What the tree achieves at its objective.
fn answer(tree: &TreeReport, root: &Branch) -> String {
    let saved = tree.saved;
    if root.worst == 0 {
        return format!("the secret is {}", saved.rules.spell(&root.code));
    }
    let (left, guess) =
        if saved.clues.is_empty() { ("", "guess") } else { (" left", "more guess") };
    let verb = if saved.rules.goal() == Goal::Identify { "identify" } else { "find" };
    let secrets = match root.secrets {
        1 => format!("{verb} the one secret{left}"),
        secrets => format!("{verb} any of {secrets} secrets{left}"),
    };
    if objective(tree) == Some(Objective::Average) {
        return format!("{secrets} in {} {guess}es on average", average(root));
    }
    let scored = saved.summary.as_ref().and_then(|summary| scored(tree, summary, root, guess));
    scored.unwrap_or_else(|| {
        let despite = match saved.lies {
            0 => String::new(),
            lies => format!(", despite {}", counted(lies as u64, "lie")),
        };
        format!("{secrets} in at most {}{despite}", counted(root.worst as u64, guess))
    })
}

/// The answer for an objective that has a score of its own. `guess` is the noun for a guess.
fn scored(tree: &TreeReport, summary: &Summary, root: &Branch, guess: &str) -> Option<String> {
    let proof = summary.proof.as_ref()?;
    let value = proof.value?;
    let part = if tree.saved.rules.is_weighted() {
        format!("{} of games", share(value, root))
    } else {
        format!("{value} of {}", counted(root.secrets, "secret"))
    };
    match proof.objective {
        Objective::Within => {
            Some(format!("{part} solved within {}", counted(summary.max_guesses?, guess)))
        }
        Objective::Last => {
            let worst = counted(root.worst as u64, guess);
            Some(format!("at most {worst}, and that many for {part}"))
        }
        Objective::Race => {
            let (points, unit) = tree.position().score(summary)?;
            Some(format!("{points} {unit} in a race"))
        }
        _ => None,
    }
}

/// The score of an objective that has one, with its name.
fn score(tree: &TreeReport, root: &Branch) -> Option<(String, &'static str)> {
    let summary = tree.saved.summary.as_ref()?;
    let proof = summary.proof.as_ref()?;
    let name = match (proof.objective, tree.saved.rules.is_weighted()) {
        (Objective::Within, true) => "of games won in time",
        (Objective::Last, true) => "of games need the last guess",
        _ => return tree.position().score(summary),
    };
    Some((share(proof.value?, root), name))
}

fn figures(tree: &TreeReport, root: &Branch) -> Vec<(String, &'static str)> {
    let saved = tree.saved;
    let at_worst = match (saved.clues.is_empty(), root.worst) {
        (true, 1) => "guess at worst",
        (true, _) => "guesses at worst",
        (false, 1) => "more guess at worst",
        (false, _) => "more guesses at worst",
    };
    let (on_average, in_total) = match saved.lies {
        0 => ("on average", "in total"),
        _ => ("on average with no lie", "in total with no lie"),
    };
    let worst = Some((root.worst.to_string(), at_worst));
    let (average, score) = (Some((average(root), on_average)), score(tree, root));
    let leading = match objective(tree) {
        Some(Objective::Average) => [average, worst, score],
        Some(Objective::Within | Objective::Race) => [score, worst, average],
        _ => [worst, score, average],
    };
    leading.into_iter().flatten().chain([(root.total.to_string(), in_total)]).collect()
}
