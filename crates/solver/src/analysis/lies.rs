//! Guesses for a game in which some replies may be wrong.
//!
//! A secret stays possible until more replies contradict it than may be wrong. Any guess that
//! splits those secrets makes progress, even one that was played before: whatever the reply, it
//! contradicts some of them once more. So the guess is picked by an ordinary heuristic, in which a
//! secret with lies still to spend weighs more, since it takes more replies to rule out.

use numball_core::{Clue, Code, Goal, Guesses, NEVER, Reply, Rules};

use super::ranking::{Ranked, Ranking};
use crate::engine::partition::Mask;
use crate::engine::{Game, Id, Weights};
use crate::error::{Error, QuestionError};
use crate::heuristic::Greedy;
use crate::host::Deadline;
use crate::instance::Instance;
use crate::monitor::Monitor;
use crate::question::{Question, Resources};
use crate::solver::Solver;
use crate::split::Split;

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
        let rule = Greedy::of(question.strategy).ok_or(QuestionError::LiesNeedHeuristic)?;
        let deadline = Deadline::after(question.time_limit);
        let solver = Self::prepare_within(rules, &[], resources, question.time_limit, monitor);
        let solver = Error::unless_stopped(solver)?;
        let secrets = rules.candidates(clues, lies, NEVER)?;
        let empty = Ranking { candidates: secrets.len(), ..Ranking::default() };
        let was_hit = |guess| clues.contains(&Clue { guess, reply: Reply::Hit });
        match secrets[..] {
            [] => return Err(Error::NoCandidates),
            [secret] if was_hit(secret) || rules.goal() == Goal::Identify => {
                return Ok(Ranking { secret: Some(secret), ..empty });
            }
            _ => {}
        }
        let Some(mut solver) = solver else { return Ok(Ranking { was_stopped: true, ..empty }) };
        let instance = &mut solver.instance;
        instance.game.start.set = secrets.iter().filter_map(|secret| instance.id(secret)).collect();
        let trusted = trusted_weights(&instance.game, &wrong_replies(instance, clues));
        let own_weights = std::mem::replace(&mut instance.game.weights, trusted);
        let mut start = instance.game.start.clone();
        start.allowed = allowed_guesses(instance, clues, lies);

        let question = &Question { time_limit: deadline.time_left(), ..question.clone() };
        let (guesses, was_stopped) = solver.with_root(question, monitor, |root| {
            let (game, at) = (root.context.game, start.position());
            match root.opening.first().copied() {
                Some(first) if game.guesses(at).iter().any(|own| own == first) => {
                    Ok((vec![first], false))
                }
                Some(_) => Err(Error::forbidden_guess(
                    "that guess goes against more clues than may be wrong, so it",
                    rules.guess_rule(),
                )),
                None => Ok(rule.rank(game, at, top, root.context.control)),
            }
        })?;
        solver.instance.game.weights = own_weights;
        let ranked = |guess| Ranked { split: Split::new(&solver.instance, guess), summary: None };
        let guesses = guesses.into_iter().map(ranked).collect();
        Ok(Ranking { guesses, was_stopped, ..empty })
    }
}

/// The factor for a secret that needs so many more wrong replies than the likeliest one.
pub(super) fn trust(more_wrong: usize) -> u64 {
    TRUST.get(more_wrong).copied().unwrap_or(1)
}

/// For each candidate, how many clues contradict it.
fn wrong_replies(instance: &Instance, clues: &[Clue]) -> Vec<usize> {
    let wrong = |&secret: &Id| {
        let secret = instance.code(secret);
        clues
            .iter()
            .filter(|clue| instance.rules.score(secret, &clue.guess) != Ok(clue.reply))
            .count()
    };
    instance.game.secrets().iter().map(wrong).collect()
}

/// The weights for the heuristic, when so many replies are `wrong` for each candidate.
pub(crate) fn trusted_weights(game: &Game, wrong: &[usize]) -> Weights {
    let fewest = wrong.iter().copied().min().unwrap_or(0);
    let mut weights = vec![0; game.secrets().last().map_or(0, |&last| last as usize + 1)];
    for (&secret, wrong) in game.secrets().iter().zip(wrong) {
        let trust = trust(wrong - fewest);
        weights[secret as usize] = game.weights.of(secret).saturating_mul(trust).min(MAX_WEIGHT);
    }
    Weights::new(weights)
}

/// In hard mode, the guesses that heed all the clues but `lies`. To heed a wrong one could bar the
/// secret itself.
fn allowed_guesses(instance: &Instance, clues: &[Clue], lies: usize) -> Option<Mask> {
    let codes = instance.codes();
    let is_allowed = |code: &Code| {
        clues
            .chunks(1)
            .filter(|clue| instance.rules.allows(code, clue) == Ok(false))
            .nth(lies)
            .is_none()
    };
    let allowed = (0..).zip(codes).filter(|(_, code)| is_allowed(code)).map(|(id, _)| id);
    (instance.rules.guess_rule() == Guesses::Hard).then(|| instance.game.backend.mask(allowed))
}
