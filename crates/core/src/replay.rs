//! Checks a tree by playing it against each secret with the plain scorer.

use crate::cause::Cause;
use crate::clue::Clue;
use crate::code::Code;
use crate::remedy::{Remedy, Setting};
use crate::reply::Reply;
use crate::rules::{Goal, Rules};
use crate::stats::Stats;
use crate::tree::Tree;

/// How many secrets are listed at a time.
const BATCH: usize = 1 << 15;

/// Why a tree, or what is claimed of it, is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", secret.as_ref().map(|secret| format!("secret {secret}: ")).unwrap_or_default())]
pub struct Fault {
    /// The first secret that the tree fails on, if the fault lies with one.
    pub secret: Option<String>,
    /// What goes wrong.
    pub cause: String,
    remedy: Option<Box<Remedy>>,
}

impl Fault {
    /// A fault that shows when `secret` is played, or whatever the secret is.
    pub fn new(secret: Option<String>, cause: impl Into<Cause>) -> Self {
        let Cause { text, remedy } = cause.into();
        Self { secret, cause: text, remedy }
    }

    /// Says which of an equilibrium's trees is at fault.
    pub fn in_tree(self, number: usize) -> Self {
        Self { cause: format!("in tree {number}, {}", self.cause), ..self }
    }

    /// Says which of a duel's trees is at fault.
    pub fn in_mix(self, player: &str, number: usize) -> Self {
        Self { cause: format!("in the {player}'s tree {number}, {}", self.cause), ..self }
    }

    /// The changes of settings that would avoid this fault, if any are known.
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy.as_deref().cloned()
    }
}

impl Tree {
    /// Plays the tree against every secret that fits `clues`, in order.
    ///
    /// # Errors
    /// At the first secret that the tree does not finish by the rules, or if no secret fits.
    pub fn replay(&self, rules: &Rules, clues: &[Clue]) -> Result<Stats, Fault> {
        self.replay_by(rules, clues, |secrets| self.lengths(rules, clues, secrets))
    }

    /// As [`replay`](Self::replay), where `play` gives the [`lengths`](Self::lengths) for one batch
    /// of secrets after another. It is for the solver: no part of the API, and it may change.
    #[doc(hidden)]
    pub fn replay_by<E: From<Fault>>(
        &self,
        rules: &Rules,
        clues: &[Clue],
        mut play: impl FnMut(&[Code]) -> Result<Vec<usize>, E>,
    ) -> Result<Stats, E> {
        let (mut stats, mut secrets) =
            (Stats::new(self.guess()), rules.candidates(clues).peekable());
        while secrets.peek().is_some() {
            let batch = Vec::from_iter(secrets.by_ref().take(BATCH));
            for (guesses, secret) in play(&batch)?.into_iter().zip(&batch) {
                stats.record(guesses, rules.weight(secret));
            }
        }
        if let Err(error) = rules.check_formula() {
            return Err(Fault::new(error.secret.clone(), error.to_string()).into());
        }
        if stats.secrets == 0 {
            return Err(Fault::new(None, "no secret fits the clues").into());
        }
        Ok(stats)
    }

    /// How many guesses the tree takes for each secret. It is for the solver: no part of the API.
    #[doc(hidden)]
    pub fn lengths(
        &self,
        rules: &Rules,
        clues: &[Clue],
        secrets: &[Code],
    ) -> Result<Vec<usize>, Fault> {
        let mut game = clues.to_vec();
        let length = |secret| {
            game.truncate(clues.len());
            match self.play_on(rules, &mut game, secret) {
                Ok(()) => Ok(game.len() - clues.len()),
                Err(cause) => Err(fault(rules, secret, &game[clues.len()..], cause)),
            }
        };
        secrets.iter().map(length).collect()
    }

    /// The game that the tree plays against one secret, after `clues`.
    ///
    /// # Errors
    /// When the tree does not finish that game by the rules.
    pub fn play(&self, rules: &Rules, clues: &[Clue], secret: &Code) -> Result<Vec<Clue>, Fault> {
        let mut game = clues.to_vec();
        let outcome = self.play_on(rules, &mut game, secret);
        let played = game.split_off(clues.len());
        outcome.map_err(|cause| fault(rules, secret, &played, cause)).map(|()| played)
    }

    fn play_on(&self, rules: &Rules, game: &mut Vec<Clue>, secret: &Code) -> Result<(), Cause> {
        let already_hit = game.iter().any(|clue| clue.reply == Reply::Hit);
        let mut node = self;
        loop {
            let guess = match node {
                Self::Guess { guess, .. } => *guess,
                Self::Known(known) if known != secret => {
                    let known = rules.spell(known);
                    return Err(format!("the tree takes the secret to be {known}").into());
                }
                Self::Known(_) if already_hit || rules.goal() == Goal::Identify => return Ok(()),
                Self::Known(_) => return Err("the tree stops without guessing the secret".into()),
            };
            if !rules.allows(&guess, game) {
                let (spelled, rule) = (rules.spell(&guess), rules.guess_rule());
                let text = format!("{spelled} is an illegal guess under the guess rule `{rule}`");
                let remedy = Remedy::one_of(Setting::Guesses, &["any"]).when("to allow it");
                return Err(Cause::new(text, rules.is_guess(&guess).then_some(remedy)));
            }
            let reply = rules.score_or_record(secret, &guess).map_err(|error| error.to_string())?;
            game.push(Clue { guess, reply });
            if reply == Reply::Hit {
                return Ok(());
            }
            node =
                node.after(reply).ok_or("the tree has no next move, so the secret is missing")?;
        }
    }
}

/// The fault of a game against `secret` that went wrong after the clues `played`.
fn fault(rules: &Rules, secret: &Code, played: &[Clue], cause: Cause) -> Fault {
    let place = format!("{},", after(rules, played));
    Fault::new(Some(rules.spell(secret)), Cause::prefixed(place, cause))
}

/// Names a node of a tree by the clues that lead to it.
pub fn after(rules: &Rules, path: &[Clue]) -> String {
    let step = |clue: &Clue| format!("{} ({})", rules.spell(&clue.guess), clue.reply);
    match path {
        [] => "at the start".into(),
        _ => format!("after {}", path.iter().map(step).collect::<Vec<_>>().join(", ")),
    }
}
