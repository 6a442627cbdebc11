//! The title and the main figures of a tree's page. They lead with what the search was after.

use numball_core::{Goal, Objective, Summary, phrase, say};
use numball_solver::GeneralSolver;

use super::TreeReport;
use super::branches::{Branch, Figures};
use crate::percent;
use crate::wording::{self, counted};

fn objective(tree: &TreeReport) -> Option<Objective> {
    Some(tree.saved.summary.as_ref()?.proof.as_ref()?.objective)
}

fn average(root: &Branch) -> Option<String> {
    root.average().map(|average| format!("{average:.4}"))
}

/// A tree that was built for no objective is judged by its game's usual one.
fn is_for_average(tree: &TreeReport) -> bool {
    let usual = GeneralSolver::objectives(&tree.saved.rules, tree.saved.lies)[0];
    objective(tree).unwrap_or(usual) == Objective::Average
}

/// A weight as a share of all games.
fn share(weight: u64, root: &Figures) -> String {
    format!("{}%", percent::nearest(weight as f64 / root.weight.max(1) as f64, 2))
}

/// What the tree achieves at its objective.
pub fn answer(tree: &TreeReport, branch: &Branch) -> String {
    let (saved, Branch { code, figures: root, costs, .. }) = (tree.saved, branch);
    if root.worst == 0 && saved.rules.boards() > 1 {
        return say!("the secrets are {secrets}", secrets = tree.subject().secrets_hit());
    } else if root.worst == 0 {
        return say!("the secret is {secret}", secret = saved.rules.spell(code));
    }
    let (left, guess) =
        if saved.clues.is_empty() { ("", "guess") } else { (phrase!(" left"), "more guess") };
    let secrets = match (root.secrets, saved.rules.boards()) {
        (1, 1) => say!("the one secret{left}", left),
        (secrets, 1) => say!("any of {secrets} secrets{left}", secrets, left),
        (1, _) => say!("every secret{left}", left),
        (count, _) => {
            say!("any of {sets}{left}", sets = wording::secrets(&saved.rules, count), left)
        }
    };
    let how = if saved.rules.is_weighted() { phrase!(", by weight") } else { "" };
    let despite = match saved.lies {
        0 if saved.rules.is_uncertain() => phrase!(", despite uncertain replies").into(),
        0 => String::new(),
        lies => say!(", despite {lies}", lies = counted(lies as u64, "lie")),
    };
    let average = average(branch).filter(|_| is_for_average(tree));
    if let Some(costs) = costs {
        let (cost, how) = match average {
            Some(average) => (say!("an expected cost of {average}", average), how),
            None => (say!("a cost of at most {cost}", cost = costs.worst), &*despite),
        };
        return match saved.rules.goal() {
            Goal::Identify => say!("identify {secrets} at {cost}", secrets, cost),
            Goal::Hit => say!("find {secrets} at {cost}", secrets, cost),
        } + how;
    }
    let achieve = |length: String| match saved.rules.goal() {
        Goal::Identify => say!("identify {secrets} in {length}", secrets, length),
        Goal::Hit => say!("find {secrets} in {length}", secrets, length),
    };
    if let Some(average) = average {
        let length = match saved.clues.is_empty() {
            true => say!("{average} guesses on average", average),
            false => say!("{average} more guesses on average", average),
        };
        return achieve(length) + how;
    }
    let scored = saved.summary.as_ref().and_then(|summary| scored(tree, summary, root, guess));
    scored.unwrap_or_else(|| {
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

pub fn figures(tree: &TreeReport, branch: &Branch) -> Vec<(String, &'static str)> {
    let (saved, root) = (tree.saved, &branch.figures);
    let at_worst = match (saved.clues.is_empty(), root.worst) {
        (true, 1) => phrase!("guess at worst"),
        (true, _) => phrase!("guesses at worst"),
        (false, 1) => phrase!("more guess at worst"),
        (false, _) => phrase!("more guesses at worst"),
    };
    let worst = Some((root.worst.to_string(), at_worst));
    if let Some(costs) = branch.costs {
        let name = match saved.rules.is_uncertain() {
            true => phrase!("mean cost with the worst replies"),
            false => phrase!("expected cost"),
        };
        let dearest = Some((costs.worst.to_string(), phrase!("cost of the dearest game")));
        let mut leading = [dearest, average(branch).map(|own| (own, name))];
        leading.rotate_left(is_for_average(tree).into());
        let total = Some((costs.total.to_string(), phrase!("total cost")));
        return leading.into_iter().chain([total, worst]).flatten().collect();
    }
    let (on_average, in_total) = match saved.lies {
        0 if saved.rules.is_uncertain() => (
            phrase!("on average with the worst replies"),
            phrase!("in total with the worst replies"),
        ),
        0 if saved.rules.is_weighted() => {
            (phrase!("on average, by weight"), phrase!("in total, by weight"))
        }
        0 => (phrase!("on average"), phrase!("in total")),
        _ => (phrase!("on average with no lie"), phrase!("in total with no lie")),
    };
    let (average, score) = (average(branch).map(|own| (own, on_average)), score(tree, root));
    let leading = match objective(tree) {
        Some(Objective::Average) => [average, worst, score],
        Some(Objective::Within | Objective::Race) => [score, worst, average],
        _ => [worst, score, average],
    };
    leading.into_iter().flatten().chain([(root.total.to_string(), in_total)]).collect()
}
