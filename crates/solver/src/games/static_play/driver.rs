//! Lets the local search and the proof take turns, so that both the set and the bound improve.
//!
//! Turns are measured in work, never in seconds, so a finished search always gives the same set.

use std::convert::Infallible;

use super::classes::{Classes, Found};
use super::local::Swapper;
use super::part_counter::{PartCounter, reach};
use super::proof::Proof;
use crate::engine::partition::Numbers;
use crate::engine::{Context, Stopped};
use crate::host::Supervisor;

/// How many local searches run side by side, whatever the number of threads.
const SWAPPERS: u64 = 4;

/// The work of each in its first turn. It doubles with each turn, up to the second figure.
const FIRST_TURN: u64 = 1 << 12;
const LONGEST_TURN: u64 = 1 << 24;

/// How many times more work the proof gets, when its end would settle the question.
const LAST_PROOF_SHARE: u64 = 3;

pub(super) struct Driver<'a> {
    context: Context<'a>,
    supervisor: &'a Supervisor,
    memory: u64,
    best: Found,
    bound: usize,
    swappers: Vec<Swapper>,
    turn: u64,
    /// The work that the proof may do before the next turn of the local search.
    credit: i64,
}

impl<'a> Driver<'a> {
    /// Starts from the `best` set so far.
    pub fn new(context: Context<'a>, supervisor: &'a Supervisor, memory: u64, best: Found) -> Self {
        let swappers = Vec::new();
        Self { context, supervisor, memory, best, bound: 0, swappers, turn: FIRST_TURN, credit: 0 }
    }

    /// The smallest separating set that was found, and a size that every such set has at least.
    pub fn fewest(mut self) -> (Found, usize) {
        self.bound = self.counting_bound(self.context.game.backend.most_parts());
        _ = self.shrink();
        self.show(self.best.guesses.len());
        (self.best, self.bound)
    }

    /// The best set of up to `size` guesses that was found, and classes that no such set exceeds.
    pub fn most_classes(mut self, size: usize) -> (Found, usize) {
        self.bound = self.candidates().min(reach(self.context.game.backend.most_parts(), size));
        _ = self.improve(size);
        self.show(self.best.classes);
        (self.best, self.bound)
    }

    fn candidates(&self) -> usize {
        self.context.game.secrets().len()
    }

    /// The fewest guesses that have enough lists of replies, if each has `parts` replies.
    fn counting_bound(&self, parts: usize) -> usize {
        let most = self.best.guesses.len();
        (0..most).find(|&size| reach(parts, size) >= self.candidates()).unwrap_or(most)
    }

    fn show(&self, value: usize) {
        let mut progress = self.supervisor.progress();
        (progress.value, progress.bound) = (Some(value as u64), Some(self.bound as u64));
    }

    /// The parts that each guess makes of all candidates, and the most of them.
    fn widths(&self) -> Result<(Numbers, usize), Stopped> {
        let Context { game, control, .. } = self.context;
        let all = game.backend.all();
        let widths =
            PartCounter::new(game, control).parts(&Classes::of(game.secrets()).shared, all)?;
        let most = widths.keep_greatest(&mut all.clone()) as usize;
        Ok((widths, most))
    }

    /// Refutes one size after another from below, while the local search comes down from above.
    fn shrink(&mut self) -> Result<(), Stopped> {
        self.show(self.best.guesses.len());
        let ((widths, most), all) = (self.widths()?, self.candidates());
        self.bound = self.counting_bound(most);
        let mut proof = Proof::new(self.context, self.bound, &widths, self.memory);
        while self.bound < self.best.guesses.len() {
            let size = self.best.guesses.len();
            self.show(size);
            self.context.control.check(usize::MAX)?;
            if self.credit <= 0 {
                let found = self.swap(size - 1, self.bound == size - 1);
                if let Some(found) = found.filter(|found| found.classes == all) {
                    (self.best, self.credit) = (found, 0);
                }
                continue;
            }
            let batch = proof.advance(all)?;
            self.credit -= batch.work as i64;
            if let Some(found) = batch.found {
                self.best = found;
            } else if batch.is_last {
                self.bound += 1;
                proof = Proof::new(self.context, self.bound, &widths, self.memory);
            }
        }
        Ok(())
    }

    /// Seeks a set with one class more than the best, until there is none.
    fn improve(&mut self, size: usize) -> Result<(), Stopped> {
        self.show(self.best.classes);
        let (widths, most) = self.widths()?;
        self.bound = self.bound.min(reach(most, size));
        let mut proof = Proof::new(self.context, size, &widths, self.memory);
        while self.best.classes < self.bound {
            self.show(self.best.classes);
            self.context.control.check(usize::MAX)?;
            if self.credit <= 0 {
                let found = self.swap(size, true);
                self.keep_better(found);
                continue;
            }
            let batch = proof.advance(self.best.classes + 1)?;
            self.credit -= batch.work as i64;
            self.keep_better(batch.found);
            let ceiling = if batch.is_last { 0 } else { proof.ceiling().unwrap_or(self.bound) };
            self.bound = self.bound.min(ceiling).max(self.best.classes);
        }
        Ok(())
    }

    fn keep_better(&mut self, found: Option<Found>) {
        if let Some(found) = found.filter(|found| found.classes > self.best.classes) {
            self.best = found;
        }
    }

    /// One turn of the local search among sets of `size`, which earns the proof its next turn.
    fn swap(&mut self, size: usize, is_last_proof: bool) -> Option<Found> {
        let Context { game, control, .. } = self.context;
        if self.swappers.first().is_none_or(|swapper| swapper.size() != size) {
            let start = |seed| Swapper::new(&self.best.guesses, size, seed);
            self.swappers = (0..SWAPPERS).map(start).collect();
        }
        let turn = self.turn;
        let run = |swapper: &mut Swapper| {
            let mut counter = PartCounter::new(game, control);
            Ok::<_, Infallible>((swapper.run(turn, &mut counter), counter.work().max(turn)))
        };
        let Ok(turns) = control.map(&mut self.swappers, run);
        let work: u64 = turns.iter().map(|(_, work)| work).sum();
        self.credit += (work * if is_last_proof { LAST_PROOF_SHARE } else { 1 }) as i64;
        self.turn = LONGEST_TURN.min(2 * turn);
        turns.into_iter().filter_map(|(found, _)| found).max_by_key(|found| found.classes)
    }
}
