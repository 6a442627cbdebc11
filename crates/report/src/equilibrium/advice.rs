//! What each player should do, in sentences that can be followed.

use numball_core::equilibrium::Equilibrium;

use super::kinds;
use crate::mix::percent;

pub fn setter(found: &Equilibrium) -> String {
    const LEAD: &str = "If you pick the secret:";
    match &found.setter[..] {
        [only] if only.secrets == 1 => format!("{LEAD} there is only one to pick."),
        [only] => format!(
            "{LEAD} take any of the {} secrets at random, each as likely as the others.",
            only.secrets
        ),
        all => {
            let sets = all.iter().filter(|kind| kind.secrets > 1).rev();
            let Some(kind) = sets.max_by_key(|kind| &kind.probability) else {
                return format!("{LEAD} draw it by lot, with the chances below.");
            };
            format!(
                "{LEAD} first draw a kind of secret by lot, with the chances below. Then pick at \
                 random within that kind, each secret as likely as the others. So in {} of games, \
                 pick at random among the {} secrets of the kind “{}”.",
                percent(&kind.probability),
                kind.secrets,
                kinds::name(found, kind)
            )
        }
    }
}

pub fn guesser(found: &Equilibrium) -> String {
    let draw = match found.guesser.len() {
        1 => "always follow the same tree".into(),
        trees => {
            format!("before each game, draw one of {trees} trees by lot, with the chances below")
        }
    };
    let shuffle = kinds::shuffled(found).map_or(String::new(), |groups| {
        format!(
            " Then shuffle at random {groups}, and change every guess of that game by the same \
             shuffle.{}",
            example(found).unwrap_or_default()
        )
    });
    format!(
        "If you guess: {draw}.{shuffle} A tree is a whole plan, which says what to guess after \
         each reply."
    )
}

/// What one step of a shuffle does to the guesses.
fn example(found: &Equilibrium) -> Option<String> {
    if let Some([from, to, ..]) = found.symmetries.symbols.first().map(Vec::as_slice) {
        let [from, to] = [from, to].map(|&own| found.rules.alphabet().symbols()[usize::from(own)]);
        return Some(format!(
            " If it turns {from} into {to}, play {to} wherever the tree has {from}."
        ));
    }
    let [from, to, ..] = found.symmetries.places.first()?[..] else { return None };
    let [from, to] = [from + 1, to + 1];
    Some(format!(
        " If it moves place {from} to {to}, play in place {to} what the tree has in {from}."
    ))
}
