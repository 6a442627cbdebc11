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
            " Also shuffle, at random and once for each game, {groups}. Change every guess of the \
             tree by that same shuffle."
        )
    });
    format!(
        "If you guess: {draw}. A tree is a whole plan, which says what to guess after each \
         reply.{shuffle}"
    )
}
