//! Finds the parts in which a candidate does better than any guess that misses, for all guesses at once.
//!
//! How a candidate answers another secret does not depend on the guess before it. So each pair of
//! secrets takes a few instructions, which ask for a whole vector of guesses whether the two share a part.

use super::super::numbers::{Numbers, add, at_least};
use super::super::simd::{Kernel, Processor, Vector};
use super::flags::count_flags;
use super::source::{Grid, Scan, Shaped};
use crate::engine::control::Stopped;

/// Bits that tell apart the cells of a triangular grid with up to 6 rows.
const CODE_BITS: usize = 5;

/// A part earns one rebate if a candidate separates it or makes `most - 1` parts of it, and another if
/// a candidate makes `most`.
pub(crate) struct CountRebates<'a, G> {
    pub processor: Processor,
    pub grid: G,
    pub scan: Scan<'a>,
    /// For each secret, a row with the cell of its reply to each secret, as `row + ROWS * column`.
    pub cells: &'a [u8],
    pub most: usize,
    pub rebates: &'a mut Numbers,
}

impl<G: Grid> Shaped for CountRebates<'_, G> {
    type Output = Result<(), Stopped>;

    fn run<const ROWS: usize, const COLUMNS: usize>(self) -> Self::Output {
        // A constant condition keeps the other shapes from being compiled.
        if const { 4 <= ROWS && ROWS <= 6 } {
            self.processor.run(OfShape::<G, ROWS, COLUMNS>(self))
        } else {
            unreachable!("`Packed::suits` admits no other length")
        }
    }
}

struct OfShape<'a, G, const ROWS: usize, const COLUMNS: usize>(CountRebates<'a, G>);

impl<G: Grid, const ROWS: usize, const COLUMNS: usize> Kernel for OfShape<'_, G, ROWS, COLUMNS> {
    type Output = Result<(), Stopped>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let CountRebates { grid, scan, cells, most, rebates, .. } = self.0;
        let bits = if ROWS < 6 { CODE_BITS - 1 } else { CODE_BITS };
        let mut codes = Vec::with_capacity(scan.set.len());
        let mut at = 0;
        while scan.next::<V>(&mut at)?.is_some() {
            let grid = grid.at(at);
            codes.clear();
            for &secret in scan.set {
                codes.push(code(grid.cell::<V, ROWS, COLUMNS>(secret)));
            }
            let mut earned = [[[V::splat(false); COLUMNS]; ROWS]; 2];
            let rows = cells.chunks_exact(cells.len() / scan.set.len());
            for ((&candidate, &own), cells) in scan.set.iter().zip(&codes).zip(rows) {
                let (mut unseen, mut separates) = ([V::splat(true); 64], V::splat(true));
                for (other, &cell) in codes.iter().zip(cells) {
                    let mut is_apart = own[0] ^ other[0];
                    for bit in 1..bits {
                        is_apart = is_apart | (own[bit] ^ other[bit]);
                    }
                    let unseen = &mut unseen[usize::from(cell) % 64];
                    separates = separates & (*unseen | is_apart);
                    *unseen = *unseen & is_apart;
                }
                let mut seen = [[V::splat(false); COLUMNS]; ROWS];
                for column in 0..COLUMNS {
                    for row in 0..(column + 1).min(ROWS - 1) {
                        seen[row][column] = !unseen[row + ROWS * column];
                    }
                }
                let parts = count_flags(&seen, true);
                let earns = [separates | at_least(&parts, most - 1), at_least(&parts, most)];
                let (rows, columns) = grid.cell::<V, ROWS, COLUMNS>(candidate);
                for (earned, earns) in earned.iter_mut().zip(earns) {
                    if earns.any() {
                        for column in 0..COLUMNS {
                            for row in 0..(column + 1).min(ROWS - 1) {
                                earned[row][column] =
                                    earned[row][column] | (earns & rows[row] & columns[column]);
                            }
                        }
                    }
                }
            }
            let mut count = count_flags(&earned[0], true);
            add(&mut count, &count_flags(&earned[1], true));
            rebates.store(at, &count);
            at += V::WORDS;
        }
        Ok(())
    }
}

/// The number of each lane's cell, bit by bit.
#[inline(always)]
fn code<V: Vector, const ROWS: usize, const COLUMNS: usize>(
    (rows, columns): ([V; ROWS], [V; COLUMNS]),
) -> [V; CODE_BITS] {
    let mut code = [V::splat(false); CODE_BITS];
    for column in 0..COLUMNS {
        for row in 0..=column {
            for bit in 0..CODE_BITS {
                if (column * (column + 1) / 2 + row) >> bit & 1 == 1 {
                    code[bit] = code[bit] | (rows[row] & columns[column]);
                }
            }
        }
    }
    code
}
