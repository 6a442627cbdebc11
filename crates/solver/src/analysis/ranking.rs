//! The best next guesses, in order.

use numball_core::{Code, Status, Summary};

use crate::anytime::{Aim, Outcome, Played, Root};
use crate::engine::{Context, INFEASIBLE, Id, NumberedGame, Prices, Search};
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
    /// How many candidates there are, on all open boards together.
    pub candidates: usize,
    /// The secret of the first board, if the game is over.
    pub secret: Option<Code>,
}

/// A guess in a ranking.
#[derive(Clone, Debug)]
pub struct Ranked {
    /// The guess and its parts.
    pub split: Split,
    /// With several boards, the split of each, and then `split` has no parts. Nor has a board that is
    /// hit.
    pub boards: Vec<Split>,
    /// From the exact search, the summary of the best tree that opens with this guess.
    pub summary: Option<Summary>,
    /// How many guesses it stands for: itself, and those that are the same by symmetry.
    pub class_size: u64,
}

impl Ranking {
    /// Counts the class of each guess, by the symmetries of `game`.
    pub(super) fn with_classes(mut self, instance: &Instance, game: &NumberedGame) -> Self {
        let Some(mut orbits) = game.orbits(game.root()) else { return self };
        for ranked in &mut self.guesses {
            ranked.class_size = instance.id(&ranked.split.guess).map_or(1, |own| orbits.size(own));
        }
        self
    }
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
        let ranking = self.with_root(&question.opening, monitor, |root| {
            let Context { game, control, .. } = root.context;
            let by_rule = |rule: Greedy| match root.opening.first() {
                Some(&first) => (vec![first], false),
                None => rule.rank(game, game.root(), top, control),
            };
            if let Some(rule) = Greedy::of(question.strategy) {
                let (guesses, was_stopped) = by_rule(rule);
                return unsearched(root, &guesses, Ranking { was_stopped, ..empty });
            }
            let mut guesses = Vec::new();
            let ended =
                Error::unless_stopped(self.rank_exactly(root, question, top, &mut guesses))?;
            let ranking = Ranking { guesses, was_stopped: ended.is_none(), ..empty };
            // There may have been no time for a tree, but only a tree shows that a cap is kept.
            if ranking.guesses.is_empty() && question.max_guesses.is_none() {
                return unsearched(root, &by_rule(Greedy::Entropy).0, ranking);
            }
            Ok(ranking)
        })?;
        Ok(ranking.with_classes(&self.instance, &self.instance.game))
    }

    /// Adds to `ranking` as it goes, so that what is done outlasts a stop.
    fn rank_exactly(
        &self,
        root: Root,
        question: &Question,
        top: usize,
        ranking: &mut Vec<Ranked>,
    ) -> Result<(), Error> {
        let (instance, game) = (&self.instance, &self.instance.game);
        let aim = Aim::new(game, question)?;
        let outcome = optimise(root, question, None, &[])?;
        let (status, least_depth) = (outcome.status, outcome.progress.worst_bound.unwrap_or(0));
        let best = Solution::proved(instance, question, outcome);
        let mut known: Vec<Id> =
            best.tree.and_then(|tree| instance.id(&tree.guess()?)).into_iter().collect();
        let mut depth = best.summary.worst.unwrap_or(0);
        if let Some(&guess) = known.first() {
            ranking.push(ranked(root, guess, Some(best.summary), 0)?);
        }
        match status {
            Status::Optimal if root.opening.is_empty() && self.candidates() > 1 => {}
            Status::Optimal | Status::Infeasible => return Ok(()),
            _ => return Err(Error::Stopped),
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
                let tree = instance.tree(
                    game.root(),
                    &search.build_from(game.root(), &[guess])?,
                    root.context.control,
                )?;
                let played = Played::costing(root, tree, &prices, cost)?;
                let question =
                    Question { opening: vec![*instance.code(guess)], ..question.clone() };
                let solution = Solution::proved(
                    instance,
                    &question,
                    Outcome::proved(&aim, played, least_depth),
                );
                ranking.push(ranked(root, guess, Some(solution.summary), 0)?);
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

/// Adds guesses that have no tree to a ranking. After a stop it adds those that its grace allows, and
/// at least one.
pub(super) fn unsearched(
    root: Root,
    guesses: &[Id],
    mut ranking: Ranking,
) -> Result<Ranking, Error> {
    for (done, &guess) in guesses.iter().enumerate() {
        let size = done.saturating_mul(ranking.candidates);
        let Some(next) = Error::unless_stopped(ranked(root, guess, None, size))? else {
            return Ok(Ranking { was_stopped: true, ..ranking });
        };
        ranking.guesses.push(next);
    }
    Ok(ranking)
}

/// It gives up as work of this `size` does.
fn ranked(root: Root, guess: Id, summary: Option<Summary>, size: usize) -> Result<Ranked, Error> {
    let stop = &|| root.context.control.must_give_up(size);
    let split = Split::new(root.instance, *root.instance.code(guess), stop)?;
    Ok(Ranked { split, boards: Vec::new(), summary, class_size: 1 })
}
