//! A proof in steps, so that there is a rising bound to show before it is done.
//!
//! Each step proves that no tree costs less than some target. The memo carries the work from step
//! to step, and across the pauses between turns.

use super::root::Root;
use crate::engine::{Bound, Cost, INFEASIBLE, Prices, Stopped};

/// A target gets at least this much work, as going on from the root takes some work too.
const LEAST_PATIENCE: u64 = 1 << 26;

/// From turns of this length on, measuring how far they come takes little time beside them.
const MEASURED_FROM: u64 = 1 << 24;

/// What is proved under one set of prices.
pub(super) struct RisingTargets<'a> {
    root: Root<'a>,
    prices: Prices,
    pub bound: Bound,
    /// About which share of the whole proof is done.
    pub share: Option<f64>,
    /// From the bound to the next target.
    step: Cost,
    /// The work on the last target, and on this one so far.
    last_work: u64,
    work: u64,
}

impl<'a> RisingTargets<'a> {
    /// No tree costs less than `known`.
    pub fn new(root: Root<'a>, prices: Prices, known: Cost) -> Result<Self, Stopped> {
        let floor = root.floor(&prices)?.max(known);
        let step = (floor / 256).max(1);
        Ok(Self {
            root,
            prices,
            bound: Bound::AtLeast(floor),
            share: None,
            step,
            last_work: 0,
            work: 0,
        })
    }

    /// Whether the least cost is known, or that no tree keeps the cap.
    pub fn is_done(&self) -> bool {
        self.bound.settles(INFEASIBLE)
    }

    /// Climbs for about `quota`. Some tree costs `upper`, unless that is [`INFEASIBLE`].
    pub fn climb(&mut self, quota: u64, upper: Cost) -> Result<(), Stopped> {
        let control = self.root.context.control;
        let end = control.work().saturating_add(quota);
        while !self.is_done() && control.work() < end {
            let target = self.bound.cost().saturating_add(self.step).min(upper.saturating_add(1));
            let start = control.work();
            let is_reached = self.aim((end - start).min(self.patience()), target)?;
            self.work += control.work() - start;
            if is_reached {
                self.adapt_step();
            } else if self.patience() == 0 {
                // The memo keeps the work, and a nearer target turns it into a bound.
                (self.step, self.last_work) = (self.step / 2, std::mem::take(&mut self.work) / 2);
            }
        }
        Ok(())
    }

    /// Goes straight for the whole proof, for about `quota`.
    pub fn prove_all(&mut self, quota: u64, upper: Cost) -> Result<(), Stopped> {
        if quota > 0 && !self.is_done() {
            let (root, prices, target) = (self.root, &self.prices, upper.saturating_add(1));
            let mut share = None;
            let found = root.context.control.turn(quota, || match quota < MEASURED_FROM {
                true => root.solve(prices, target),
                false => root.solve_measuring(prices, target, &mut share),
            })?;
            self.bound = found.map_or(self.bound, |found| self.bound.and(found));
            self.share = share.into_iter().chain(self.share).reduce(f64::max);
        }
        Ok(())
    }

    fn aim(&mut self, quota: u64, target: Cost) -> Result<bool, Stopped> {
        let found =
            self.root.context.control.turn(quota, || self.root.solve(&self.prices, target))?;
        self.bound = found.map_or(self.bound, |found| self.bound.and(found));
        Ok(found.is_some())
    }

    /// How much more work this target gets, before a nearer one takes its place.
    fn patience(&self) -> u64 {
        match self.step > 1 && self.last_work > 0 {
            true => (3 * self.last_work).max(LEAST_PATIENCE).saturating_sub(self.work),
            false => u64::MAX,
        }
    }

    /// Aims for steps that each take about half as much again as the one before.
    fn adapt_step(&mut self) {
        let work = std::mem::take(&mut self.work);
        if work > 2 * self.last_work && self.last_work > 0 {
            self.step = (self.step / 2).max(1);
        } else if work < self.last_work + self.last_work / 4 {
            self.step = self.step.saturating_add(self.step.div_ceil(2));
        }
        self.last_work = work;
    }
}
