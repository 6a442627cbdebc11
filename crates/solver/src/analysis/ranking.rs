//! The best next guesses, in order.

use numball_core::{Code, Status, Summary};

use crate::anytime::{Aim, Halt, Outcome, Played, Root};
use crate::engine::{Context, INFEASIBLE, Id, Prices, Search};
use crate::error::Error;
use crate::heuristic::Greedy;
use crate::instance::Instance;
use crate::monitor::Monitor;
use crate::question::Question;
use crate::solution::Solution;
use crate::solver::{Solver, optimise};
use crate::split::Split;

/// The best guesses of a position.
#[derive(Clone, Debug, Default)]
pub struct Ranking {
    /// The best first, with symmetric guesses as one. There is none when the game is over, or no
    /// guess keeps the cap.
    pub guesses: Vec<Ranked>,
    /// Whether the monitor or the time limit cut it short. Each summary says what is proved. A
    /// guess with no summary is then only the best of those that there was time to try.
    pub was_stopped: bool,
    /// How many candidates there are.
    pub candidates: usize,
    /// The secret, if the game is over.
    pub secret: Option<Code>,
}

/// A guess in a ranking.
#[derive(Clone, Debug)]
pub struct Ranked {
    /// The guess and its parts.
    pub split: Split,
    /// From the exact search, the summary of the best tree that opens with this guess.
    pub summary: Option<Summary>,
}

impl Solver {
    /// The `top` best next guesses. If the question has a first guess, just that one.
    ///
    /// # Errors
    /// When the question makes no sense for this position.
    pub fn rank(
        &self,
        question: &Question,
        top: usize,
        monitor: &dyn Monitor,
    ) -> Result<Ranking, Error> {
        let secret = self.instance.is_over().then(|| self.candidate_codes()[0]);
        let empty = Ranking { candidates: self.candidates(), secret, ..Ranking::default() };
        if secret.is_some() || top == 0 {
            return Ok(empty);
        }
        self.with_root(question, monitor, |root| {
            let Context { game, control, .. } = root.context;
            let by_rule = |rule: Greedy| match root.opening.first() {
                Some(&first) => (vec![first], false),
                None => rule.rank(game, game.root(), top, control),
            };
            let mut guesses = Vec::new();
            let mut exactly =
                || Halt::unless(|| self.rank_exactly(root, question, top, &mut guesses));
            let (unsearched, was_stopped) = match Greedy::of(question.strategy) {
                Some(rule) => by_rule(rule),
                None => match Error::unless_stopped(exactly())? {
                    Some(ended) => (Vec::new(), ended.is_none()),
                    // There was no time for a tree, and only a tree shows that a cap is kept.
                    None if question.max_guesses.is_some() => (Vec::new(), true),
                    None => (by_rule(Greedy::Entropy).0, true),
                },
            };
            guesses.extend(unsearched.into_iter().map(|guess| ranked(&self.instance, guess, None)));
            Ok(Ranking { guesses, was_stopped, ..empty })
        })
    }

    /// Adds to `ranking` as it goes, so that what is done outlasts a stop.
    fn rank_exactly(
        &self,
        root: Root,
        question: &Question,
        top: usize,
        ranking: &mut Vec<Ranked>,
    ) -> Result<(), Halt> {
        let (instance, game) = (&self.instance, &self.instance.game);
        let aim = Aim::new(game, question)?;
        let outcome = optimise(root, question, None, &[])?;
        let (status, least_depth) = (outcome.status, outcome.progress.worst_bound.unwrap_or(0));
        let best = Solution::proved(instance, question, outcome);
        let mut known: Vec<Id> =
            best.tree.and_then(|tree| instance.id(&tree.guess()?)).into_iter().collect();
        let mut depth = best.summary.worst.unwrap_or(0);
        ranking.extend(known.first().map(|&guess| ranked(instance, guess, Some(best.summary))));
        match status {
            Status::Optimal if root.opening.is_empty() && self.candidates() > 1 => {}
            Status::Optimal | Status::Infeasible => return Ok(()),
            _ => return Err(Halt::Stopped),
        }
        let uncapped = Prices::total(None);
        let others = Search::new(root.context, &uncapped).guesses_besides(
            game.root(),
            &known,
            INFEASIBLE,
        )?;
        let top = top.min(1 + others.len());
        while known.len() < top && aim.cap.is_none_or(|cap| depth <= cap) {
            let prices = aim.prices(depth);
            let mut search = Search::new(root.context, &prices);
            for (cost, guess) in search.cheapest(game.root(), &known, top - known.len())? {
                let tree =
                    instance.tree(game.root(), &search.build_from(game.root(), &[guess])?)?;
                let played = Played::costing(instance, tree, &prices, cost)?;
                let question = Question { first: Some(*instance.code(guess)), ..question.clone() };
                let solution = Solution::proved(
                    instance,
                    &question,
                    Outcome::proved(&aim, played, least_depth),
                );
                ranking.push(ranked(instance, guess, Some(solution.summary)));
                known.push(guess);
            }
            // Where depth comes first, the guesses of each depth rank before all deeper ones.
            if !aim.is_depth_first() || depth as usize >= self.candidates() {
                break;
            }
            depth += 1;
        }
        Ok(())
    }
}

fn ranked(instance: &Instance, guess: Id, summary: Option<Summary>) -> Ranked {
    Ranked { split: Split::new(instance, guess), summary }
}
