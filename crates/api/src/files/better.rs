//! Tells whether a file holds a better answer to the same question than a stopped run has found.

use std::cmp::Reverse;
use std::io;
use std::path::Path;

use numball_core::duel::Duel;
use numball_core::equilibrium::Equilibrium;
use numball_core::{NEVER, Objective, Proof, Status, Summary};
use numball_formats::input::{Opened, Source};
use numball_formats::saved::{MixFile, Saved};

use crate::session::Session;

/// Reads an earlier output, although the work has been stopped.
pub struct Unhurried<'a>(pub &'a Session<'a>);

impl Source for Unhurried<'_> {
    fn open(&self, name: &Path) -> io::Result<Opened<'_>> {
        self.0.files().open(name)
    }
}

pub fn tell_kept(path: &Path, session: &Session) {
    session.warn(words!(
        "kept {} as it is: it holds a better answer to this question than this stopped run found",
        path.display()
    ));
}

/// Whether the file `old` holds a right tree that meets the conditions of `new`, and is better.
pub fn tree(old: &str, new: &Saved) -> bool {
    let is_better = || {
        let asked = new.summary.as_ref()?;
        let old = Saved::read(old, &new.rules, &new.clues, &()).ok()?;
        let is_same_game = (&old.clues, old.lies) == (&new.clues, new.lies)
            && old.rules.difference(&new.rules, NEVER).ok()?.is_none();
        let stats = is_same_game.then(|| old.verify(NEVER).ok())??;
        // The old tree's figures, under the new question and with nothing proved.
        let mut restated = Summary {
            max_guesses: asked.max_guesses,
            fixed_first: asked.fixed_first.clone(),
            opening: asked.opening.clone(),
            ..Summary::new(&new.rules, &stats, &asked.strategy, Status::Bounded)
        };
        restated.proof = asked.proof.clone().map(|own| {
            let value = own.objective.value(&stats, asked.max_guesses, &own.rival, own.ties);
            Proof { value, bound: None, worst_bound: None, ..own }
        });
        let own = old.summary.clone().filter(|own| question(own) == question(asked));
        Saved { summary: Some(restated.clone()), ..old }.verify(NEVER).ok()?;
        Some(summary(&own.unwrap_or(restated), asked))
    };
    is_better().unwrap_or(false)
}

fn question(summary: &Summary) -> impl PartialEq {
    let aim = summary.proof.as_ref().map(|own| (own.objective, &own.rival, own.ties));
    (&summary.strategy, aim, summary.max_guesses, summary.fixed_guesses())
}

/// Whether `old` says more than `new`, which answers the same question.
pub fn summary(old: &Summary, new: &Summary) -> bool {
    merit(old) > merit(new)
}

/// A finished answer comes first, then the better tree, and then the tighter bounds.
fn merit(summary: &Summary) -> impl Ord {
    let is_finished = !matches!(summary.status, Status::Bounded | Status::Unknown);
    let proof = summary.proof.as_ref();
    let (sign, depth_counts) = match proof.map(|own| own.objective) {
        Some(Objective::Within | Objective::Race) => (1, false),
        Some(Objective::Worst | Objective::Depth | Objective::Last) => {
            (-1, summary.worst_cost.is_none())
        }
        Some(Objective::Average) | None => (-1, false),
    };
    let depth = summary.worst.filter(|_| depth_counts).map(Reverse);
    let value = proof
        .map_or(summary.total_cost.or(summary.total), |own| own.value)
        .map(|own| sign * i128::from(own));
    let bound = proof.and_then(|own| own.bound).map(|own| -sign * i128::from(own));
    (is_finished, depth, value, proof.and_then(|own| own.worst_bound), bound)
}

/// Whether a file holds an equilibrium or a duel whose bounds have not met.
pub fn are_unfinished_mixes(text: &str) -> bool {
    matches!(Equilibrium::read(text, &()), Ok(Some((own, _))) if own.lower != own.upper)
        || matches!(Duel::read(text, &()), Ok(Some((own, _))) if own.lower != own.upper)
}

/// Whether the file `old` is right, and holds closer bounds on the same equilibrium or duel.
pub fn mixes(old: &str, new: &str) -> bool {
    fn both<T: MixFile>(old: &str, new: &str) -> Option<(T, T)> {
        Some((T::read(old, &()).ok()??.0, T::read(new, &()).ok()??.0))
    }
    if let Some((old, new)) = both::<Equilibrium>(old, new) {
        let is_closer = &old.upper - &old.lower < &new.upper - &new.lower;
        return is_closer && old.rules == new.rules && old.verify(NEVER).is_ok();
    }
    both::<Duel>(old, new).is_some_and(|(old, new)| {
        let is_closer = &old.upper - &old.lower < &new.upper - &new.lower;
        is_closer && (&old.rules, old.ties) == (&new.rules, new.ties) && old.verify(NEVER).is_ok()
    })
}
