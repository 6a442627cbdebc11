//! Guesses for a game in which some replies may be wrong.
//!
//! A secret stays possible until more replies contradict it than may be wrong. Any guess that
//! splits those secrets makes progress, even one that was played before: whatever the reply, it
//! contradicts some of them once more. So the guess is picked by an ordinary heuristic, in which a
//! secret with lies still to spend weighs more, since it takes more replies to rule out.

use numball_core::{Clue, Goal, Guesses, Referee, Reply, Rules, Stop};

use super::ranking::{Ranking, unsearched};
use crate::engine::partition::Mask;
use crate::engine::{NumberedGame, Weights};
use crate::error::{Error, QuestionError};
use crate::heuristic::Greedy;
use crate::host::{heeding, scan};
use crate::instance::Instance;
use crate::monitor::Monitor;
use crate::question::{Question, Resources};
use crate::solver::Solver;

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
        let solver = Error::unless_stopped(Self::prepare(rules, &[], resources, monitor))?;
        let size = rules.secret_count();
        let left = scan(monitor, rules, size, |stop| Referee::new(rules, lies, stop).start(clues))?;
        let secrets = &left.boards[0].candidates;
        let empty = Ranking { candidates: secrets.len(), ..Ranking::default() };
        let was_hit = |guess| clues.contains(&Clue { guess, reply: Reply::Hit });
        match secrets[..] {
            [] => return Err(Error::NoCandidates),
            [(secret, _)] if was_hit(secret) || rules.goal() == Goal::Identify => {
                return Ok(Ranking { secret: Some(secret), ..empty });
            }
            _ => {}
        }
        let Some(mut solver) = solver else { return Ok(Ranking { was_stopped: true, ..empty }) };
        let instance = &mut solver.instance;
        instance.game.start.set = secrets.iter().filter_map(|own| instance.id(&own.0)).collect();
        let wrong = Vec::from_iter(secrets.iter().map(|(_, left)| lies - left));
        let weights = trusted_weights(&instance.game, &wrong);
        let mut trusting = NumberedGame { weights, ..instance.game.clone() };
        trusting.start.allowed =
            scan(monitor, rules, size, |stop| allowed_guesses(instance, clues, lies, stop))?;

        solver.with_root(&question.opening, monitor, |root| {
            let at = trusting.root();
            let (guesses, was_stopped) = match root.opening.first() {
                Some(&first) if trusting.guesses(at).contains(first) => (vec![first], false),
                Some(_) => {
                    let guess =
                        "that guess goes against more clues than may be wrong, so it".into();
                    return Err(Error::ForbiddenGuess { guess, rule: rules.guess_rule() });
                }
                None => rule.rank(&trusting, at, top, root.context.control),
            };
            let ranking = unsearched(root, &guesses, Ranking { was_stopped, ..empty })?;
            Ok(ranking.with_classes(root.instance, &trusting))
        })
    }
}

/// The factor for a secret that needs so many more wrong replies than the likeliest one.
pub(crate) fn trust(more_wrong: usize) -> u64 {
    TRUST.get(more_wrong).copied().unwrap_or(1)
}

/// The weights for the heuristic, when so many replies are `wrong` for each candidate.
pub(crate) fn trusted_weights(game: &NumberedGame, wrong: &[usize]) -> Weights {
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
fn allowed_guesses(
    instance: &Instance,
    clues: &[Clue],
    lies: usize,
    stop: Stop,
) -> Result<Option<Mask>, Error> {
    if instance.rules.guess_rule() != Guesses::Hard {
        return Ok(None);
    }
    let mut allowed = instance.game.backend.mask([]);
    for (id, code) in (0..).zip(heeding(stop, instance.codes())) {
        let (code, mut broken) = (code?, 0);
        for clue in clues.chunks(1) {
            broken += usize::from(!instance.rules.allows(code, clue)?);
        }
        if broken <= lies {
            allowed.insert(id);
        }
    }
    Ok(Some(allowed))
}
