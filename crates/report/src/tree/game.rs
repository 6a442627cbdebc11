//! The game of a tree, for a reader who has not met it.

use numball_core::{Goal, Proof};

use super::TreeReport;
use crate::wording::counted;
use crate::{glossary, prose};

/// A paragraph on the codes and the replies, and one on whatever is unusual about the play.
pub fn rules(tree: &TreeReport) -> Vec<String> {
    let saved = tree.saved;
    let lies = (saved.lies > 0).then(|| {
        format!(
            "Whoever holds the secret may tell up to {}. A lie is any other reply that the guess \
             can get, even that it is right.",
            counted(saved.lies as u64, "lie")
        )
    });
    let clues = (!saved.clues.is_empty()).then(|| {
        let played = counted(saved.clues.len() as u64, "guess");
        format!("The strategy takes over after {played}: {}.", tree.subject().clues_as_played())
    });
    let usual = vec![prose::codes(&saved.rules), prose::replies(&saved.rules, tree.notation)];
    let end = (saved.rules.goal() != Goal::Hit).then(|| prose::ending(&saved.rules));
    let unusual = Vec::from_iter([lies, end, clues].into_iter().flatten());
    [usual, unusual].iter().filter(|own| !own.is_empty()).map(|own| own.join(" ")).collect()
}

/// What the figures count.
pub fn counting(tree: &TreeReport) -> Vec<String> {
    let saved = tree.saved;
    let end = Some(prose::ending(&saved.rules));
    let clues = (!saved.clues.is_empty()).then(|| {
        "The aim, the figures at the top and the chart count only the guesses after the strategy \
         takes over. Playing along, the search and the list of branches count the whole game."
            .into()
    });
    let lies = (saved.lies > 0).then(|| {
        "The worst case counts every placing of the lies. Totals, averages, the chart and a \
         secret’s path are for games in which no further lie is told."
            .into()
    });
    let proof = saved.summary.as_ref().and_then(|summary| summary.proof.as_ref());
    let race = proof.and_then(race);
    [Some(glossary::GAME.into()), end, clues, lies, race].into_iter().flatten().collect()
}

fn race(proof: &Proof) -> Option<String> {
    Some(format!(
        "In a race, a rival guesses a secret too. Each of this strategy’s games is set against each \
         of the rival’s: it wins 2 points if it is shorter, and {} if it is as long. {}",
        proof.ties.points(),
        prose::rival(proof)?
    ))
}
