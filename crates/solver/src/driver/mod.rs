//! The exact search as a user meets it: from the first moment there is a tree and a bound, and
//! both get better until they meet.
//!
//! The driver deals out turns of growing length. A [`Sketcher`] looks for better trees, and a
//! [`Ladder`] proves bounds. Where depth comes first, it gets most of each turn until it is known.

mod aim;
mod ladder;
mod sketch;
mod standing;
mod task;

use std::time::{Duration, Instant};

use numball_core::{Objective, Status};

pub(crate) use aim::Aim;
pub(crate) use sketch::{SKETCH_SIZE, Sketcher};
pub(crate) use standing::{Notes, Outcome, Played, Standing, within_bound};
pub(crate) use task::Task;

use self::ladder::Ladder;
use crate::control::Stopped;
use crate::error::Error;
use crate::heuristic::{Rule, grow};
use crate::monitor::Watch;
use crate::search::{Cost, Prices, Technique};

/// Why the turns end early.
pub(crate) enum Halt {
    Stopped,
    Failed(Error),
}

impl Halt {
    /// What `job` makes, or `None` if it is stopped.
    pub fn unless<T>(job: impl FnOnce() -> Result<T, Self>) -> Result<Option<T>, Error> {
        match job() {
            Ok(made) => Ok(Some(made)),
            Err(Self::Stopped) => Ok(None),
            Err(Self::Failed(error)) => Err(error),
        }
    }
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
    /// Just the tree.
    const SCOUTING: Self = Self { sketch: 16, climb: 0, leap: 0 };
}

pub(crate) struct Driver<'a> {
    task: Task<'a>,
    aim: &'a Aim,
    standing: Standing<'a>,
    /// When half of the time limit has passed.
    hope_ends: Option<Instant>,
    /// The search for a tree that is shallower than the best.
    shallower: Option<Sketcher<'a>>,
    /// The two searches for the value, under the same prices.
    value: Option<(Sketcher<'a>, Ladder<'a>)>,
}

impl<'a> Driver<'a> {
    /// It goes on from the notes in `watch`, if there are any.
    pub fn new(
        task: Task<'a>,
        aim: &'a Aim,
        watch: &'a Watch,
        time_limit: Option<Duration>,
    ) -> Result<Self, Error> {
        let hope_ends = time_limit.and_then(|limit| Instant::now().checked_add(limit / 2));
        let mut standing = Standing::new(task, aim, watch);
        let notes = watch.notes().clone();
        notes.iter().try_for_each(|notes| standing.restore(notes))?;
        Ok(Self { task, aim, standing, hope_ends, shallower: None, value: None })
    }

    pub fn run(mut self) -> Result<Outcome, Error> {
        let status = Halt::unless(|| self.take_turns())?.unwrap_or(self.standing.unfinished());
        let is_infeasible = self.standing.is_infeasible();
        Ok(self.standing.end(if is_infeasible { Status::Infeasible } else { status }))
    }

    /// Looks for the least depth and a good tree, and leaves the value's proof to others. It takes
    /// about `time`, or else a small share of the work that a proof is likely to take.
    pub fn scout(mut self, time: Option<Duration>) -> Result<Standing<'a>, Halt> {
        let (start, control) = (Instant::now(), self.task.setting.control);
        let passes = (self.task.setting.game.secrets.len() as u64 / 16).clamp(200, 2000);
        let (mut quota, budget) = (self.begin()? / 4, passes * self.one_pass());
        while time.map_or(control.work() < budget, |time| start.elapsed() < time) {
            if let Some(depth) = self.standing.open_depth() {
                self.depth_turn(depth, quota)?;
            }
            if self.standing.depth().is_some() {
                self.value_turn(quota, Shares::SCOUTING)?;
            }
            let is_spent = self.value.as_ref().is_some_and(|(sketcher, ladder)| {
                !self.sketches()
                    || sketcher.is_spent()
                    || ladder.bound.cost() >= self.standing.cost()
            });
            if self.standing.is_infeasible() || (is_spent && self.standing.open_depth().is_none()) {
                break;
            }
            quota += quota / 8;
        }
        Ok(self.standing)
    }

    /// Finds a first tree and a first bound, and returns the length of the first turn.
    fn begin(&mut self) -> Result<u64, Halt> {
        let (game, control) = (self.task.setting.game, self.task.setting.control);
        if self.standing.depth().is_none() {
            self.standing.offer(grow(Rule::MostParts, game, self.task.first, control)?.tree)?;
        }
        self.standing.raise_depth(self.task.depth_floor(self.standing.least_depth())?);
        Ok((128 * self.one_pass()).clamp(1 << 16, 1 << 26))
    }

    /// The work of trying every guess on every candidate.
    fn one_pass(&self) -> u64 {
        let game = self.task.setting.game;
        (game.secrets.len() * game.deck.blocks()) as u64
    }

    fn take_turns(&mut self) -> Result<Status, Halt> {
        let mut quota = self.begin()?;
        loop {
            if let Some(depth) = self.standing.open_depth() {
                self.depth_turn(depth, quota)?;
            }
            if self.standing.is_infeasible() {
                return Ok(Status::Infeasible);
            }
            let is_hopeful = self.hope_ends.is_none_or(|end| Instant::now() < end);
            let shares = if is_hopeful { Shares::HOPEFUL } else { Shares::HEDGED };
            if self.standing.open_depth().is_none() {
                if let Some(cost) = self.value_turn(quota, shares)? {
                    // Whichever tree got there first, the result is the one that every run builds.
                    self.standing.crown(self.task.build(&self.standing.prices())?, cost)?;
                    return Ok(Status::Optimal);
                }
            } else if self.standing.depth().is_some() && self.aim.objective != Objective::Depth {
                self.value_turn(if is_hopeful { quota / 8 } else { quota }, shares)?;
            }
            // Turns soon grow slowly, so that their finds show. But they always grow, so that each
            // gets further than the last, however little the memo holds.
            quota = quota.saturating_add(quota / if quota < 1 << 27 { 2 } else { 10 });
        }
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
    fn value_turn(&mut self, quota: u64, shares: Shares) -> Result<Option<Cost>, Halt> {
        let prices = self.standing.prices();
        let (mut sketcher, mut ladder) = match self.value.take() {
            Some((sketcher, ladder)) if *sketcher.prices() == prices => (sketcher, ladder),
            _ => (
                Sketcher::new(self.task, prices.clone()),
                Ladder::new(self.task, prices.clone(), self.standing.floor())?,
            ),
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
