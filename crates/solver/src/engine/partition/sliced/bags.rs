//! Guesses grouped by their bag: the symbols that they hold, in any order.
//!
//! The matches, which are the strikes plus the balls, depend only on the bag, and there are far
//! fewer bags than guesses. The secrets that give a bag m matches differ only in their strikes, so
//! no order of the bag splits them into more than m + 1 parts. With all places matched it is two
//! fewer, beside the hit. So one pass over the bags bounds every guess.

use std::cell::Cell;

use super::super::kernels::{Grid, Shaped, count_flags};
use super::super::mask::{Id, Mask};
use super::super::numbers::at_least;
use super::super::simd::{Kernel, Processor, Vector};
use super::super::words::Words;
use super::planes::{Planes, Slice};
use super::sums::Sums;

pub(crate) struct Bags {
    /// A lane for each bag.
    bags: Planes,
    all: Mask,
    /// A lane for each guess, in the order of the bags.
    guesses: Planes,
    /// The guess of each of those lanes.
    ids: Vec<Id>,
    /// For each bag, the first and the last word of lanes that hold its guesses.
    spans: Vec<[u32; 2]>,
    length: usize,
}

impl Bags {
    /// `None` unless there are several guesses for each bag.
    pub(super) fn new(words: &Words) -> Option<Self> {
        let (length, symbols) = (words.length(), words.symbols());
        if !(3..=5).contains(&length) {
            return None;
        }
        let bag_of = |word: &[u8]| {
            let mut bag = [0; 5];
            bag[..length].copy_from_slice(word);
            bag[..length].sort_unstable();
            bag
        };
        let mut sorted: Vec<([u8; 5], Id)> = words.iter().map(bag_of).zip(0..).collect();
        sorted.sort_unstable();
        let (mut bags, mut spans, mut start) = (Vec::new(), Vec::new(), 0);
        for guesses in sorted.chunk_by(|a, b| a.0 == b.0) {
            bags.extend(&guesses[0].0[..length]);
            spans.push([start / 64, (start + guesses.len() as u32 - 1) / 64]);
            start += guesses.len() as u32;
        }
        let planes = |letters| Planes::new(&Words::new(letters, length, symbols));
        (4 * spans.len() <= sorted.len()).then(|| Self {
            bags: planes(bags),
            all: Mask::of(spans.len(), 0..spans.len() as Id),
            guesses: planes(
                sorted.iter().flat_map(|&(_, guess)| words.get(guess)).copied().collect(),
            ),
            ids: sorted.iter().map(|&(_, guess)| guess).collect(),
            spans,
            length,
        })
    }

    /// Every bag.
    pub fn all(&self) -> &Mask {
        &self.all
    }

    /// How many words of 64 lanes the guesses fill.
    pub fn guess_words(&self) -> usize {
        self.ids.len().div_ceil(64)
    }

    /// The guess in this lane of this word, if there is one.
    pub fn guess(&self, word: u32, lane: u32) -> Option<Id> {
        self.ids.get((64 * word + lane) as usize).copied()
    }

    /// The facts of the bags.
    pub fn planes(&self) -> &Planes {
        &self.bags
    }

    /// The words that hold the guesses of these bags, in rising order.
    pub fn words(&self, bags: &Mask) -> Vec<u32> {
        let mut words: Vec<u32> = Vec::new();
        for &[first, last] in bags.iter().map_while(|bag| self.spans.get(bag as usize)) {
            words.extend(first.max(words.last().map_or(0, |&own| own + 1))..=last);
        }
        words
    }

    /// Calls `job` with planes that hold just these words, one after the other.
    pub fn with_guesses<T>(&self, words: &[u32], job: impl FnOnce(&Planes) -> T) -> T {
        thread_local! {
            static GATHERED: Cell<Planes> = Cell::default();
        }
        let mut planes = GATHERED.take();
        planes.gather(&self.guesses, words);
        let outcome = job(&planes);
        GATHERED.set(planes);
        outcome
    }

    /// The bags that allow a guess which is no candidate to make at least so many `parts` of `set`.
    pub fn allowing(&self, processor: Processor, sums: &Sums, set: &[Id], parts: usize) -> Mask {
        let grid = self.grid(sums);
        grid.with_shape(AllowParts { processor, grid, set, parts })
    }

    pub fn grid<'a>(&'a self, sums: &'a Sums) -> BagGrid<'a> {
        BagGrid { bags: self, sums, slice: self.bags.slice(0) }
    }
}

/// One row, with a cell for each number of matches.
#[derive(Clone, Copy)]
pub(crate) struct BagGrid<'a> {
    bags: &'a Bags,
    sums: &'a Sums,
    slice: Slice<'a>,
}

impl Grid for BagGrid<'_> {
    const IS_TRIANGULAR: bool = false;
    const HAS_BAGS: bool = true;

    #[inline(always)]
    fn with_shape<J: Shaped>(self, job: J) -> J::Output {
        match self.bags.length {
            3 => job.run::<1, 4>(),
            4 => job.run::<1, 5>(),
            5 => job.run::<1, 6>(),
            _ => unreachable!("`Bags::new` admits no other length"),
        }
    }

    #[inline(always)]
    fn at(self, at: usize) -> Self {
        Self { slice: self.bags.bags.slice(at), ..self }
    }

    #[inline(always)]
    fn cell<V: Vector, const ROWS: usize, const COLUMNS: usize>(
        self,
        secret: Id,
    ) -> ([V; ROWS], [V; COLUMNS]) {
        ([V::splat(true); ROWS], self.sums.matches(self.slice, secret))
    }
}

struct AllowParts<'a> {
    processor: Processor,
    grid: BagGrid<'a>,
    set: &'a [Id],
    parts: usize,
}

impl Shaped for AllowParts<'_> {
    type Output = Mask;

    fn run<const ROWS: usize, const COLUMNS: usize>(self) -> Mask {
        self.processor.run(OfLength::<COLUMNS>(self))
    }
}

/// `M` is the length plus 1.
struct OfLength<'a, const M: usize>(AllowParts<'a>);

impl<const M: usize> Kernel for OfLength<'_, M> {
    type Output = Mask;

    #[inline(always)]
    fn run<V: Vector>(self) -> Mask {
        let AllowParts { grid, set, parts, .. } = self.0;
        let mut allowing = grid.bags.all.clone();
        for at in (0..grid.bags.spans.len().div_ceil(64)).step_by(V::WORDS) {
            let grid = grid.at(at);
            // `more[k][m]`: the bags that give more than k secrets m matches, and have room to tell
            // them apart.
            let mut more = [[V::splat(false); M]; M];
            for &secret in set {
                let (_, matches) = grid.cell::<V, 1, M>(secret);
                for m in 0..M {
                    for k in (1..M).rev() {
                        if k <= m && (m + 1 < M || k + 2 < M) {
                            more[k][m] = more[k][m] | (more[k - 1][m] & matches[m]);
                        }
                    }
                    more[0][m] = more[0][m] | matches[m];
                }
            }
            at_least(&count_flags(&more, true), parts).store(&mut allowing.0[at..]);
        }
        allowing
    }
}
