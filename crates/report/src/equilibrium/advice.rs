//! What each player should do, in sentences that can be followed.

use num_traits::Zero;
use numball_core::equilibrium::Equilibrium;
use numball_core::{Feedback, Goal, Scope, phrase, say};

use super::kinds;
use crate::mix::percent;
use crate::wording::joined;

pub fn setter(found: &Equilibrium) -> String {
    let lead = phrase!("If you pick the secret:");
    match &found.setter[..] {
        [only] if only.secrets == 1 => say!("{lead} there is only one to pick.", lead),
        [only] => say!(
            "{lead} take any of the {secrets} secrets at random, each as likely as the others.",
            lead,
            secrets = only.secrets
        ),
        all => {
            let sets = all.iter().filter(|kind| kind.secrets > 1 && !kind.probability.is_zero());
            let Some(kind) = sets.rev().max_by_key(|kind| &kind.probability) else {
                return say!("{lead} draw it by lot, with the chances below.", lead);
            };
            say!(
                "{lead} first draw a kind of secret by lot, with the chances below. Then pick at \
                 random within that kind, each secret as likely as the others. So in {percent} \
                 of games, pick at random among the {secrets} secrets of the kind “{kind}”.",
                lead,
                percent = percent(&kind.probability),
                secrets = kind.secrets,
                kind = kinds::name(found, kind)
            )
        }
    }
}

pub fn guesser(found: &Equilibrium) -> String {
    let draw = match found.guesser.len() {
        1 => phrase!("always follow the same tree").into(),
        trees => {
            say!(
                "before each game, draw one of {trees} trees by lot, with the chances below",
                trees
            )
        }
    };
    let shuffle = shuffle(found);
    say!(
        "If you guess: {draw}.{shuffle} A tree is a whole plan, which says what to guess after \
         each reply.",
        draw,
        shuffle
    )
}

/// What to do with the tree that was drawn. It follows another sentence.
pub fn shuffle(found: &Equilibrium) -> String {
    kinds::shuffled(found).map_or(String::new(), |groups| {
        let known = (found.rules.goal() == Goal::Identify).then(|| {
            phrase!("Change the secret that the tree names at the end in the same way.").into()
        });
        let steps = joined([example(found), reading(found), known], " ");
        say!(
            " Then shuffle at random {groups}, and change every guess of that game by the same \
             shuffle. {steps}",
            groups,
            steps
        )
    })
}

/// How to find the tree's branch for a reply, if a shuffle can change how the reply reads.
fn reading(found: &Equilibrium) -> Option<String> {
    let formula = phrase!(
        "The shuffle may change how a reply reads. So take any secret that gives \
        the reply that you got, undo the shuffle on it, and follow the tree by that secret’s reply \
        to the tree’s own guess."
    );
    let tiles = phrase!(
        "Before you look a reply up in the tree, undo the shuffle of the places on \
        its tiles."
    );
    let repeats = phrase!(
        "Then, if the tree’s guess repeats a symbol, move that symbol’s yellows \
        to its leftmost copies that are not green."
    );
    let spec = found.rules.spec();
    if spec.reply.is_some() {
        return Some(formula.into());
    }
    let moves_places = found.symmetries.places.iter().any(|group| group.len() > 1);
    (found.rules.feedback() == Feedback::Positional && moves_places).then(|| match spec.repeats {
        Some(Scope::None) => tiles.into(),
        _ => format!("{tiles} {repeats}"),
    })
}

/// What one step of a shuffle does to the guesses.
fn example(found: &Equilibrium) -> Option<String> {
    if let Some([from, to, ..]) = found.symmetries.symbols.first().map(Vec::as_slice) {
        let [from, to] = [from, to].map(|&own| found.rules.alphabet().symbols()[usize::from(own)]);
        return Some(say!(
            "If it turns {from} into {to}, play {to} wherever the tree has {from}.",
            from,
            to
        ));
    }
    let [from, to, ..] = found.symmetries.places.first()?[..] else { return None };
    let [from, to] = [from + 1, to + 1];
    Some(say!(
        "If it moves place {from} to {to}, play in place {to} what the tree has in {from}.",
        from,
        to
    ))
}
