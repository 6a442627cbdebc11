//! The computer's side of a game in which the setter may lie.

use std::collections::BTreeMap;

use fastrand::Rng;
use numball_core::{Clue, Code, Guesses, LiesLeft, NEVER, Objective, Reply};

use super::lies::trust;
use super::opponent::Opponent;
use crate::error::{Error, QuestionError};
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
    /// When the formula fails.
    pub fn reply(
        &self,
        clues: &[Clue],
        guess: &Code,
        secret: &Code,
        seed: u64,
    ) -> Result<Reply, Error> {
        let (rules, truth) = (&self.rules, self.rules.score(secret, guess)?);
        let fits: Vec<bool> =
            clues.chunks(1).map(|clue| rules.fits(secret, clue)).collect::<Result<_, _>>()?;
        let told = fits.iter().filter(|&&fits| !fits).count();
        let mut seeds = Rng::with_seed(seed);
        clues.iter().for_each(|_| _ = seeds.fork());
        let mut random = seeds.fork();
        if told >= self.lies || random.u32(..TURNS_FOR_A_LIE) > 0 {
            return Ok(truth);
        }
        let truths = LiesLeft::new(rules, clues, self.lies, NEVER)?.truths(rules, guess, NEVER)?;
        Ok(match Vec::from_iter(truths.replies().iter().filter(|&&own| own != truth)).as_slice() {
            [] => truth,
            lies => *lies[random.u64(..lies.len() as u64) as usize],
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
    ) -> Result<BTreeMap<Reply, BTreeMap<usize, u64>>, Error> {
        let at = LiesLeft::new(&self.rules, clues, self.lies, NEVER)?;
        let (truths, mut outcomes) = (at.truths(&self.rules, guess, NEVER)?, BTreeMap::new());
        for reply in self.rules.possible_replies(guess, NEVER)? {
            for &(_, left) in at.after(&truths, reply).candidates() {
                let counts: &mut BTreeMap<_, _> = outcomes.entry(reply).or_default();
                *counts.entry(self.lies - left).or_default() += 1;
            }
        }
        Ok(outcomes)
    }

    /// The reply that keeps the game going and leaves the most candidates, where each lie that has
    /// been told makes one count an eighth as much.
    pub(super) fn hardest_reply_with_lies(
        &self,
        clues: &[Clue],
        guess: &Code,
    ) -> Result<Reply, Error> {
        let outcomes = self.outcomes_with_lies(clues, guess)?;
        let fewest = outcomes.values().flat_map(BTreeMap::keys).copied().min().unwrap_or(0);
        let hardness = |counts: &BTreeMap<usize, u64>| {
            let weigh = |(told, &count): (&usize, &u64)| count * trust(told - fewest);
            (counts.values().sum::<u64>() > 1, counts.iter().map(weigh).sum::<u64>())
        };
        let hardest = outcomes.iter().max_by_key(|(_, counts)| hardness(counts));
        hardest.map(|(&reply, _)| reply).ok_or(Error::NoCandidates)
    }
}
