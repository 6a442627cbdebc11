//! The title and the main figures of a tree's page. They lead with what the search was after.

use numball_core::{Goal, Objective, Summary};

use super::TreeReport;
use super::branches::{Branch, Figures};
use crate::percent;
use crate::wording::counted;

fn objective(tree: &TreeReport) -> Option<Objective> {
    Some(tree.saved.summary.as_ref()?.proof.as_ref()?.objective)
}

fn average(root: &Figures) -> Option<String> {
    root.average().map(|average| format!("{average:.4}"))
}

/// A weight as a share of all games.
fn share(weight: u64, root: &Figures) -> String {
    format!("{}%", percent::nearest(weight as f64 / root.weight.max(1) as f64, 2))
}

/// What the tree achieves at its objective.
pub fn answer(tree: &TreeReport, Branch { code, figures: root, .. }: &Branch) -> String {
    let saved = tree.saved;
    if root.worst == 0 {
        return format!("the secret is {}", saved.rules.spell(code));
    }
    let (left, guess) =
        if saved.clues.is_empty() { ("", "guess") } else { (" left", "more guess") };
    let verb = if saved.rules.goal() == Goal::Identify { "identify" } else { "find" };
    let secrets = match root.secrets {
        1 => format!("{verb} the one secret{left}"),
        secrets => format!("{verb} any of {secrets} secrets{left}"),
    };
    if let (Some(Objective::Average), Some(average)) = (objective(tree), average(root)) {
        let how = if saved.rules.is_weighted() { ", by weight" } else { "" };
        return format!("{secrets} in {average} {guess}es on average{how}");
    }
    let scored = saved.summary.as_ref().and_then(|summary| scored(tree, summary, root, guess));
    scored.unwrap_or_else(|| {
        let despite = match saved.lies {
            0 => String::new(),
            lies => format!(", despite {}", counted(lies as u64, "lie")),
        };
        format!("{secrets} in at most {}{despite}", counted(root.worst, guess))
    })
}

/// The answer for an objective that has a score of its own. `guess` is the noun for a guess.
fn scored(tree: &TreeReport, summary: &Summary, root: &Figures, guess: &str) -> Option<String> {
    let proof = summary.proof.as_ref().filter(|_| root.weight > 0)?;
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
            let worst = counted(root.worst, guess);
            Some(format!("at most {worst}, and that many for {part}"))
        }
        Objective::Race => {
            let (points, unit) = tree.subject().score(summary)?;
            Some(format!("{points} {unit} in a race"))
        }
        _ => None,
    }
}

/// The score of an objective that has one, with its name.
fn score(tree: &TreeReport, root: &Figures) -> Option<(String, &'static str)> {
    let summary = tree.saved.summary.as_ref()?;
    let proof = summary.proof.as_ref().filter(|_| root.weight > 0)?;
    let name = match (proof.objective, tree.saved.rules.is_weighted()) {
        (Objective::Within, true) => "of games won in time",
        (Objective::Last, true) => "of games need the last guess",
        _ => return tree.subject().score(summary),
    };
    Some((share(proof.value?, root), name))
}

pub fn figures(tree: &TreeReport, root: &Figures) -> Vec<(String, &'static str)> {
    let saved = tree.saved;
    let at_worst = match (saved.clues.is_empty(), root.worst) {
        (true, 1) => "guess at worst",
        (true, _) => "guesses at worst",
        (false, 1) => "more guess at worst",
        (false, _) => "more guesses at worst",
    };
    let (on_average, in_total) = match saved.lies {
        0 if saved.rules.is_weighted() => ("on average, by weight", "in total, by weight"),
        0 => ("on average", "in total"),
        _ => ("on average with no lie", "in total with no lie"),
    };
    let worst = Some((root.worst.to_string(), at_worst));
    let (average, score) = (average(root).map(|own| (own, on_average)), score(tree, root));
    let leading = match objective(tree) {
        Some(Objective::Average) => [average, worst, score],
        Some(Objective::Within | Objective::Race) => [score, worst, average],
        _ => [worst, score, average],
    };
    leading.into_iter().flatten().chain([(root.total.to_string(), in_total)]).collect()
}
