//! The game of a tree, for a reader who has not met it.

use numball_core::{Goal, Proof, phrase, say};

use super::TreeReport;
use crate::wording::counted;
use crate::{glossary, prose};

/// A paragraph on the codes and the replies, and one on whatever is unusual about the play.
pub fn rules(tree: &TreeReport) -> Vec<String> {
    let saved = tree.saved;
    let lies = (saved.lies > 0).then(|| {
        say!(
            "Whoever holds the secret may tell up to {lies}. A lie is any other reply that the \
             guess can get, even that it is right.",
            lies = counted(saved.lies as u64, "lie")
        )
    });
    let clues = (!saved.clues.is_empty()).then(|| {
        let played = counted(saved.clues.len() as u64, "guess");
        say!(
            "The strategy takes over after {played}: {clues}.",
            played,
            clues = tree.subject().clues_as_played()
        )
    });
    let usual = match prose::description(&saved.rules) {
        Some(description) => [description].into_iter().chain(prose::demand(&saved.rules)).collect(),
        None => exact_rules(tree),
    };
    let end = (saved.rules.goal() != Goal::Hit).then(|| prose::ending(&saved.rules));
    let unusual = Vec::from_iter([lies, end, clues].into_iter().flatten());
    [usual, unusual].iter().filter(|own| !own.is_empty()).map(|own| own.join(" ")).collect()
}

/// The codes and the replies, as the rules state them.
pub fn exact_rules(tree: &TreeReport) -> Vec<String> {
    vec![prose::codes(&tree.saved.rules), prose::replies(&tree.saved.rules, tree.notation)]
}

/// What the figures count.
pub fn counting(tree: &TreeReport) -> Vec<String> {
    let saved = tree.saved;
    let end = Some(prose::ending(&saved.rules));
    let clues = (!saved.clues.is_empty()).then(|| {
        phrase!(
            "The aim, the figures at the top and the chart count only the guesses after the \
             strategy takes over. Playing along, the search and the list of branches count the \
             whole game."
        )
        .into()
    });
    let lies = (saved.lies > 0).then(|| {
        phrase!(
            "The worst case counts every placing of the lies. Totals, averages, the chart and a \
         secret’s path are for games in which no further lie is told."
        )
        .into()
    });
    let proof = saved.summary.as_ref().and_then(|summary| summary.proof.as_ref());
    let race = proof.and_then(race);
    [Some(glossary::game().into()), end, clues, lies, race].into_iter().flatten().collect()
}

fn race(proof: &Proof) -> Option<String> {
    Some(say!(
        "In a race, a rival guesses a secret too. Each of this strategy’s games is set against \
         each of the rival’s: it wins 2 points if it is shorter, and {points} if it is as long. \
         {rival}",
        points = proof.ties.points(),
        rival = prose::rival(proof)?
    ))
}
