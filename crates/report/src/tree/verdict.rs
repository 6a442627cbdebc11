//! How far a tree is proved to be the best.

use numball_core::{Objective, Status, Summary};

use super::TreeReport;
use crate::glossary;
use crate::page::Badge;
use crate::wording::{self, counted};

pub struct Verdict {
    /// What the tree was built for, if that is known.
    pub aim: Option<String>,
    pub badge: Badge,
    /// What the badge means.
    pub meaning: &'static str,
    /// What was checked, what was found, and what is still open.
    pub details: Vec<String>,
}

impl Verdict {
    pub fn of(tree: &TreeReport) -> Self {
        let aim = tree.aim();
        let summary = tree.saved.summary.as_ref().filter(|_| aim.is_some());
        let (badge, meaning) = match summary {
            None => (Badge::NotProved, "It comes from a file, and a better strategy may exist."),
            Some(summary) if summary.status == Status::Optimal && tree.is_imported => {
                (Badge::Unchecked, "Its file says that no strategy does better at the aim.")
            }
            Some(summary) => (Badge::of(summary.status), glossary::status(summary).1),
        };
        Self { aim, badge, meaning, details: details(tree) }
    }
}

fn details(tree: &TreeReport) -> Vec<String> {
    let lies = if tree.saved.lies > 0 { " and every placing of the lies" } else { "" };
    let mut lines = vec![format!(
        "The strategy was played against every secret{lies}, and finishes each game."
    )];
    let Some(summary) = &tree.saved.summary else { return lines };
    let lead = if tree.saved.clues.is_empty() { "It" } else { "Not counting the clues, it" };
    lines.extend(tree.position().figures(summary).map(|own| format!("{lead} takes {own}.")));
    lines.push(claim(tree, summary));
    let is_open = summary.status == Status::Bounded && !tree.is_imported;
    let bounds = wording::bounds(summary).filter(|_| is_open);
    lines.extend(bounds.map(|bounds| format!("It is proved that {bounds}.")));
    lines.extend(conditions(summary));
    lines
}

fn claim(tree: &TreeReport, summary: &Summary) -> String {
    match summary.status {
        Status::Heuristic => "It is not proved to be the best: a better strategy may exist.".into(),
        status if tree.is_imported => format!(
            "Its file calls it {status} ({}). A replay cannot check that, and the search was not \
             repeated for this page.",
            wording::claim(summary)
        ),
        Status::Optimal => format!(
            "It is proved that no strategy does better at its aim: {}. By another aim, another \
             strategy may win.",
            tree.aim().unwrap_or_default()
        ),
        _ if summary.proof.is_none() => "It is not proved to be the best: the rule of thumb was \
            stopped early, and a quicker one picked the other guesses."
            .into(),
        _ => {
            "It is not proved to be the best: the search was stopped early, and a better strategy \
              may exist."
                .into()
        }
    }
}

/// The conditions under which the strategy was sought, and which a better one might break.
fn conditions(summary: &Summary) -> impl Iterator<Item = String> {
    let fixed = summary.fixed_guesses().len();
    let opening = (fixed > 0).then(|| {
        format!(
            "Its opening, of {}, was fixed in advance and is played whatever the replies are. \
             Another opening may do better.",
            counted(fixed as u64, "guess")
        )
    });
    let is_race = summary.proof.as_ref().is_some_and(|own| own.objective == Objective::Race);
    let gain = if is_race { "more points might be won" } else { "the average might be lower" };
    let limit = wording::binding_limit(summary).map(|limit| {
        format!(
            "No game was allowed more than {}. Without that limit, {gain}.",
            counted(limit, "guess")
        )
    });
    opening.into_iter().chain(limit)
}
