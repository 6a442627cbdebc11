//! A few guesses, packed into the lanes of few vectors, for questions too dear to ask of all.

use super::kernels::{CountRebates, CountSizes, Grid, Scan};
use super::mask::{Id, Mask};
use super::numbers::Numbers;
use super::simd::Processor;
use super::sizes::{Measure, Penalty};
use super::sliced::{LANES, Planes, Scoring, Sliced, Sums};
use super::subsets::CELLS;
use crate::engine::control::{Control, Stopped};

/// Its answers have a number for each place in the list of its guesses.
pub(crate) struct Packed<'a> {
    sliced: &'a Sliced,
    sums: &'a Sums,
    processor: Processor,
    planes: Planes,
    lanes: Mask,
}

impl<'a> Packed<'a> {
    /// Whether the replies are Mastermind's, and few.
    pub(super) fn suits(sliced: &Sliced) -> bool {
        sliced.scoring == Scoring::PEGS && (3..=5).contains(&sliced.words.length())
    }

    pub(super) fn new(sliced: &'a Sliced, processor: Processor, guesses: &[Id]) -> Self {
        let (sums, planes) = sliced.pack(guesses);
        Self { sliced, sums, processor, planes, lanes: Mask::first(guesses.len()) }
    }

    /// Each guess's penalty. Its ceiling is not heeded.
    pub fn penalties(
        &self,
        set: &[Id],
        penalty: &Penalty,
        control: &Control,
    ) -> Result<Numbers, Stopped> {
        let mut sums = self.zeros(penalty.greatest(set.len()));
        let (grid, scan) =
            (self.sums.grid(&self.planes), Scan { set, guesses: &self.lanes, control });
        let (measure, admitted) = (Measure::Penalty(penalty, &mut sums), &mut self.lanes.clone());
        self.processor.run(CountSizes { grid, scan, measure, admitted })?;
        Ok(sums)
    }

    /// For each guess, the parts that one of their candidates separates or splits into `most - 1`,
    /// plus those that one splits into `most`.
    pub fn rebates(&self, set: &[Id], most: usize, control: &Control) -> Result<Numbers, Stopped> {
        let mut counts = self.zeros(2 * CELLS as u64);
        let (grid, scan) =
            (self.sums.grid(&self.planes), Scan { set, guesses: &self.lanes, control });
        let (processor, cells) = (self.processor, self.cells(set));
        let (cells, rebates) = (cells.as_flattened(), &mut counts);
        grid.with_shape(CountRebates { processor, grid, scan, cells, most, rebates })?;
        Ok(counts)
    }

    fn zeros(&self, greatest: u64) -> Numbers {
        Numbers::zeros(self.processor, self.lanes.0.len(), greatest)
    }

    /// For each secret, a row with the cell of its reply to each secret.
    fn cells(&self, set: &[Id]) -> Vec<[u8; LANES]> {
        let (length, width) = (self.sliced.words.length(), set.len().div_ceil(LANES));
        // What each fact adds to the cell of each secret: 1 for a strike, and a column for a match.
        let mut steps = vec![[0; LANES]; self.sliced.fact_count() * width];
        for (index, &secret) in set.iter().enumerate() {
            for (place, fact) in self.sliced.facts(secret).iter().enumerate() {
                steps[fact.index() * width + index / LANES][index % LANES] =
                    if place < length { 1 } else { length as u8 + 1 };
            }
        }
        let mut cells = vec![[0; LANES]; set.len() * width];
        self.processor.widen(
            #[inline(always)]
            || {
                for (row, &secret) in cells.chunks_exact_mut(width).zip(set) {
                    for fact in self.sliced.facts(secret) {
                        for (cells, steps) in row.iter_mut().zip(&steps[fact.index() * width..]) {
                            *cells = std::array::from_fn(|lane| cells[lane] + steps[lane]);
                        }
                    }
                }
            },
        );
        cells
    }
}
