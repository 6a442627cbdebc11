//! Guesses for a game in which some replies may be wrong.
//!
//! A secret stays possible until more replies contradict it than may be wrong. Any guess that
//! splits those secrets makes progress, even one that was played before: whatever the reply, it
//! contradicts some of them once more. So the guess is picked by an ordinary heuristic, in which a
//! secret with lies still to spend weighs more, since it takes more replies to rule out.

use numball_core::{Clue, Code, Guesses, Reply, Rules};

use crate::error::Error;
use crate::game::{Game, Id, Position};
use crate::heuristic::Rule;
use crate::kernel::Mask;
use crate::monitor::Monitor;
use crate::question::{Question, Resources};
use crate::ranking::{Ranked, Ranking};
use crate::solver::Solver;
use crate::split::Split;
use crate::symmetry::Group;

/// What a secret's weight is multiplied by, for 0, 1, ... more wrong replies than the likeliest
/// secret needs. Beyond these it is 1.
const TRUST: [u64; 4] = [4096, 512, 64, 8];

/// Keeps the square of any sum of weights within a cost.
const MAX_WEIGHT: u64 = 1 << 32;

impl Solver {
    /// As [`rank`](Self::rank) with a heuristic, for the secrets that fit all the clues but at most
    /// `lies`. A split's parts are the secrets for which each reply would be true. A hit may be a
    /// lie too, so the game is over, and the ranking empty, only once a single secret is left.
    ///
    /// # Errors
    /// Those of [`new`](Self::new), and when the question is not for a heuristic.
    pub fn rank_with_lies(
        rules: &Rules,
        clues: &[Clue],
        lies: usize,
        question: &Question,
        top: usize,
        resources: &Resources,
        monitor: &dyn Monitor,
    ) -> Result<Ranking, Error> {
        let rule = Rule::of(question.strategy).ok_or_else(|| {
            Error::Question("the exact search does not allow for lies; name a heuristic".into())
        })?;
        let mut solver = Self::new(rules, &[], resources)?;
        let game = &mut solver.game;
        let secrets = Vec::from_iter(rules.candidates_with_lies(clues, lies));
        let was_hit = |guess| clues.contains(&Clue { guess, reply: Reply::Hit });
        match secrets[..] {
            [] => return Err(Error::NoCandidates),
            [secret] if was_hit(secret) || !game.must_hit() => return Ok(Ranking::default()),
            _ => {}
        }
        game.secrets = secrets.iter().filter_map(|secret| game.id(secret)).collect();
        game.group = Group::of(rules, clues);
        let trusted = trusted_weights(game, clues);
        let own_weights = game.weights.replace(trusted);
        let allowed = allowed_guesses(game, clues, lies);

        let guesses = solver.with_task(question, monitor, |task, watch| {
            let game = &solver.game;
            let at = Position { allowed: allowed.as_ref(), ..game.root() };
            match task.first {
                Some(first) if game.guesses(at).iter().any(|own| own == first) => {
                    Ok(Some(vec![first]))
                }
                Some(_) => Err(Error::IllegalGuess(format!(
                    "under --guesses {}, that guess goes against more clues than may be wrong",
                    rules.guess_rule()
                ))),
                None => Ok(rule.rank(game, at, top, &watch.control).ok()),
            }
        })?;
        solver.game.weights = own_weights;
        let ranked = |guess| Ranked { split: Split::new(&solver.game, guess), summary: None };
        let was_stopped = guesses.is_none();
        Ok(Ranking { guesses: guesses.into_iter().flatten().map(ranked).collect(), was_stopped })
    }
}

/// For each code, its weight in the heuristic.
fn trusted_weights(game: &Game, clues: &[Clue]) -> Vec<u64> {
    let wrong = |&secret: &Id| {
        let secret = game.deck.code(secret);
        clues.iter().filter(|clue| game.rules.score(secret, &clue.guess) != clue.reply).count()
    };
    let wrong = Vec::from_iter(game.secrets.iter().map(wrong));
    let fewest = wrong.iter().copied().min().unwrap_or(0);
    let mut weights = vec![0; game.deck.codes().len()];
    for (&secret, wrong) in game.secrets.iter().zip(wrong) {
        let trust = TRUST.get(wrong - fewest).copied().unwrap_or(1);
        weights[secret as usize] = game.weight(secret).saturating_mul(trust).min(MAX_WEIGHT);
    }
    weights
}

/// In hard mode, the guesses that heed all the clues but `lies`. To heed a wrong one could bar the
/// secret itself.
fn allowed_guesses(game: &Game, clues: &[Clue], lies: usize) -> Option<Mask> {
    let codes = game.deck.codes();
    let is_allowed = |code: &Code| {
        clues.chunks(1).filter(|clue| !game.rules.allows(code, clue)).nth(lies).is_none()
    };
    let allowed = (0..).zip(codes).filter(|(_, code)| is_allowed(code)).map(|(id, _)| id);
    (game.rules.guess_rule() == Guesses::Hard).then(|| Mask::of(codes.len(), allowed))
}
