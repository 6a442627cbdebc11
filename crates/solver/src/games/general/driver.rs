//! From a heuristic's tree to a proof: the bound rises and the tree gets better until they meet.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use numball_core::{Objective, Status, Tree};

use super::basis::Basis;
use super::costs::Measure;
use super::grow::{Choose, Grower, Path};
use super::kind::Kind;
use super::search::{Search, Task};
use super::span::Window;
use crate::anytime::{Outcome, Played, within_bound};
use crate::engine::{Cost, INFEASIBLE, Id};
use crate::error::Error;
use crate::host::Supervisor;
use crate::monitor::{Progress, SMALL};
use crate::question::{Question, Strategy};

/// The work in each of the first turns. It doubles whenever a turn is too short.
const FIRST_QUOTA: u64 = 1 << 20;

/// The guesses at each position that the first narrow search tries.
const FIRST_WIDTH: usize = 2;

/// After this share of the time, a large tree is finished in haste, so that there is time to replay it.
const HASTE_FROM: f64 = 0.5;

pub(super) struct Driver<'a, K: Kind> {
    pub kind: &'a K,
    pub start: &'a K::State,
    pub basis: Basis<'a>,
    pub supervisor: &'a Supervisor,
    /// The bytes that one tree may take.
    pub allowed: u64,
    /// The heuristic whose tree the search begins with.
    pub first_strategy: Strategy,
    /// Replays a tree with the plain scorer.
    pub replay: &'a (dyn Fn(Tree) -> Result<Played, Error> + Sync),
    /// Is given what a stop would give, before each round of the exact search.
    pub on_round: Option<&'a (dyn Fn(Outcome) + Sync)>,
}

/// What the exact search has so far.
struct Standing {
    objective: Objective,
    cap: Option<u32>,
    /// The best tree that keeps the cap.
    best: Option<Played>,
    /// For each measure, the least value that is still possible.
    bounds: [Cost; 2],
    /// No tree is shallower. With costs, the first of those bounds says nothing of that.
    least_depth: u32,
    has_costs: bool,
}

impl Standing {
    fn value(played: &Played, measure: Measure) -> Cost {
        let stats = &played.stats;
        match measure {
            Measure::Worst => stats.costs.map_or(stats.worst().into(), |costs| costs.worst),
            Measure::Total => stats.costs.map_or(stats.total, |costs| costs.total),
        }
    }

    /// What the objective makes least, one after the other.
    fn measures(&self) -> &'static [Measure] {
        match self.objective {
            Objective::Depth => &[Measure::Worst],
            Objective::Average => &[Measure::Total],
            _ => &[Measure::Worst, Measure::Total],
        }
    }

    /// Takes the tree if it keeps the cap, and is better.
    fn offer(&mut self, played: Played) {
        let values =
            |own: &Played| Vec::from_iter(self.measures().iter().map(|&by| Self::value(own, by)));
        let is_legal = self.cap.is_none_or(|cap| played.stats.worst() <= cap);
        if is_legal && self.best.as_ref().is_none_or(|best| values(&played) < values(best)) {
            self.best = Some(played);
        }
    }

    fn worst_bound(&self) -> u32 {
        let proved = if self.has_costs { 0 } else { self.bounds[Measure::Worst as usize] };
        match self.cap {
            Some(cap) if self.bounds.contains(&INFEASIBLE) => self.least_depth.max(cap + 1),
            _ => self.least_depth.max(proved as u32),
        }
    }

    fn is_infeasible(&self) -> bool {
        self.cap.is_some_and(|cap| self.worst_bound() > cap)
    }

    fn progress(&self) -> Progress {
        let measure = self.measures()[self.measures().len() - 1];
        Progress {
            value: self.best.as_ref().map(|best| Self::value(best, measure)),
            worst: self.best.as_ref().map(|best| best.stats.worst()),
            bound: (!self.is_infeasible()).then_some(self.bounds[measure as usize]),
            worst_bound: Some(self.worst_bound()),
            ..Progress::default()
        }
    }
}

impl<'a, K: Kind> Driver<'a, K> {
    /// The tree of a heuristic, and whether it is whole. Once the work is stopped, the rest is
    /// finished in haste.
    pub fn play_by(&self, strategy: Strategy, opening: &[Id]) -> Result<(Played, bool), Error> {
        let [is_large, was_stopped] = [false; 2].map(AtomicBool::new);
        let choose = |at: &K::State, _| {
            let is_late =
                is_large.load(Relaxed) && self.supervisor.has_used(HASTE_FROM) == Some(true);
            let is_stopped = is_late || self.basis.context.control.check(1).is_err();
            let chosen =
                if is_stopped { Err(Error::Stopped) } else { self.kind.choose(strategy, at) };
            Error::unless_stopped(chosen)?.map_or_else(
                || {
                    was_stopped.store(true, Relaxed);
                    self.kind.hasty_guess(at)
                },
                Ok,
            )
        };
        let grower = self.grower(opening, &choose);
        is_large.store(grower.estimate(self.start)? > SMALL as u64, Relaxed);
        let played = (self.replay)(grower.grow(self.start, Path::default())?)?;
        Ok((played, !was_stopped.load(Relaxed)))
    }

    fn grower<'b>(&'b self, opening: &'b [Id], choose: Choose<'b, K::State>) -> Grower<'b, K> {
        Grower::new((self.kind, self.basis), opening, choose, self.allowed)
    }

    pub fn task(&self, measure: Measure, cap: Option<u32>, opening: &'a [Id]) -> Task<'a, K> {
        Task { kind: self.kind, basis: self.basis, measure, cap, opening, width: None }
    }

    /// Runs the exact search, starting from a heuristic's tree and the question's own.
    pub fn optimise(&self, question: &Question, opening: &'a [Id]) -> Result<Outcome, Error> {
        let floor = |measure| {
            let search = Search::new(self.task(measure, None, opening));
            search.floor(self.start, search.turn(0)).low
        };
        let mut standing = Standing {
            objective: question.objective,
            cap: question.max_guesses.filter(|&cap| cap as usize <= Tree::MAX_DEPTH),
            best: None,
            bounds: [Measure::Worst, Measure::Total].map(floor),
            least_depth: self.kind.longest(self.start).low as u32,
            has_costs: self.basis.instance.rules.has_costs(),
        };
        if !standing.is_infeasible() {
            if let Some(tree) = question.start() {
                standing.offer((self.replay)(tree.clone())?);
            }
            match self.play_by(self.first_strategy, opening) {
                Err(Error::Stopped) if standing.best.is_some() => {}
                // With a tree to beat or a cap to keep, the search may find a smaller one.
                Err(Error::TreeTooLarge { .. } | Error::TooDeep { .. })
                    if standing.best.is_some() || standing.cap.is_some() => {}
                played => standing.offer(played?.0),
            }
        }
        let mut measures = standing.measures().iter();
        let is_proved = match measures.try_for_each(|&by| self.close(&mut standing, by, opening)) {
            Err(Error::Stopped) => false,
            Err(error @ (Error::TreeTooLarge { .. } | Error::TooDeep { .. }))
                if standing.best.is_some() =>
            {
                self.supervisor.warn(format!("a better tree exists, but {error}"));
                false
            }
            ended => ended.map(|()| true)?,
        };
        let status = match (&standing.best, is_proved) {
            (Some(_), true) => Status::Optimal,
            (Some(_), false) => Status::Bounded,
            (None, true) => Status::Infeasible,
            (None, false) => Status::Unknown,
        };
        for (best, &by) in
            standing.best.iter().flat_map(|best| std::iter::repeat(best).zip(standing.measures()))
        {
            within_bound("value", Standing::value(best, by), standing.bounds[by as usize])?;
        }
        let (progress, counters) = (self.show(&standing), self.basis.context.control.counters());
        Ok(Outcome { status, progress, best: standing.best, counters })
    }

    fn show(&self, standing: &Standing) -> Progress {
        let progress = standing.progress();
        self.supervisor.progress().clone_from(&progress);
        progress
    }

    /// Closes the gap for one measure. Two searches take turns, since either may be the easy one:
    /// one raises the bound in growing steps, and a narrow one looks for a better tree.
    fn close(&self, standing: &mut Standing, by: Measure, opening: &'a [Id]) -> Result<(), Error> {
        // A cap on the very thing that is measured is only a limit on its value.
        let (cap, ceiling) = match (by, &standing.best) {
            (Measure::Worst, _) if !standing.has_costs => (None, standing.cap.map(|cap| cap + 1)),
            (Measure::Total, Some(best)) if standing.objective == Objective::Worst => {
                (Some(best.stats.worst()), None)
            }
            _ => (standing.cap, None),
        };
        let ceiling = ceiling.map_or(INFEASIBLE, Cost::from);
        let gap = |standing: &Standing| {
            let limit = standing.best.as_ref().map_or(ceiling, |best| Standing::value(best, by));
            limit.saturating_sub(standing.bounds[by as usize])
        };
        let exact = self.task(by, cap, opening);
        let mut narrow = Task { width: Some(FIRST_WIDTH / 2), ..exact }.widened();
        let (mut quota, mut step) = (FIRST_QUOTA, 1 as Cost);
        while gap(standing) > 0 && !standing.is_infeasible() {
            let progress = self.show(standing);
            if let (Some(on_round), Some(best)) = (self.on_round, &standing.best) {
                let (status, best) = (Status::Bounded, Some(best.clone()));
                on_round(Outcome { status, best, progress, counters: Vec::new() });
            }
            // The dearest game is found by halving, since a search tells only on which side it lies.
            step = step.min(if by == Measure::Worst {
                gap(standing).div_ceil(2)
            } else {
                gap(standing)
            });
            let is_last = gap(standing) == 1;
            let raised =
                self.turn(standing, exact, step, if is_last { u64::MAX } else { quota })?;
            step = if raised.is_some() { step.saturating_mul(2) } else { step.div_ceil(2) };
            let mut improved = Some(true);
            if gap(standing) > 1 {
                improved = self.turn(standing, narrow, gap(standing), quota)?;
            }
            if improved == Some(false) {
                narrow = narrow.widened();
            } else if raised.is_none() || improved.is_none() {
                quota = quota.saturating_mul(2);
            }
        }
        Ok(())
    }

    /// Looks for a tree that is less than `step` above the bound, and says whether there is one.
    /// `None` if the quota of work was too small.
    fn turn(
        &self,
        standing: &mut Standing,
        task: Task<'a, K>,
        step: Cost,
        quota: u64,
    ) -> Result<Option<bool>, Error> {
        let bound = &mut standing.bounds[task.measure as usize];
        let limit = *bound + step;
        let window = match task.measure {
            Measure::Worst => Window::within(limit - 1),
            Measure::Total => Window::below(limit),
        };
        let found = self.basis.context.control.turn(quota, || {
            let mut search = Search::new(task);
            search.solve(self.start, search.turn(0), window)
        })?;
        let Some(found) = found else { return Ok(None) };
        if task.width.is_none() {
            *bound = found.low.max(*bound);
        }
        if found.high < limit {
            standing.offer(self.build(task, found.high)?);
        }
        Ok(Some(found.high < limit))
    }

    /// A tree of this value or less, which has been proved to exist.
    fn build(&self, task: Task<'a, K>, value: Cost) -> Result<Played, Error> {
        let unsound = || Error::Unsound(format!("no tree of the proved value {value} was found"));
        let choose = |at: &K::State, Path { played, cost }| {
            let mut search = Search::new(task);
            let budget = match task.measure {
                Measure::Worst => value.checked_sub(cost).ok_or_else(unsound)?,
                Measure::Total => {
                    search.solve(at, search.turn(played), Window::below(INFEASIBLE))?.high
                }
            };
            search.guess_within(at, played, budget.min(INFEASIBLE - 1))?.ok_or_else(unsound)
        };
        let played =
            (self.replay)(self.grower(task.opening, &choose).grow(self.start, Path::default())?)?;
        // A narrow search that has forgotten some of its work may not find the same tree again.
        let is_sound = Standing::value(&played, task.measure) <= value || task.width.is_some();
        if is_sound { Ok(played) } else { Err(unsound()) }
    }
}
