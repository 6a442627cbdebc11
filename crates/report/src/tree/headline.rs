//! The title and the main figures of a tree's page. They lead with what the search was after.

use numball_core::{Goal, Objective, Summary, phrase, say};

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
        return say!("the secret is {secret}", secret = saved.rules.spell(code));
    }
    let (left, guess) =
        if saved.clues.is_empty() { ("", "guess") } else { (phrase!(" left"), "more guess") };
    let secrets = match root.secrets {
        1 => say!("the one secret{left}", left),
        secrets => say!("any of {secrets} secrets{left}", secrets, left),
    };
    let achieve = |length: String| match saved.rules.goal() {
        Goal::Identify => say!("identify {secrets} in {length}", secrets, length),
        Goal::Hit => say!("find {secrets} in {length}", secrets, length),
    };
    if let (Some(Objective::Average), Some(average)) = (objective(tree), average(root)) {
        let how = if saved.rules.is_weighted() { phrase!(", by weight") } else { "" };
        let length = match saved.clues.is_empty() {
            true => say!("{average} guesses on average", average),
            false => say!("{average} more guesses on average", average),
        };
        return achieve(length) + how;
    }
    let scored = saved.summary.as_ref().and_then(|summary| scored(tree, summary, root, guess));
    scored.unwrap_or_else(|| {
        let despite = match saved.lies {
            0 => String::new(),
            lies => say!(", despite {lies}", lies = counted(lies as u64, "lie")),
        };
        achieve(say!("at most {guesses}", guesses = counted(root.worst, guess))) + &despite
    })
}

/// The answer for an objective that has a score of its own. `guess` is the noun for a guess.
fn scored(tree: &TreeReport, summary: &Summary, root: &Figures, guess: &str) -> Option<String> {
    let proof = summary.proof.as_ref().filter(|_| root.weight > 0)?;
    let value = proof.value?;
    let part = if tree.saved.rules.is_weighted() {
        say!("{share} of games", share = share(value, root))
    } else {
        say!("{value} of {secrets}", value, secrets = counted(root.secrets, "secret"))
    };
    match proof.objective {
        Objective::Within => Some(say!(
            "{part} solved within {guesses}",
            part,
            guesses = counted(summary.max_guesses?, guess)
        )),
        Objective::Last => {
            let worst = counted(root.worst, guess);
            Some(say!("at most {worst}, and that many for {part}", worst, part))
        }
        Objective::Race => {
            let (points, unit) = tree.subject().score(summary)?;
            Some(say!("{points} {unit} in a race", points, unit))
        }
        _ => None,
    }
}

/// The score of an objective that has one, with its name.
fn score(tree: &TreeReport, root: &Figures) -> Option<(String, &'static str)> {
    let summary = tree.saved.summary.as_ref()?;
    let proof = summary.proof.as_ref().filter(|_| root.weight > 0)?;
    let name = match (proof.objective, tree.saved.rules.is_weighted()) {
        (Objective::Within, true) => phrase!("of games won in time"),
        (Objective::Last, true) => phrase!("of games need the last guess"),
        _ => return tree.subject().score(summary),
    };
    Some((share(proof.value?, root), name))
}

pub fn figures(tree: &TreeReport, root: &Figures) -> Vec<(String, &'static str)> {
    let saved = tree.saved;
    let at_worst = match (saved.clues.is_empty(), root.worst) {
        (true, 1) => phrase!("guess at worst"),
        (true, _) => phrase!("guesses at worst"),
        (false, 1) => phrase!("more guess at worst"),
        (false, _) => phrase!("more guesses at worst"),
    };
    let (on_average, in_total) = match saved.lies {
        0 if saved.rules.is_weighted() => {
            (phrase!("on average, by weight"), phrase!("in total, by weight"))
        }
        0 => (phrase!("on average"), phrase!("in total")),
        _ => (phrase!("on average with no lie"), phrase!("in total with no lie")),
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
