//! From a heuristic's tree to a proof: the bound rises and the tree gets shallower until they meet.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use numball_core::{Status, Tree};

use super::grow::{Choose, Grower};
use super::prover::Prover;
use super::state::State;
use crate::analysis::trusted_weights;
use crate::anytime::{Outcome, Played, Root, within_bound};
use crate::engine::{Branch, Control, Id, Prices, Stopped};
use crate::error::Error;
use crate::heuristic::Greedy;
use crate::monitor::Progress;
use crate::question::Question;

/// The work in the first turn of each target. Each round has four times that of the last.
const FIRST_QUOTA: u64 = 1 << 20;

pub(super) struct Driver<'a> {
    pub root: Root<'a>,
    pub start: State,
    pub grower: Grower<'a>,
    /// Replays a tree with the plain scorer.
    pub replay: &'a (dyn Fn(Tree) -> Result<Played, Error> + Sync),
    /// Is given what a stop would give, before each round of the exact search.
    pub on_round: Option<&'a (dyn Fn(Outcome) + Sync)>,
}

/// What the exact search has so far.
struct Standing {
    /// The best tree that keeps the cap.
    best: Option<Played>,
    /// No tree is shallower.
    bound: u32,
    cap: u32,
}

impl Standing {
    /// The greatest depth that would be progress, unless the bound rules it out.
    fn open_depth(&self) -> Option<u32> {
        let depth =
            self.best.as_ref().map_or(Some(self.cap), |own| own.stats.worst().checked_sub(1));
        depth.filter(|&depth| depth >= self.bound)
    }

    fn progress(&self) -> Progress {
        let worst = self.best.as_ref().map(|best| best.stats.worst());
        let bound = (self.bound <= self.cap).then_some(self.bound.into());
        let (value, worst_bound) = (worst.map(u64::from), Some(self.bound));
        Progress { value, worst, bound, worst_bound, ..Progress::default() }
    }
}

impl Driver<'_> {
    /// The tree that plays as `next --lies` does, and whether it is whole. Once the work is stopped,
    /// the rest is finished in haste.
    pub fn play_by(&self, greedy: Greedy) -> Result<(Played, bool), Error> {
        let was_stopped = AtomicBool::new(false);
        let tree = self.tree(&|at, _| {
            Ok(self.choose(greedy, at).unwrap_or_else(|Stopped| {
                was_stopped.store(true, Relaxed);
                self.hasty_guess(at)
            }))
        })?;
        Ok((tree, !was_stopped.into_inner()))
    }

    fn choose(&self, greedy: Greedy, at: &State) -> Result<Id, Stopped> {
        let (game, control) = (self.root.context.game, self.root.context.control);
        control.check(at.set.len())?;
        let mut game = game.starting_at(Branch { set: at.set.clone(), depth: 0, allowed: None });
        // Equal trust changes no choice, and the heuristics are far quicker with no weights.
        let most = at.most_lies().0;
        if at.lies.iter().any(|&lies| lies < most) {
            let wrong = Vec::from_iter(at.lies.iter().map(|&lies| (most - lies) as usize));
            game.weights = trusted_weights(&game, &wrong);
        }
        greedy.choose(&game, game.root(), control)
    }

    /// A guess that splits the candidates, and that is quick to find.
    fn hasty_guess(&self, at: &State) -> Id {
        let (game, trusted) = (self.root.context.game, at.layer(at.most_lies().0));
        let set = if game.backend.playable(&trusted).is_empty() { &at.set } else { &trusted };
        let guesses = game.obvious_guesses(set);
        guesses[guesses.len() / 2]
    }

    fn tree(&self, choose: Choose) -> Result<Played, Error> {
        (self.replay)(self.grower.tree(&self.start, choose)?)
    }

    /// Runs the exact search, starting from the tree of `greedy` and the question's own.
    pub fn optimise(&self, greedy: Greedy, question: &Question) -> Result<Outcome, Error> {
        let cap = question.max_guesses.unwrap_or(u32::MAX);
        let mut standing = Standing { best: None, bound: self.start.pair_bound(), cap };
        if standing.bound <= cap {
            let given = question.start().map(|tree| (self.replay)(tree.clone())).transpose()?;
            let trees = given.into_iter().chain([self.play_by(greedy)?.0]);
            let legal = trees.filter(|played| played.stats.worst() <= cap);
            standing.best = legal.min_by_key(|played| played.stats.worst());
        }
        let control = self.root.context.control;
        match self.take_turns(&mut standing, control) {
            Err(Error::Stopped) => {}
            Err(error @ Error::TreeTooLarge { .. }) if standing.best.is_some() => {
                self.root.supervisor.warn(format!("a better tree exists, but {error}"));
            }
            ended => ended?,
        }
        let status = match (&standing.best, standing.open_depth()) {
            (Some(_), None) => Status::Optimal,
            (Some(_), Some(_)) => Status::Bounded,
            (None, None) => Status::Infeasible,
            (None, Some(_)) => Status::Unknown,
        };
        if let Some(best) = &standing.best {
            within_bound("worst case", best.stats.worst().into(), standing.bound.into())?;
        }
        let progress = self.show(&standing);
        Ok(Outcome { status, progress, best: standing.best, counters: control.counters() })
    }

    fn show(&self, standing: &Standing) -> Progress {
        let progress = standing.progress();
        self.root.supervisor.progress().clone_from(&progress);
        progress
    }

    /// Tries the least open depth and the greatest in turn, since either may be the easy one.
    fn take_turns(&self, standing: &mut Standing, control: &Control) -> Result<(), Error> {
        let Some(deepest) = standing.open_depth() else { return Ok(()) };
        let (prices, mut quota) = (Prices::free(deepest), FIRST_QUOTA);
        let prover = || Prover::new(self.root.context, &prices);
        'round: while let Some(open) = standing.open_depth() {
            let progress = self.show(standing);
            if let (Some(on_round), Some(best)) = (self.on_round, &standing.best) {
                let (status, best) = (Status::Bounded, Some(best.clone()));
                on_round(Outcome { status, best, progress, counters: Vec::new() });
            }
            let turn = if open == standing.bound { u64::MAX } else { quota };
            for depth in [standing.bound, open] {
                match control.turn(turn, || prover().fits(&self.start, self.root.opening, depth))? {
                    None => continue,
                    Some(false) => standing.bound = depth + 1,
                    Some(true) => standing.best = Some(self.build(&prices, depth)?),
                }
                continue 'round;
            }
            quota = quota.saturating_mul(4);
        }
        Ok(())
    }

    /// A tree within `depth`, which has been proved to exist.
    fn build(&self, prices: &Prices, depth: u32) -> Result<Played, Error> {
        let unsound = || Error::Unsound(format!("no tree of the proved depth {depth} was found"));
        let played = self.tree(&|at, played| {
            let left = depth.checked_sub(played).ok_or_else(unsound)?;
            Prover::new(self.root.context, prices).winning_guess(at, left)?.ok_or_else(unsound)
        })?;

        if played.stats.worst() > depth { Err(unsound()) } else { Ok(played) }
    }
}
