//! A set of fixed guesses, with its score by the plain scorer.

use std::collections::BTreeMap;

use numball_core::{Code, Status};

use crate::engine::{Control, Id, NumberedGame, Stopped};
use crate::instance::Instance;

/// A set of so many guesses is about as much work as a tree.
const USUAL_SIZE: usize = 64;

/// So many classes are split by one thread at a time.
const SHARE: usize = 16;

/// Fails when work that has come to the guess of this number must give up.
pub(super) fn check_grace(
    game: &NumberedGame,
    guess: usize,
    control: &Control,
) -> Result<(), Stopped> {
    control.check_grace(game.secrets().len().saturating_mul(guess / USUAL_SIZE + 1))
}

/// Guesses that are all chosen in advance, and the classes that they make. A class holds the
/// candidates that give the same reply to each of the guesses.
#[derive(Clone, Debug, PartialEq)]
pub struct StaticSet {
    /// The guesses. Their order does not matter.
    pub guesses: Vec<Code>,
    /// How many candidates there are.
    pub secrets: usize,
    /// How many classes there are.
    pub classes: usize,
    /// The candidates of a largest class.
    pub largest_class: Vec<Code>,
    /// What the replies tell on average, in bits. Only this figure heeds the weights.
    pub entropy: f64,
    /// What a search has proved of all sets. `None` for guesses that were only scored.
    pub bound: Option<StaticBound>,
}

/// What no set of fixed guesses can beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StaticBound {
    /// It takes at least so many guesses to tell all candidates apart.
    Guesses(usize),
    /// No set of this one's size makes more classes than this.
    Classes(usize),
}

impl StaticSet {
    /// `Optimal` if the set meets its bound, `Bounded` if not, and `Heuristic` if it has none.
    pub fn status(&self) -> Status {
        match self.bound {
            None => Status::Heuristic,
            Some(StaticBound::Guesses(least)) if least == self.guesses.len() => Status::Optimal,
            Some(StaticBound::Classes(most)) if most == self.classes => Status::Optimal,
            Some(_) => Status::Bounded,
        }
    }

    pub(super) fn score(
        instance: &Instance,
        guesses: &[Id],
        control: &Control,
    ) -> Result<Self, Stopped> {
        let (secrets, weights) = (instance.game.secrets(), &instance.game.weights);
        let (mut classes, mut shared) = (Vec::new(), vec![secrets.to_vec()]);
        for (number, &guess) in guesses.iter().enumerate() {
            if shared.is_empty() {
                break;
            }
            let parts = control.map(shared.chunks(SHARE), |classes| {
                check_grace(&instance.game, number, control)?;
                Ok(Vec::from_iter(
                    classes.iter().flat_map(|own| split(instance, own, guess, control)),
                ))
            })?;
            shared.clear();
            for part in parts.into_iter().flatten() {
                if part.len() == 1 { classes.push(part) } else { shared.push(part) }
            }
        }
        classes.append(&mut shared);

        let all = weights.sum(secrets) as f64;
        let masses = classes.iter().map(|class| weights.sum(class) as f64).filter(|&own| own > 0.0);
        let codes = |ids: &[Id]| ids.iter().map(|&id| *instance.code(id)).collect();
        Ok(Self {
            guesses: codes(guesses),
            secrets: secrets.len(),
            classes: classes.len(),
            largest_class: codes(classes.iter().max_by_key(|own| own.len()).map_or(&[], |own| own)),
            entropy: masses.fold(0.0, |sum, mass| sum + mass / all * (all / mass).log2()),
            bound: None,
        })
    }
}

fn split(instance: &Instance, class: &[Id], guess: Id, control: &Control) -> Vec<Vec<Id>> {
    let mut parts = BTreeMap::<_, Vec<Id>>::new();
    for &secret in class {
        control.pace(1);
        parts.entry(instance.reply(secret, guess)).or_default().push(secret);
    }
    parts.into_values().collect()
}
