//! The computer's side of a game in which the setter may lie.

use fastrand::Rng;
use numball_core::{Clue, Code, Guesses, LiesLeft, Objective, Reply};

use super::lies::trust;
use super::opponent::Opponent;
use crate::error::{Error, QuestionError};
use crate::host::heeding;
use crate::monitor::Monitor;
use crate::question::{Question, Strategy};
use crate::solver::Solver;

/// While a setter has a lie left, one reply in so many is false.
const TURNS_FOR_A_LIE: u32 = 3;

impl Opponent {
    /// The opponent for a game in which up to `lies` replies may be false. With a lie, the game ends
    /// when one candidate is left. A [`review`](Self::review) still takes each reply as true.
    ///
    /// # Errors
    /// When there are lies, and the guess rule is not `any`.
    pub fn with_lies(mut self, lies: usize) -> Result<Self, Error> {
        if lies > 0 {
            if self.rules.guess_rule() != Guesses::Any {
                return Err(QuestionError::LiesNeedAnyGuess.into());
            }
            self.rules = self.rules.identifying();
        }
        self.lies = lies;
        Ok(self)
    }

    /// The reply of a setter who holds `secret`, and lies at random while the clues leave a lie. A
    /// lie is what some other candidate would say. A seed gives the same replies on every machine.
    ///
    /// # Errors
    /// When the formula fails, or the monitor stops the work.
    pub fn reply(
        &self,
        clues: &[Clue],
        guess: &Code,
        secret: &Code,
        seed: u64,
        monitor: &dyn Monitor,
    ) -> Result<Reply, Error> {
        let (rules, truth, mut told) = (&self.rules, self.rules.score(secret, guess)?, 0);
        for clue in clues.chunks(1) {
            told += usize::from(!rules.fits(secret, clue)?);
        }
        let mut seeds = Rng::with_seed(seed);
        clues.iter().for_each(|_| _ = seeds.fork());
        let mut random = seeds.fork();
        if told >= self.lies || random.u32(..TURNS_FOR_A_LIE) > 0 {
            return Ok(truth);
        }
        self.scan(monitor, |stop| {
            let mut lies = Vec::new();
            for other in heeding(stop, rules.each_candidate(clues, self.lies, stop)) {
                lies.extend(Some(rules.score(&other??, guess)?).filter(|&reply| reply != truth));
            }
            Ok(if lies.is_empty() { truth } else { lies[random.u64(..lies.len() as u64) as usize] })
        })
    }

    pub(super) fn guess_against_lies(
        &self,
        clues: &[Clue],
        strategy: Option<Strategy>,
        monitor: &dyn Monitor,
    ) -> Result<Option<(Code, Strategy)>, Error> {
        let Self { rules, lies, resources, .. } = self;
        let strategy = strategy.unwrap_or(Solver::default_strategy_with_lies());
        let question = &Question { strategy, objective: Objective::Depth, ..Question::default() };
        let guess = if strategy == Strategy::Optimal {
            let solution =
                Solver::solve_with_lies(rules, clues, *lies, question, resources, monitor);
            Error::unless_stopped(solution)?.and_then(|solution| solution.tree?.guess())
        } else {
            let ranking =
                Solver::rank_with_lies(rules, clues, *lies, question, 1, resources, monitor)?;
            ranking.guesses.first().map(|best| best.split.guess)
        };
        Ok(guess.map(|guess| (guess, strategy)))
    }

    /// For each reply to `guess` that leaves a candidate, how many it leaves with 0, 1, ... lies
    /// told.
    pub(super) fn outcomes_with_lies(
        &self,
        clues: &[Clue],
        guess: &Code,
        monitor: &dyn Monitor,
    ) -> Result<Vec<(Reply, Vec<u64>)>, Error> {
        self.scan(monitor, |stop| {
            let at = LiesLeft::new(&self.rules, clues, self.lies, stop)?;
            let (truths, mut outcomes) = (at.truths(&self.rules, guess, stop)?, Vec::new());
            for reply in self.rules.possible_replies(guess, stop)? {
                let mut counts = Vec::new();
                for candidate in heeding(stop, at.after(&truths, reply).candidates()) {
                    let told = self.lies - candidate?.1;
                    counts.resize(counts.len().max(told + 1), 0);
                    counts[told] += 1;
                }
                outcomes.extend((!counts.is_empty()).then_some((reply, counts)));
            }
            Ok(outcomes)
        })
    }

    /// The reply that keeps the game going and leaves the most candidates, where each lie that has
    /// been told makes one count an eighth as much.
    pub(super) fn hardest_reply_with_lies(
        &self,
        clues: &[Clue],
        guess: &Code,
        monitor: &dyn Monitor,
    ) -> Result<Reply, Error> {
        let outcomes = self.outcomes_with_lies(clues, guess, monitor)?;
        let fewest_in = |(_, counts): &(_, Vec<u64>)| counts.iter().position(|&count| count > 0);
        let fewest = outcomes.iter().filter_map(fewest_in).min().unwrap_or(0);
        let hardest = outcomes.iter().max_by_key(|(reply, counts)| {
            let trusted =
                counts[fewest..].iter().enumerate().map(|(more, count)| count * trust(more));
            (counts.iter().sum::<u64>() > 1, trusted.sum::<u64>(), *reply)
        });
        hardest.map(|&(reply, _)| reply).ok_or(Error::NoCandidates)
    }
}
