//! The game of a tree, for a reader who has not met it.

use numball_core::{Goal, Proof, phrase, say};

use super::TreeReport;
use crate::render::page::Labels;
use crate::wording::{self, counted};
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
    let unusual =
        Vec::from_iter(prose::twists(&saved.rules).chain([lies, end, clues].into_iter().flatten()));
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
    let boards = (saved.rules.boards() > 1).then(|| {
        phrase!(
            "Totals, averages and the chart have one game for each way to choose a secret for \
             every board."
        )
        .into()
    });
    let uncertain = saved.rules.is_uncertain().then(|| {
        phrase!(
            "A secret can have many games, since its replies are not fixed. Totals, averages, the \
             chart and a secret’s path are for its worst one."
        )
        .into()
    });
    let proof = saved.summary.as_ref().and_then(|summary| summary.proof.as_ref());
    let race = proof.and_then(race);
    [Some(glossary::game().into()), end, boards, uncertain, clues, lies, race]
        .into_iter()
        .flatten()
        .collect()
}

/// The words around the list of branches.
pub fn labels(tree: &TreeReport) -> Labels {
    let (rules, mut labels) = (&tree.saved.rules, Labels::default());
    labels.heads[0] = wording::secrets_head(rules);
    labels.is_wide = rules.has_costs() || rules.boards() > 1;
    if tree.saved.lies > 0 {
        labels.rows = phrase!("Since a reply may be a lie, a secret is in several rows.");
    } else if rules.is_uncertain() {
        labels.rows = phrase!("Since its replies are not fixed, a secret is in several rows.");
    } else if rules.boards() > 1 {
        labels.search = phrase!("Find a path: type a secret for each board");
        labels.rows = phrase!("A reply has a part for each board, and – for one that is done.");
    }
    if rules.has_costs() {
        [labels.heads[1], labels.heads[2]] = [phrase!("dearest"), phrase!("mean cost")];
        labels.figures = phrase!("Dearest and mean cost are what a whole game costs.");
    }
    labels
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
