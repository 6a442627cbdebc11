//! Good sets with no proof: a quick one, a greedy one, and a search that swaps one guess at a time.

use std::collections::VecDeque;

use fastrand::Rng;

use super::classes::{Classes, Found};
use super::part_counter::PartCounter;
use super::set::check_grace;
use crate::engine::partition::Mask;
use crate::engine::{Id, Stopped};

/// Adds the guess that makes the most classes, until there are `size` or no class is shared. Once
/// it is stopped, it takes any guess that splits the largest class, for as long as its grace lasts.
pub(super) fn greedy(size: usize, counter: &mut PartCounter) -> Result<Found, Stopped> {
    let game = counter.game;
    let (mut guesses, mut classes) = (Vec::new(), Classes::of(game.secrets()));
    while guesses.len() < size && !classes.are_separated() {
        check_grace(game, guesses.len(), counter.control)?;
        let guess = match best_additions(&classes, game.backend.all().clone(), counter) {
            Ok((best, _)) => best.next_from(0).expect("a game has a guess"),
            Err(Stopped) => {
                let obvious = game.obvious_guesses(&classes.shared[0]);
                obvious[obvious.len() / 2]
            }
        };
        classes = classes.after(guess, counter);
        guesses.push(guess);
    }
    Ok(Found { guesses, classes: classes.count() })
}

/// Those of `guesses` that make the most classes, and how many that is.
fn best_additions(
    classes: &Classes,
    mut guesses: Mask,
    counter: &mut PartCounter,
) -> Result<(Mask, usize), Stopped> {
    let parts = counter.parts(&classes.shared, &guesses)?.keep_greatest(&mut guesses);
    Ok((guesses, classes.alone + parts as usize))
}

/// A tabu search among the sets of one size. Each step makes the swap that gives the most classes,
/// even if they are fewer than before, and may not undo a recent swap.
pub(super) struct Swapper {
    guesses: Vec<Id>,
    /// The guesses that left last. They may not come back yet.
    tabu: VecDeque<Id>,
    /// Where the last guess came in. It may not leave yet.
    newest: Option<usize>,
    random: Rng,
}

impl Swapper {
    /// How many guesses are tried for leaving, in one step.
    const BREADTH: usize = 8;
    /// For how many steps a guess stays out.
    const TENURE: usize = 12;
    /// One step in so many brings in a random guess, which leads away from a set and its twins.
    const KICK: u32 = 200;

    /// Starts from `size` of the guesses, which the seed picks.
    pub fn new(guesses: &[Id], size: usize, seed: u64) -> Self {
        let (mut guesses, mut random) = (guesses.to_vec(), Rng::with_seed(seed));
        random.shuffle(&mut guesses);
        guesses.truncate(size);
        Self { guesses, tabu: VecDeque::new(), newest: None, random }
    }

    pub fn size(&self) -> usize {
        self.guesses.len()
    }

    /// Swaps for about `quota` of work, or until it is stopped or separates all candidates. Returns
    /// the best set on the way.
    pub fn run(&mut self, quota: u64, counter: &mut PartCounter) -> Option<Found> {
        let (mut best, all) = (None::<Found>, counter.game.secrets().len());
        while counter.work() < quota && best.as_ref().is_none_or(|best| best.classes < all) {
            let Ok(Some(classes)) = self.step(counter) else { break };
            if best.as_ref().is_none_or(|best| classes > best.classes) {
                best = Some(Found { guesses: self.guesses.clone(), classes });
            }
        }
        best
    }

    /// Returns the classes of the new set, or `None` if there is nothing to swap.
    fn step(&mut self, counter: &mut PartCounter) -> Result<Option<usize>, Stopped> {
        let (game, size) = (counter.game, self.size());
        let spare = game.backend.guesses() - size;
        if size == 0 || spare == 0 {
            return Ok(None);
        }
        self.tabu.truncate(Self::TENURE.min(spare / 2));
        let mut open = game.backend.all().clone();
        self.guesses.iter().chain(&self.tabu).for_each(|&guess| open.remove(guess));
        if self.random.u32(..Self::KICK) == 0 {
            open = game.backend.mask([self.pick(&open)]);
        }
        let mut slots =
            Vec::from_iter((0..size).filter(|&at| size == 1 || Some(at) != self.newest));
        self.random.shuffle(&mut slots);
        let (tried, kept) = slots.split_at(slots.len().min(Self::BREADTH));
        let kept = kept.iter().copied().chain(self.newest.filter(|_| size > 1));
        let base =
            Classes::of(game.secrets()).after_all(kept.map(|at| self.guesses[at]), counter)?;
        let (slot, best, classes) = self.best_swap(&base, tried, &open, counter)?;
        let new = self.pick(&best);
        self.tabu.push_front(std::mem::replace(&mut self.guesses[slot], new));
        self.newest = Some(slot);
        Ok(Some(classes))
    }

    /// The best of `slots` to fill anew, the guesses for it, and the classes that they give. `base`
    /// is what the guesses of all other slots make. Halving the slots shares most of the splitting.
    fn best_swap(
        &self,
        base: &Classes,
        slots: &[usize],
        open: &Mask,
        counter: &mut PartCounter,
    ) -> Result<(usize, Mask, usize), Stopped> {
        if let &[slot] = slots {
            let (best, classes) = best_additions(base, open.clone(), counter)?;
            return Ok((slot, best, classes));
        }
        let mut within = |tried, kept: &[usize]| {
            let first = base.after(self.guesses[kept[0]], counter);
            let classes = first.after_all(kept[1..].iter().map(|&at| self.guesses[at]), counter)?;
            self.best_swap(&classes, tried, open, counter)
        };
        let (low, high) = slots.split_at(slots.len() / 2);
        let (low, high) = (within(low, high)?, within(high, low)?);
        Ok(if high.2 > low.2 { high } else { low })
    }

    fn pick(&mut self, guesses: &Mask) -> Id {
        let index = self.random.u32(..guesses.count() as u32);
        guesses.iter().nth(index as usize).expect("the index is below the count")
    }
}
