//! The exact search as a user meets it: from the first moment there is a tree and a bound, and
//! both get better until they meet.
//!
//! The driver deals out turns of growing length. A [`Sketcher`] looks for better trees, and a
//! [`Ladder`] proves bounds, first for the depth where that matters, then for the value.

mod aim;
mod ladder;
mod runners_up;
mod sketch;
mod task;

use numball_core::{Clue, Stats, Status, Tree};

pub(crate) use aim::Aim;
pub(crate) use task::Task;

use self::ladder::Ladder;
use self::sketch::Sketcher;
use crate::control::Stopped;
use crate::error::Error;
use crate::heuristic::{Rule, grow};
use crate::monitor::{Progress, Watch};
use crate::search::{Cost, INFEASIBLE, Prices, Technique, tune};

pub(crate) const SKETCH_SIZE: u64 = Sketcher::ENTRY_SIZE;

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

/// A tree that has passed the replay.
pub(crate) struct Played {
    pub tree: Tree,
    pub stats: Stats,
}

impl Played {
    pub fn new(task: Task, clues: &[Clue], tree: Tree) -> Result<Self, Error> {
        let stats = tree.replay(&task.setting.game.rules, clues)?;
        if stats.worst() as usize > Tree::MAX_DEPTH {
            return Err(Error::TooDeep);
        }
        Ok(Self { tree, stats })
    }
}

/// What the exact search ends with.
pub(crate) struct Outcome {
    pub status: Status,
    pub best: Option<Played>,
    pub progress: Progress,
}

impl Outcome {
    /// For a tree that is known to be the best, where none is shallower than `least_depth`.
    pub fn proved(aim: &Aim, played: Played, least_depth: u32) -> Self {
        let depth = played.stats.worst();
        let value = Some(aim.value(aim::cost(&aim.prices(depth), &played.stats), depth));
        let worst_bound = Some(if aim.is_depth_first() { depth } else { least_depth });
        let progress =
            Progress { value, worst: Some(depth), bound: value, worst_bound, positions: 0 };
        Self { status: Status::Optimal, best: Some(played), progress }
    }
}

pub(crate) struct Driver<'a> {
    task: Task<'a>,
    aim: &'a Aim,
    clues: &'a [Clue],
    watch: &'a Watch,
    /// Whether the search may be cut short by the clock, so that its bound matters.
    is_timed: bool,
    best: Option<Played>,
    /// No tree is shallower.
    least_depth: u32,
    shallower: Option<Sketcher<'a>>,
    /// The two searches for the value, under the same prices.
    value: Option<(Sketcher<'a>, Ladder<'a>)>,
}

impl<'a> Driver<'a> {
    pub fn new(
        task: Task<'a>,
        aim: &'a Aim,
        clues: &'a [Clue],
        watch: &'a Watch,
        is_timed: bool,
    ) -> Self {
        Self {
            task,
            aim,
            clues,
            watch,
            is_timed,
            best: None,
            least_depth: 0,
            shallower: None,
            value: None,
        }
    }

    pub fn run(mut self) -> Result<Outcome, Error> {
        let status = match self.take_turns() {
            Ok(status) => status,
            Err(Halt::Stopped) if self.best.is_some() => Status::Bounded,
            Err(Halt::Stopped) => Status::Unknown,
            Err(Halt::Failed(error)) => return Err(error),
        };
        let mut progress = self.report();
        if status == Status::Infeasible {
            progress.bound = None;
        }
        Ok(Outcome { status, best: self.best, progress })
    }

    fn take_turns(&mut self) -> Result<Status, Halt> {
        let (game, control) = (self.task.setting.game, self.task.setting.control);
        let grown = grow(Rule::MostParts, game, self.task.first, control).map_err(Halt::Failed)?;
        self.offer(grown.tree)?;
        self.least_depth = self.task.depth_floor()?;
        let mut quota = (game.secrets.len() as u64 * game.deck.codes().len() as u64 / 512
            * tune(15, 64) as u64)
            .max(1 << 16);
        loop {
            if let Some(depth) = self.open_depth() {
                self.depth_turn(depth, quota)?;
            }
            if self.aim.cap.is_some_and(|cap| self.least_depth > cap) {
                return Ok(Status::Infeasible);
            }
            let is_depth_open = self.open_depth().is_some();
            if self.best.is_some()
                && let Some(cost) =
                    self.value_turn(if is_depth_open { quota / 8 } else { quota })?
                && !is_depth_open
            {
                return self.finish(cost);
            }
            if tune(31, 0) > 0 {
                eprintln!("quota {quota} work {} {:?}", control.work(), self.report());
            }
            quota = quota.saturating_add(quota / 2).min(self.longest_turn());
        }
    }

    /// Turns stop growing, so that what each finds is shown soon. They still get a share of all
    /// work so far, so that each gets further than the last, however little the memo holds.
    fn longest_turn(&self) -> u64 {
        (self.task.setting.control.work() / 8).max(1 << 28)
    }

    fn depth(&self) -> Option<u32> {
        self.best.as_ref().map(|best| best.stats.worst())
    }

    /// The greatest depth at which a tree is wanted and may exist.
    fn open_depth(&self) -> Option<u32> {
        let wanted = match self.depth() {
            Some(depth) => depth.checked_sub(1).filter(|_| self.aim.is_depth_first()),
            None => self.aim.cap,
        };
        wanted.filter(|&depth| depth >= self.least_depth)
    }

    /// Looks for a tree of at most `depth`, or for the proof that there is none.
    fn depth_turn(&mut self, depth: u32, quota: u64) -> Result<(), Halt> {
        let asked = if self.aim.is_depth_first() { self.least_depth } else { depth };
        let prices = Prices::free(asked);
        match self.task.setting.control.turn(quota, || self.task.solve(&prices, 1))? {
            Some(bound) if bound.cost() == 0 => return self.offer(self.task.build(&prices)?),
            Some(_) => self.least_depth = asked + 1,
            None if self.task.setting.techniques.uses(Technique::Sketch) => {
                // The number of secrets that are too deep tells a near miss from a far one.
                let prices = Prices::beyond(depth, None);
                let old = self.shallower.take().filter(|sketcher| *sketcher.prices() == prices);
                let sketcher =
                    self.shallower.insert(old.unwrap_or_else(|| Sketcher::new(self.task, prices)));
                if let Some(tree) = sketcher.improve(quota / 2, 1)? {
                    self.offer(tree)?;
                }
            }
            None => {}
        }
        self.report();
        Ok(())
    }

    /// Works on the value, and returns the least cost once that is known. There is a tree.
    fn value_turn(&mut self, quota: u64) -> Result<Option<Cost>, Halt> {
        let prices = self.aim.prices(self.depth().unwrap_or(0));
        if self.value.as_ref().is_none_or(|(_, ladder)| *ladder.prices() != prices) {
            self.value = None;
            let ladder = Ladder::new(self.task, prices.clone())?;
            self.value = Some((Sketcher::new(self.task, prices.clone()), ladder));
        }
        let mut upper = self.cost(&prices);
        let (sketcher, ladder) = self.value.as_mut().expect("it was just set");
        let mut found = None;
        if self.task.setting.techniques.uses(Technique::Sketch)
            && upper > ladder.bound.cost()
            && !ladder.is_done()
        {
            found = sketcher.improve(quota * tune(16, 4) as u64 / 16, upper)?;
        }
        if let Some(tree) = found {
            self.offer(tree)?;
            upper = self.cost(&prices);
        }
        let (_, ladder) = self.value.as_mut().expect("it was just set");
        ladder.climb(quota * if self.is_timed { 16 } else { tune(17, 1) as u64 } / 16, upper)?;
        ladder.leap(quota * tune(18, 16) as u64 / 16, upper)?;
        let cost = ladder.is_done().then(|| ladder.bound.cost());
        let is_current = prices == self.aim.prices(self.depth().unwrap_or(0));
        self.report();
        Ok(cost.filter(|_| is_current))
    }

    /// Replaces the best tree by the one that every run finds.
    fn finish(&mut self, cost: Cost) -> Result<Status, Halt> {
        let prices = self.aim.prices(self.depth().unwrap_or(0));
        let built = self.task.build(&prices)?;
        self.best = Some(Played::new(self.task, self.clues, built).map_err(Halt::Failed)?);
        match self.cost(&prices) {
            replayed if replayed == cost => Ok(Status::Optimal),
            replayed => {
                Err(Halt::Failed(Error::Unsound(format!("it costs {replayed}, not {cost}"))))
            }
        }
    }

    fn cost(&self, prices: &Prices) -> Cost {
        self.best.as_ref().map_or(INFEASIBLE, |best| aim::cost(prices, &best.stats))
    }

    /// Keeps the tree if it is the best so far.
    fn offer(&mut self, tree: Tree) -> Result<(), Halt> {
        let played = Played::new(self.task, self.clues, tree).map_err(Halt::Failed)?;
        let to_beat = self.best.as_ref().and_then(|best| self.aim.merit(&best.stats));
        if self.aim.merit(&played.stats).is_some_and(|new| to_beat.is_none_or(|old| new < old)) {
            self.best = Some(played);
        }
        self.report();
        Ok(())
    }

    /// Tells the monitor where the search stands.
    fn report(&self) -> Progress {
        let prices = self.aim.prices(self.depth().or(self.aim.cap).unwrap_or(0));
        let ladder = self.value.as_ref().filter(|(_, ladder)| *ladder.prices() == prices);
        let first_guess =
            prices.charge(0, self.task.setting.game.weight_of(&self.task.setting.game.secrets));
        let trivial =
            if self.least_depth > 0 && first_guess < INFEASIBLE { first_guess } else { 0 };
        let floor = ladder.map_or(trivial, |(_, ladder)| ladder.bound.cost());
        let progress = Progress {
            value: self.depth().map(|depth| self.aim.value(self.cost(&prices), depth)),
            worst: self.depth(),
            bound: Some(self.aim.value(floor, self.least_depth)),
            worst_bound: Some(self.least_depth),
            positions: 0,
        };
        *self.watch.progress() = progress.clone();
        progress
    }
}
