//! The computer's side of a game with lies, costs, several boards or uncertain replies.

use std::cmp::Reverse;

use fastrand::Rng;
use numball_core::{Clue, Code, Referee, Reply};

use super::GeneralSolver;
use crate::analysis::{Opponent, trust};
use crate::error::Error;
use crate::host::heeding;
use crate::monitor::Monitor;
use crate::question::{Question, Strategy};

/// While a setter has a lie left, one reply in so many is false.
const TURNS_FOR_A_LIE: u32 = 3;

impl Opponent {
    /// The opponent for a game in which up to `lies` replies may be false. With a lie, the game ends
    /// when one candidate is left. A [`review`](Self::review) still takes each reply as true.
    ///
    /// # Errors
    /// When the rules [do not go with lies](GeneralSolver::check_lies).
    pub fn with_lies(mut self, lies: usize) -> Result<Self, Error> {
        GeneralSolver::check_lies(&self.rules, lies)?;
        if lies > 0 {
            self.rules = self.rules.identifying();
        }
        self.lies = lies;
        Ok(self)
    }

    /// Whether the game is one for the general search.
    pub(crate) fn is_general(&self) -> bool {
        self.lies > 0 || self.rules.beyond_plain().is_some()
    }

    /// The reply of a setter who holds `secrets`, one for each board. Among uncertain replies it picks
    /// at random. It lies at random while the clues leave a lie, and a lie is what some other
    /// candidate would say. A seed gives the same replies on every machine.
    ///
    /// # Errors
    /// When the formula fails, or the monitor stops the work.
    pub fn reply(
        &self,
        clues: &[Clue],
        guess: &Code,
        secrets: &[Code],
        seed: u64,
        monitor: &dyn Monitor,
    ) -> Result<Reply, Error> {
        let (rules, mut seeds) = (&self.rules, Rng::with_seed(seed));
        clues.iter().for_each(|_| _ = seeds.fork());
        let mut random = seeds.fork();
        let [secret] = secrets else {
            let open = secrets.iter().zip(rules.boards_hit(clues));
            let each = open
                .map(|(secret, is_hit)| (!is_hit).then(|| rules.score(secret, guess)).transpose());
            return Ok(Reply::of_boards(&each.collect::<Result<Vec<_>, _>>()?));
        };
        let (mut replies, mut told) = (Vec::from_iter(rules.replies(secret, guess)?), 0);
        for clue in clues.chunks(1) {
            told += usize::from(!rules.fits(secret, clue)?);
        }
        if told < self.lies && random.u32(..TURNS_FOR_A_LIE) == 0 {
            let lies = self.scan(monitor, |stop| {
                let mut lies = Vec::new();
                for other in heeding(stop, rules.each_candidate(clues, self.lies, stop)) {
                    lies.extend(
                        Some(rules.score(&other??, guess)?).filter(|&own| own != replies[0]),
                    );
                }
                Ok::<_, Error>(lies)
            })?;
            replies = if lies.is_empty() { replies } else { lies };
        }
        Ok(replies[random.u64(..replies.len() as u64) as usize])
    }

    pub(crate) fn general_guess(
        &mut self,
        clues: &[Clue],
        strategy: Option<Strategy>,
        monitor: &dyn Monitor,
    ) -> Result<Option<(Code, Strategy)>, Error> {
        let solver = match &mut self.general {
            Some(solver) => solver,
            none => none.insert(GeneralSolver::prepare(
                &self.rules,
                self.lies,
                &self.resources,
                monitor,
            )?),
        };
        let strategy = strategy.map_or_else(|| solver.default_strategy(clues, monitor), Ok)?;
        let objective = GeneralSolver::objectives(&self.rules, self.lies)[0];
        let question = &Question { strategy, objective, ..Question::default() };
        let guess = match strategy {
            Strategy::Optimal => {
                solver.solve(clues, question, monitor)?.tree.and_then(|tree| tree.guess())
            }
            _ => solver
                .rank(clues, question, 1, monitor)?
                .guesses
                .first()
                .map(|best| best.split.guess),
        };
        Ok(guess.map(|guess| (guess, strategy)))
    }

    /// For each reply to `guess` that leaves a candidate, how many it leaves with 0, 1, ... lies
    /// told. The clues are those of one board.
    pub(crate) fn outcomes(
        &self,
        clues: &[Clue],
        guess: &Code,
        monitor: &dyn Monitor,
    ) -> Result<Vec<(Reply, Vec<u64>)>, Error> {
        let rules = &self.rules.clone().one_board();
        self.scan(monitor, |stop| {
            let referee = Referee::new(rules, self.lies, stop);
            let (outcomes, mut all) =
                (referee.outcomes(&referee.start(clues)?, guess)?, Vec::new());
            for reply in outcomes.replies() {
                let mut counts = Vec::new();
                for candidate in heeding(stop, outcomes.after(reply).boards[0].candidates.iter()) {
                    let told = self.lies - candidate?.1;
                    counts.resize(counts.len().max(told + 1), 0);
                    counts[told] += 1;
                }
                all.push((reply, counts));
            }
            Ok(all)
        })
    }

    /// On each board, the reply that keeps the game going and leaves the most candidates. Each lie
    /// that has been told makes a candidate count an eighth as much. Boards with the same candidates
    /// are parted, since one secret on two boards would save the guesser a guess.
    pub(crate) fn hardest_general_reply(
        &self,
        clues: &[Clue],
        guess: &Code,
        monitor: &dyn Monitor,
    ) -> Result<Reply, Error> {
        let (boards, mut each) = (self.rules.on_each_board(clues), Vec::new());
        for (board, is_hit) in self.rules.boards_hit(clues).into_iter().enumerate() {
            if is_hit && self.lies == 0 {
                each.push(None);
                continue;
            }
            let mut outcomes = self.outcomes(&boards[board], guess, monitor)?;
            let fewest_in =
                |(_, counts): &(_, Vec<u64>)| counts.iter().position(|&count| count > 0);
            let fewest = outcomes.iter().filter_map(fewest_in).min().ok_or(Error::NoCandidates)?;
            outcomes.sort_by_cached_key(|(reply, counts)| {
                let trusted =
                    counts[fewest..].iter().enumerate().map(|(more, count)| count * trust(more));
                let goes_on = if self.lies > 0 {
                    counts.iter().sum::<u64>() > 1
                } else {
                    *reply != Reply::Hit
                };
                Reverse((goes_on, trusted.sum::<u64>(), *reply))
            });
            let misses = outcomes.iter().filter(|own| own.0 != Reply::Hit).count().max(1);
            let twins = boards[..board].iter().filter(|&other| *other == boards[board]).count();
            each.push(Some(outcomes[twins % misses].0));
        }
        Ok(Reply::of_boards(&each))
    }
}
