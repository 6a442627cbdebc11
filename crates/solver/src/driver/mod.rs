//! The exact search as a user meets it: from the first moment there is a tree and a bound, and
//! both get better until they meet.
//!
//! The driver deals out turns of growing length. A [`Sketcher`] looks for better trees, and a
//! [`Ladder`] proves bounds. Where depth comes first, it gets most of each turn until it is known.

mod aim;
mod ladder;
mod runners_up;
mod sketch;
mod standing;
mod task;

use std::time::{Duration, Instant};

use numball_core::{Objective, Status};

pub(crate) use aim::Aim;
pub(crate) use sketch::SKETCH_SIZE;
pub(crate) use standing::{Outcome, Played};
pub(crate) use task::Task;

use self::ladder::Ladder;
use self::sketch::Sketcher;
use self::standing::Standing;
use crate::control::Stopped;
use crate::error::Error;
use crate::heuristic::{Rule, grow};
use crate::monitor::Watch;
use crate::search::{Cost, Prices, Technique};

/// Why the turns end early.
enum Halt {
    Stopped,
    Failed(Error),
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// How a turn on the value is divided, in sixteenths.
struct Shares {
    sketch: u64,
    climb: u64,
    leap: u64,
}

impl Shares {
    /// The quickest way to a whole proof.
    const HOPEFUL: Self = Self { sketch: 2, climb: 1, leap: 16 };
    /// The best tree and bound for when the time is up. A proof takes a few times as long.
    const HEDGED: Self = Self { sketch: 6, climb: 10, leap: 0 };
}

pub(crate) struct Driver<'a> {
    task: Task<'a>,
    aim: &'a Aim,
    standing: Standing<'a>,
    /// When a quarter of the time limit has passed.
    hope_ends: Option<Instant>,
    /// The search for a tree that is shallower than the best.
    shallower: Option<Sketcher<'a>>,
    /// The two searches for the value, under the same prices.
    value: Option<(Sketcher<'a>, Ladder<'a>)>,
}

impl<'a> Driver<'a> {
    pub fn new(
        task: Task<'a>,
        aim: &'a Aim,
        watch: &'a Watch,
        time_limit: Option<Duration>,
    ) -> Self {
        let hope_ends = time_limit.and_then(|limit| Instant::now().checked_add(limit / 4));
        let standing = Standing::new(task, aim, watch);
        Self { task, aim, standing, hope_ends, shallower: None, value: None }
    }

    pub fn run(mut self) -> Result<Outcome, Error> {
        let status = match self.take_turns() {
            Ok(status) => status,
            Err(Halt::Stopped) if self.standing.depth().is_some() => Status::Bounded,
            Err(Halt::Stopped) if self.standing.is_infeasible() => Status::Infeasible,
            Err(Halt::Stopped) => Status::Unknown,
            Err(Halt::Failed(error)) => return Err(error),
        };
        Ok(self.standing.end(status))
    }

    fn take_turns(&mut self) -> Result<Status, Halt> {
        let (game, control) = (self.task.setting.game, self.task.setting.control);
        self.standing.offer(grow(Rule::MostParts, game, self.task.first, control)?.tree)?;
        self.standing.raise_depth(self.task.depth_floor(self.standing.least_depth())?);
        let one_pass = (game.secrets.len() * game.deck.blocks()) as u64;
        let mut quota = (128 * one_pass).clamp(1 << 16, 1 << 26);
        loop {
            if let Some(depth) = self.standing.open_depth() {
                self.depth_turn(depth, quota)?;
            }
            if self.standing.is_infeasible() {
                return Ok(Status::Infeasible);
            }
            if self.standing.open_depth().is_none() {
                if let Some(cost) = self.value_turn(quota)? {
                    // Whichever tree got there first, the result is the one that every run builds.
                    self.standing.crown(self.task.build(&self.standing.prices())?, cost)?;
                    return Ok(Status::Optimal);
                }
            } else if self.standing.depth().is_some() && self.aim.objective != Objective::Depth {
                self.value_turn(if self.is_hopeful() { quota / 8 } else { quota })?;
            }
            // Turns soon grow slowly, so that their finds show. But they always grow, so that each
            // gets further than the last, however little the memo holds.
            quota = quota.saturating_add(quota / if quota < 1 << 27 { 2 } else { 10 });
        }
    }

    fn is_hopeful(&self) -> bool {
        self.hope_ends.is_none_or(|end| Instant::now() < end)
    }

    fn sketches(&self) -> bool {
        self.task.setting.techniques.uses(Technique::Sketch)
    }

    /// Looks for a tree of at most `depth`, or for the proof that there is none.
    fn depth_turn(&mut self, depth: u32, quota: u64) -> Result<(), Halt> {
        let asked = if self.aim.is_depth_first() { self.standing.least_depth() } else { depth };
        let prices = Prices::free(asked);
        match self.task.setting.control.turn(quota, || self.task.solve(&prices, 1))? {
            Some(bound) if bound.cost() == 0 => self.standing.offer(self.task.build(&prices)?)?,
            Some(_) => self.standing.raise_depth(asked + 1),
            None if self.sketches() => {
                // The number of secrets that are too deep tells a near miss from a far one.
                let prices = Prices::beyond(depth, None);
                let old = self.shallower.take().filter(|sketcher| *sketcher.prices() == prices);
                let sketcher = old.unwrap_or_else(|| Sketcher::new(self.task, prices));
                if let Some(tree) = self.shallower.insert(sketcher).improve(quota / 4, 1)? {
                    self.standing.offer(tree)?;
                }
            }
            None => {}
        }
        Ok(())
    }

    /// Works on the value, and returns the least cost once that is known. There is a tree.
    fn value_turn(&mut self, quota: u64) -> Result<Option<Cost>, Halt> {
        let shares = if self.is_hopeful() { Shares::HOPEFUL } else { Shares::HEDGED };
        let prices = self.standing.prices();
        let (mut sketcher, mut ladder) = match self.value.take() {
            Some((sketcher, ladder)) if *sketcher.prices() == prices => (sketcher, ladder),
            _ => {
                (Sketcher::new(self.task, prices.clone()), Ladder::new(self.task, prices.clone())?)
            }
        };
        self.standing.raise_floor(&prices, ladder.bound.cost());
        let may_improve = ladder.bound.cost() < self.standing.cost();
        if self.sketches()
            && may_improve
            && let Some(tree) =
                sketcher.improve(quota / 16 * shares.sketch, self.standing.cost())?
        {
            self.standing.offer(tree)?;
        }
        if self.standing.prices() != prices {
            return Ok(None);
        }
        let upper = self.standing.cost();
        let mut proof = || {
            ladder.climb(quota / 16 * shares.climb, upper)?;
            ladder.leap(quota / 16 * shares.leap, upper)
        };
        let outcome = proof();
        self.standing.raise_floor(&prices, ladder.bound.cost());
        outcome?;
        let cost = ladder.is_done().then(|| ladder.bound.cost());
        self.value = Some((sketcher, ladder));
        Ok(cost)
    }
}
