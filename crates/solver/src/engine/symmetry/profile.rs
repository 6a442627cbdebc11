//! What a set looks like whatever its symbols are called: how often each stands in each place.

use crate::engine::partition::{Id, Words};

/// Counts for each symbol, a lane for each place.
pub(super) type ByPlace = [u32; 16];

#[derive(Default)]
pub(super) struct Profile {
    pub rows: Vec<ByPlace>,
    /// For each place, a hash that no renaming of the set changes.
    pub place_marks: ByPlace,
}

impl Profile {
    #[inline(always)]
    pub fn measure(&mut self, words: &Words, set: &[Id]) {
        self.rows.clear();
        self.rows.resize(words.symbols(), [0; 16]);
        for &secret in set {
            for (place, &symbol) in words.get(secret).iter().enumerate() {
                self.rows[usize::from(symbol)][place % 16] += 1;
            }
        }
        self.place_marks = [0; 16];
        for row in &self.rows {
            let spread = |count: u32, by: u32| count.wrapping_mul(count.wrapping_add(by));
            let symbol_mark = row.iter().fold(0u32, |sum, &k| sum.wrapping_add(spread(k, 0x9e37)));
            let symbol_mark = symbol_mark.wrapping_mul(symbol_mark ^ 0x85eb_ca6b);
            for (mark, &count) in self.place_marks.iter_mut().zip(row) {
                *mark = mark.wrapping_add(spread(count, symbol_mark));
            }
        }
    }
}

/// For each place and symbol, a mark that stays the same when each place is renamed on its own.
/// It is 0 for a symbol that never stands in the place.
#[derive(Default)]
pub(super) struct PlaceMarks {
    marks: Vec<u32>,
    coarser: Vec<u32>,
    symbols: usize,
}

impl PlaceMarks {
    /// Counts are often equal. So they are refined so many times, each time by the marks of the
    /// symbols that stand beside each symbol.
    const REFINEMENTS: usize = 2;

    pub fn measure(&mut self, words: &Words, set: &[Id]) {
        self.symbols = words.symbols();
        self.marks.clear();
        self.marks.resize(words.length() * self.symbols, 0);
        self.coarser.clone_from(&self.marks);
        for _ in 0..=Self::REFINEMENTS {
            std::mem::swap(&mut self.marks, &mut self.coarser);
            self.coarser.iter_mut().for_each(|mark| *mark = scramble(*mark));
            self.marks.fill(0);
            for &secret in set {
                let word = words.get(secret).iter().enumerate();
                let cells = word.map(|(place, &own)| place * self.symbols + usize::from(own));
                let mark = scramble(
                    cells.clone().map(|cell| self.coarser[cell]).fold(0, u32::wrapping_add),
                );
                cells.for_each(|cell| self.marks[cell] = self.marks[cell].wrapping_add(mark));
            }
        }
    }

    /// The marks of each place.
    pub fn places(&self) -> impl Iterator<Item = &[u32]> {
        self.marks.chunks_exact(self.symbols)
    }

    /// One mark for a whole place.
    pub fn sum(marks: &[u32]) -> u32 {
        marks.iter().copied().map(scramble).fold(0, u32::wrapping_add)
    }
}

fn scramble(mark: u32) -> u32 {
    let mixed = mark.wrapping_add(0x9e37_79b9).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35)
}
