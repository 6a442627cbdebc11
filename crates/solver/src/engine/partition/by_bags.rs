//! Questions about all guesses, answered by ruling out whole bags and measuring only the rest.

use super::kernels::{CountSizes, FlagParts, Grid, Scan};
use super::mask::{Id, Mask};
use super::numbers::Numbers;
use super::part_counts::PartCounts;
use super::simd::{BLOCK_WORDS, Processor};
use super::sizes::{Measure, Penalty};
use super::sliced::{Bags, Planes, Sums};
use crate::engine::control::{Control, Stopped};

/// Gathering a block of guesses takes as long as counting its parts for so many secrets.
const GATHERING: usize = 12;

/// One set of secrets against the bags of a game.
pub(crate) struct ByBags<'a> {
    pub(super) bags: &'a Bags,
    pub(super) sums: &'a Sums,
    pub(super) processor: Processor,
    pub(super) set: &'a [Id],
    pub(super) control: &'a Control<'a>,
    /// How many blocks of guesses had to be measured so far.
    pub blocks: usize,
}

impl ByBags<'_> {
    /// How many blocks the bags themselves fill.
    pub fn bag_blocks(&self) -> usize {
        self.bags.all().0.len() / BLOCK_WORDS
    }

    /// The most parts that a guess makes, or `at_least - 1` if that is more. No candidate may make
    /// `at_least`. `None` if the bags leave so many guesses that a whole pass is quicker.
    pub fn most_parts(&mut self, at_least: usize) -> Result<Option<usize>, Stopped> {
        let Self { bags, sums, processor, set, control, .. } = *self;
        let words = bags.words(&bags.allowing(processor, sums, set, at_least));
        if words.is_empty() {
            return Ok(Some(at_least - 1));
        }
        if words.len() * (set.len() + GATHERING) > bags.guess_words() * set.len() {
            return Ok(None);
        }
        let lanes = self.lanes(&words);
        let parts = Numbers::zeros(processor, lanes.0.len(), set.len().min(31) as u64);
        let mut counts = PartCounts::new(parts, lanes.clone(), None);
        let scan = Scan { set, guesses: &lanes, control };
        bags.with_guesses(&words, |planes| {
            let grid = sums.grid(planes);
            grid.with_shape(FlagParts { processor, grid, scan, counts: &mut counts })
        })?;
        Ok(Some(counts.most(&lanes).max(at_least - 1)))
    }

    /// The least penalty of any guess that keeps the ceiling, or `limit` if that is less.
    pub fn least_penalty(&mut self, penalty: &Penalty, mut limit: u64) -> Result<u64, Stopped> {
        let (bounds, mut bags) = self.bound_bags(penalty, limit)?;
        // The bags that look best go first, as the least of their guesses rules out many others.
        let mut measured = Vec::new();
        for batch in [BLOCK_WORDS, usize::MAX] {
            let mut words = Vec::new();
            while words.len() < batch && !bags.is_empty() {
                let mut best = bags.clone();
                if batch < usize::MAX {
                    bounds.keep_least(&mut best);
                }
                bags.combine(&best, |all, best| all & !best);
                words.extend(self.bags.words(&best));
            }
            words.sort_unstable();
            words.dedup();
            words.retain(|word| measured.binary_search(word).is_err());
            if !words.is_empty() {
                let (penalties, mut admitted) = self.measure(&words, penalty)?;
                if !admitted.is_empty() {
                    limit = limit.min(penalties.keep_least(&mut admitted));
                }
            }
            bags.combine(&bounds.below(limit), |bag, below| bag & below);
            measured = words;
        }
        Ok(limit)
    }

    /// The guesses that keep the ceiling with a penalty below `limit`. Those of the bags that `thin`
    /// drops may be left out.
    pub fn below(
        &mut self,
        penalty: &Penalty,
        limit: u64,
        thin: impl FnOnce(&Planes, &mut Mask),
    ) -> Result<Vec<Id>, Stopped> {
        let mut bags = self.bound_bags(penalty, limit)?.1;
        thin(self.bags.planes(), &mut bags);
        let words = self.bags.words(&bags);
        let (penalties, mut admitted) = self.measure(&words, penalty)?;
        admitted.combine(&penalties.below(limit), |own, below| own & below);
        let guess = |lane: u32| self.bags.guess(words[lane as usize / 64], lane % 64);
        Ok(admitted.iter().filter_map(guess).collect())
    }

    /// For each bag, a penalty that none of its guesses is below. Also the bags for which that is
    /// below `limit`, and which may keep the ceiling.
    fn bound_bags(&self, penalty: &Penalty, limit: u64) -> Result<(Numbers, Mask), Stopped> {
        let (all, grid) = (self.bags.all(), self.bags.grid(self.sums));
        let (bounds, mut admitted) = self.penalise(grid, all, penalty)?;
        admitted.combine(&bounds.below(limit), |bag, below| bag & below);
        Ok((bounds, admitted))
    }

    /// The penalty of each guess in these words, and those that keep the ceiling.
    fn measure(&mut self, words: &[u32], penalty: &Penalty) -> Result<(Numbers, Mask), Stopped> {
        let lanes = self.lanes(words);
        self.bags
            .with_guesses(words, |planes| self.penalise(self.sums.grid(planes), &lanes, penalty))
    }

    fn penalise(
        &self,
        grid: impl Grid,
        lanes: &Mask,
        penalty: &Penalty,
    ) -> Result<(Numbers, Mask), Stopped> {
        let Self { processor, set, control, .. } = *self;
        let mut sums = Numbers::zeros(processor, lanes.0.len(), penalty.greatest(set.len()));
        let (scan, mut admitted) =
            (Scan { set, guesses: lanes, control }, Mask(vec![0; lanes.0.len()]));
        let measure = Measure::Penalty(penalty, &mut sums);
        processor.run(CountSizes { grid, scan, measure, admitted: &mut admitted })?;
        Ok((sums, admitted))
    }

    /// The lanes that gathering these words fills.
    fn lanes(&mut self, words: &[u32]) -> Mask {
        self.blocks += words.len().div_ceil(BLOCK_WORDS);
        Mask::first(64 * words.len())
    }
}
