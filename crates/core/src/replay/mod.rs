//! Checks a tree by playing it against each secret with the plain scorer.

mod general;

use crate::cause::Cause;
use crate::clue::Clue;
use crate::code::Code;
use crate::remedy::{Remedy, Setting};
use crate::reply::Reply;
use crate::rules::{Goal, Rules};
use crate::stats::Stats;
use crate::tree::Tree;
use crate::work::{NEVER, Pace, Stop, WorkError};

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
    /// With `lies`, it plays every way to make up to so many replies false, those of the clues
    /// included. A hit may then be false, so it has a branch like any other reply, and each game ends
    /// at a [`Tree::Known`]. [`Stats::worst`] is that of all those games. The other figures are for
    /// the games in which every reply to the tree's guesses is true.
    ///
    /// With several boards, the figures are over all ways to choose the secrets. With uncertain
    /// replies it plays every choice of the setter, and each secret counts with its longest game.
    ///
    /// # Errors
    /// A [`Fault`] at the first game that the tree does not finish by the rules, if no secret fits,
    /// or, beyond a plain game, at a branch that no game reaches. Also when it is stopped, or the formula fails.
    pub fn replay(
        &self,
        rules: &Rules,
        clues: &[Clue],
        lies: usize,
        stop: Stop,
    ) -> Result<Stats, WorkError> {
        if lies > 0 || rules.beyond_plain().is_some() {
            return general::replay(self, rules, clues, lies, stop);
        }
        self.replay_by(rules, clues, stop, |some| self.lengths(rules, clues, some, stop))
    }

    /// A [`replay`](Self::replay) that runs to its end.
    ///
    /// # Errors
    /// Those of [`replay`](Self::replay).
    pub fn replay_with_lies(
        &self,
        rules: &Rules,
        clues: &[Clue],
        lies: usize,
    ) -> Result<Stats, WorkError> {
        self.replay(rules, clues, lies, NEVER)
    }

    /// A [`replay`](Self::replay) of a plain game, in which `play` gives the [`lengths`](Self::lengths)
    /// for one batch of secrets after another. So the caller can share them among threads.
    ///
    /// # Errors
    /// Those of `play` and of [`replay`](Self::replay).
    pub fn replay_by<E: From<WorkError>>(
        &self,
        rules: &Rules,
        clues: &[Clue],
        stop: Stop,
        mut play: impl FnMut(&[Code]) -> Result<Vec<usize>, E>,
    ) -> Result<Stats, E> {
        let mut stats = Stats::new(self.guess());
        let mut secrets = rules.each_candidate(clues, 0, stop).peekable();
        while secrets.peek().is_some() {
            let batch: Vec<Code> = secrets.by_ref().take(BATCH).collect::<Result<_, _>>()?;
            for (guesses, secret) in play(&batch)?.into_iter().zip(&batch) {
                stats.record(guesses, rules.weight(secret));
            }
        }
        if stats.secrets == 0 {
            return Err(WorkError::from(Fault::new(None, "no secret fits the clues")).into());
        }
        Ok(stats)
    }

    /// How many guesses the tree takes for each secret.
    ///
    /// # Errors
    /// Those of [`play`](Self::play), and when it is stopped.
    pub fn lengths(
        &self,
        rules: &Rules,
        clues: &[Clue],
        secrets: &[Code],
        stop: Stop,
    ) -> Result<Vec<usize>, WorkError> {
        let (mut game, pace) = (clues.to_vec(), Pace::of(rules, stop));
        let length = |secret| {
            game.truncate(clues.len());
            self.play_on(rules, &mut game, secret, &pace).map(|()| game.len() - clues.len())
        };
        secrets.iter().map(length).collect()
    }

    /// The game that the tree plays against one secret, after `clues`.
    ///
    /// # Errors
    /// When the tree does not finish that game by the rules, or the formula fails.
    pub fn play(
        &self,
        rules: &Rules,
        clues: &[Clue],
        secret: &Code,
    ) -> Result<Vec<Clue>, WorkError> {
        let mut game = clues.to_vec();
        self.play_on(rules, &mut game, secret, &Pace::quick(NEVER))?;
        Ok(game.split_off(clues.len()))
    }

    /// Adds the tree's turns to `game`.
    fn play_on(
        &self,
        rules: &Rules,
        game: &mut Vec<Clue>,
        secret: &Code,
        pace: &Pace,
    ) -> Result<(), WorkError> {
        let already_hit = game.iter().any(|clue| clue.reply == Reply::Hit);
        let (mut node, start) = (self, game.len());
        let cause: Cause = loop {
            pace.step()?;
            let guess = match node {
                Self::Guess { guess, .. } => *guess,
                Self::Known(known) if known != secret => {
                    break format!("the tree takes the secret to be {}", rules.spell(known)).into();
                }
                Self::Known(_) if already_hit || rules.goal() == Goal::Identify => return Ok(()),
                Self::Known(_) => break "the tree stops without guessing the secret".into(),
            };
            if !rules.allows(&guess, game)? {
                break illegal_guess(rules, &guess);
            }
            let reply = rules.score(secret, &guess)?;
            game.push(Clue { guess, reply });
            if reply == Reply::Hit {
                return Ok(());
            }
            match node.after(reply) {
                Some(next) => node = next,
                None => break "the tree has no next move, so the secret is missing".into(),
            }
        };
        let place = format!("{},", rules.spell_path(&game[start..]));
        Err(Fault::new(Some(rules.spell(secret)), Cause::prefixed(place, cause)).into())
    }
}

fn illegal_guess(rules: &Rules, guess: &Code) -> Cause {
    let (spelled, rule) = (rules.spell(guess), rules.guess_rule());
    let text = format!("{spelled} is an illegal guess under the guess rule `{rule}`");
    let remedy = Remedy::one_of(Setting::Guesses, &["any"]).when("to allow it");
    Cause::new(text, rules.is_guess(guess).then_some(remedy))
}
