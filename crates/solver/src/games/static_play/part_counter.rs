//! The questions that static play asks of the back end, and a count of their work.

use crate::engine::partition::{Mask, Numbers, Splitter};
use crate::engine::{Control, Id, Meter, NumberedGame, Stopped};

/// One thread's way to the back end. Here the hit is always a part like any other.
pub(super) struct PartCounter<'a> {
    pub game: &'a NumberedGame,
    pub control: &'a Control<'a>,
    meter: Meter<'a>,
}

impl<'a> PartCounter<'a> {
    /// The work of a call, however small its set.
    const CALL: usize = 16;

    pub fn new(game: &'a NumberedGame, control: &'a Control<'a>) -> Self {
        Self { game, control, meter: Meter::new(control) }
    }

    /// The work so far. It depends on neither the machine nor the threads.
    pub fn work(&self) -> u64 {
        self.meter.work()
    }

    pub fn splitter<'b>(&mut self, set: &'b [Id]) -> Splitter<'b>
    where
        'a: 'b,
    {
        self.meter.add(Self::CALL + set.len() / 2);
        self.control.pace(set.len());
        self.game.backend.splitter(set)
    }

    /// Counts the work of going through so many masks.
    pub fn count_masks(&mut self, masks: usize) {
        self.meter.add(masks * self.game.backend.blocks() / 2);
    }

    fn count_pass(&mut self, set: &[Id], guesses: &Mask) -> Result<(), Stopped> {
        let slowness = if self.game.backend.is_fast() { 1 } else { set.len().min(64) / 2 };
        self.meter.add(Self::CALL + set.len() * guesses.blocks() * slowness);
        self.meter.add_position();
        self.control.check(set.len())
    }

    /// For each of `guesses`, how many parts it makes of `set`, added to `sums`.
    pub fn add_parts(
        &mut self,
        set: &[Id],
        guesses: &Mask,
        sums: &mut Numbers,
    ) -> Result<(), Stopped> {
        self.count_pass(set, guesses)?;
        self.game.backend.count_parts(set, guesses, false, self.control)?.add_to(sums);
        Ok(())
    }

    /// For each of `guesses`, how many parts it makes of all the `classes` together.
    pub fn parts(&mut self, classes: &[Vec<Id>], guesses: &Mask) -> Result<Numbers, Stopped> {
        let mut sums = self.game.backend.numbers(self.game.secrets().len() as u64);
        for class in classes {
            self.add_parts(class, guesses, &mut sums)?;
        }
        Ok(sums)
    }

    /// The most parts that one of `guesses` makes of `set`, or 0 if there is no guess.
    pub fn most_parts(&mut self, set: &[Id], guesses: &Mask) -> Result<usize, Stopped> {
        let mut parts = self.game.backend.numbers(set.len() as u64);
        self.add_parts(set, guesses, &mut parts)?;
        Ok(parts.keep_greatest(&mut guesses.clone()) as usize)
    }

    /// Keeps the guesses that give each member of `set` a reply of its own.
    pub fn keep_separating(&mut self, set: &[Id], guesses: &mut Mask) -> Result<(), Stopped> {
        self.count_pass(set, guesses)?;
        let counts = self.game.backend.count_parts(set, guesses, false, self.control)?;
        let (enough, size) = (&counts.parts, set.len() as u64);
        // With the hit, one part fewer will do.
        let mut short = enough.below(size);
        short.combine(&counts.hits, |short, hit| short & !hit);
        guesses.combine(&short, |own, short| own & !short);
        if !counts.hits.is_empty() {
            guesses.combine(&enough.below(size - 1), |own, short| own & !short);
        }
        Ok(())
    }

    /// Keeps the guesses that leave no part of `set` larger than `limit`, which is at least 1.
    pub fn keep_within(
        &mut self,
        set: &[Id],
        limit: usize,
        guesses: &mut Mask,
    ) -> Result<(), Stopped> {
        if limit < set.len() {
            self.count_pass(set, guesses)?;
            let largest = self.game.backend.largest(set, guesses, self.control)?;
            guesses.combine(&largest.below(limit as u64 + 1), |own, within| own & within);
        }
        Ok(())
    }
}

/// The most classes that so many guesses make of one, if each makes at most `parts` of it.
pub(super) fn reach(parts: usize, guesses: usize) -> usize {
    parts.max(1).saturating_pow(guesses.try_into().unwrap_or(u32::MAX))
}
