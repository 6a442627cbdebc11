//! How far a tree is proved to be the best.

use numball_core::{Objective, Status, Summary, phrase, say};

use super::TreeReport;
use crate::document::Badge;
use crate::glossary;
use crate::wording::{self, counted};

/// The summary of a tree whose aim is known.
fn aimed<'a>(tree: &TreeReport<'a>) -> Option<&'a Summary> {
    tree.saved.summary.as_ref().filter(|own| own.strategy != TreeReport::UNNAMED_STRATEGY)
}

/// What the tree was built for, as a sentence.
pub fn aim(tree: &TreeReport) -> Option<String> {
    let has_costs = tree.saved.rules.has_costs();
    aimed(tree).map(|summary| say!("Aim: {aim}.", aim = wording::aim(summary, has_costs)))
}

/// The badge, and what it means.
pub fn badge(tree: &TreeReport) -> (Badge, &'static str) {
    let Some(summary) = aimed(tree) else {
        return (
            Badge::NotProved,
            phrase!("It comes from a file, and a better strategy may exist."),
        );
    };
    match Badge::of(summary.status, tree.is_from_file) {
        Badge::Unchecked => {
            (Badge::Unchecked, phrase!("Its file says that no strategy does better at the aim."))
        }
        badge => (badge, glossary::status(summary).1),
    }
}

/// What was checked, what was found, and what is still open.
pub fn details(tree: &TreeReport) -> Vec<String> {
    let (rules, has_costs) = (&tree.saved.rules, tree.saved.rules.has_costs());
    let all = match tree.saved.lies {
        0 => wording::every_game(rules),
        _ => phrase!("every secret and every placing of the lies"),
    };
    let mut lines =
        vec![say!("The strategy was played against {all}, and finishes each game.", all)];
    let Some(summary) = &tree.saved.summary else { return lines };
    lines.extend(tree.subject().figures(summary).map(
        |figures| match tree.saved.clues.is_empty() {
            true => say!("It takes {figures}.", figures),
            false => say!("Not counting the clues, it takes {figures}.", figures),
        },
    ));
    let (status, claim) = (summary.status, wording::claim(summary, has_costs));
    lines.push(match wording::claim_of_file(summary, has_costs).filter(|_| tree.is_from_file) {
        Some(unchecked) => unchecked,
        None if status == Status::Optimal => {
            say!("It is optimal: {claim}. By another aim, another tree may win.", claim)
        }
        None => say!("It is not proved to be the best: {claim}.", claim),
    });
    lines.extend(conditions(summary, has_costs));
    lines
}

/// The conditions under which the strategy was sought, and which a better one might break.
fn conditions(summary: &Summary, has_costs: bool) -> impl Iterator<Item = String> {
    let fixed = summary.fixed_guesses().len();
    let opening = (fixed > 0).then(|| {
        say!(
            "Its opening, of {guesses}, was fixed in advance and is played whatever the replies \
             are. Another opening may do better.",
            guesses = counted(fixed as u64, "guess")
        )
    });
    let is_race = summary.proof.as_ref().is_some_and(|own| own.objective == Objective::Race);
    let gain = if is_race {
        phrase!("more points might be won")
    } else if has_costs {
        phrase!("the cost might be lower")
    } else {
        phrase!("the average might be lower")
    };
    let limit = wording::binding_limit(summary, has_costs).map(|limit| {
        let limit = counted(limit, "guess");
        say!("No game was allowed more than {limit}. Without that limit, {gain}.", limit, gain)
    });
    opening.into_iter().chain(limit)
}
