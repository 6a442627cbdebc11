//! The guesses turned on their side: for each fact about a word, which guesses it is true of.

use super::super::mask::Mask;
use super::super::simd::{BLOCK, BLOCK_WORDS, Line, Vector};
use super::super::words::{Words, copies};

/// A fact about a word: "this place holds this symbol", or "it has this symbol so often".
#[derive(Clone, Copy, Default)]
pub(crate) struct Fact(u32);

impl Fact {
    /// Its place among the facts.
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize / BLOCK_WORDS
    }
}

/// For each block of 512 guesses, a line for each [`Fact`].
#[derive(Default)]
pub(crate) struct Planes {
    lines: Vec<Line>,
    length: usize,
    symbols: usize,
}

impl Planes {
    /// The bytes for each guess.
    pub fn size(length: usize, symbols: usize) -> usize {
        (2 * length * symbols).div_ceil(8)
    }

    pub fn new(guesses: &Words) -> Self {
        let (length, symbols) = (guesses.length(), guesses.symbols());
        let facts = 2 * length * symbols;
        let lines = vec![Line::default(); guesses.count().div_ceil(BLOCK) * facts];
        let mut planes = Self { lines, length, symbols };
        for (index, guess) in guesses.iter().enumerate() {
            let (block, word) = (index / 64 / BLOCK_WORDS, index / 64 % BLOCK_WORDS);
            for (place, (&symbol, earlier)) in guess.iter().zip(copies(guess)).enumerate() {
                for fact in [planes.holds(place, symbol), planes.has_more_than(symbol, earlier)] {
                    let line = block * facts + fact.index();
                    planes.lines[line].0[word] |= 1 << (index % 64);
                }
            }
        }
        planes
    }

    #[inline(always)]
    fn fact(&self, row: usize, symbol: u8) -> Fact {
        assert!(row < 2 * self.length && usize::from(symbol) < self.symbols);
        Fact(((row * self.symbols + usize::from(symbol)) * BLOCK_WORDS) as u32)
    }

    /// That `place` holds `symbol`.
    #[inline(always)]
    pub fn holds(&self, place: usize, symbol: u8) -> Fact {
        self.fact(place, symbol)
    }

    /// That `symbol` stands in more than `count` places.
    #[inline(always)]
    pub fn has_more_than(&self, symbol: u8, count: usize) -> Fact {
        self.fact(self.length + count, symbol)
    }

    /// Planes of the same shape, with a lane for each list of facts.
    pub(super) fn with_lanes<'a>(&self, lanes: impl ExactSizeIterator<Item = &'a [Fact]>) -> Self {
        let facts = 2 * self.length * self.symbols;
        let mut lines = vec![Line::default(); lanes.len().div_ceil(BLOCK).max(1) * facts];
        for (lane, own) in lanes.enumerate() {
            let block = &mut lines[lane / BLOCK * facts..][..facts];
            for fact in own {
                block[fact.index()].0[lane / 64 % BLOCK_WORDS] |= 1 << (lane % 64);
            }
        }
        Self { lines, ..*self }
    }

    /// Becomes these words of the lanes of `source`, one after the other. Lanes after them hold
    /// anything.
    pub(super) fn gather(&mut self, source: &Self, words: &[u32]) {
        (self.length, self.symbols) = (source.length, source.symbols);
        let facts = 2 * self.length * self.symbols;
        let needed = words.len().div_ceil(BLOCK_WORDS).max(1) * facts;
        self.lines.resize(self.lines.len().max(needed), Line::default());
        for (to, &from) in words.iter().enumerate() {
            let (block, word) = (from as usize / BLOCK_WORDS, from as usize % BLOCK_WORDS);
            let own = self.lines[to / BLOCK_WORDS * facts..][..facts].iter_mut();
            for (own, other) in own.zip(&source.lines[block * facts..]) {
                own.0[to % BLOCK_WORDS] = other.0[word];
            }
        }
    }

    /// Drops the guesses that hold `later` with no `earlier` before it.
    pub fn keep_ordered(&self, earlier: u8, later: u8, guesses: &mut Mask) {
        for (block, words) in guesses.0.as_chunks_mut::<BLOCK_WORDS>().0.iter_mut().enumerate() {
            if *words == [0; BLOCK_WORDS] {
                continue;
            }
            let line =
                |fact: Fact| self.lines[block * 2 * self.length * self.symbols + fact.index()].0;
            let mut too_soon = [0; BLOCK_WORDS];
            for place in (0..self.length).rev() {
                let (first, second) =
                    (line(self.holds(place, earlier)), line(self.holds(place, later)));
                for word in 0..BLOCK_WORDS {
                    too_soon[word] = (too_soon[word] & !first[word]) | second[word];
                }
            }
            words.iter_mut().zip(too_soon).for_each(|(own, too_soon)| *own &= !too_soon);
        }
    }

    /// Drops the guesses that hold `later` more often than `earlier`.
    pub fn keep_rarer(&self, earlier: u8, later: u8, guesses: &mut Mask) {
        for (at, word) in guesses.0.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
            let holds =
                |symbol, count| self.slice(at).0[self.has_more_than(symbol, count).0 as usize];
            (0..self.length)
                .for_each(|count| *word &= holds(earlier, count) | !holds(later, count));
        }
    }

    /// Drops the guesses of which the fact is true.
    pub fn drop_if(&self, fact: Fact, guesses: &mut Mask) {
        let lines = self.lines[fact.index()..].iter().step_by(2 * self.length * self.symbols);
        for (words, line) in guesses.0.as_chunks_mut::<BLOCK_WORDS>().0.iter_mut().zip(lines) {
            words.iter_mut().zip(line.0).for_each(|(own, holds)| *own &= !holds);
        }
    }

    /// Those of `guesses` of which all the facts are true.
    pub fn select(&self, facts: &[Fact], guesses: &Mask) -> Mask {
        let mut selected = guesses.clone();
        for (at, word) in selected.0.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
            let slice = self.slice(at);
            *word = facts.iter().fold(*word, |word, fact| word & slice.0[fact.0 as usize]);
        }
        selected
    }

    /// The guesses from word `at` of a mask to the end of their block.
    #[inline(always)]
    pub(super) fn slice(&self, at: usize) -> Slice<'_> {
        let facts = 2 * self.length * self.symbols;
        let block = &self.lines[at / BLOCK_WORDS * facts..][..facts];
        // SAFETY: a `Line` is just its words, with no padding.
        let words =
            unsafe { std::slice::from_raw_parts(block.as_ptr().cast(), facts * BLOCK_WORDS) };
        Slice(&words[at % BLOCK_WORDS..])
    }
}

/// All the facts about one vector of guesses.
#[derive(Clone, Copy)]
pub(super) struct Slice<'a>(&'a [u64]);

impl Slice<'_> {
    /// Which of the guesses the fact is true of.
    #[inline(always)]
    pub fn get<V: Vector>(self, fact: Fact) -> V {
        V::load(&self.0[fact.0 as usize..])
    }

    /// [`get`](Self::get) for the innermost loops.
    ///
    /// # Safety
    /// The fact is from [`Planes`] of the same shape, and the slice began at a multiple of `V::WORDS`.
    #[inline(always)]
    pub unsafe fn get_unchecked<V: Vector>(self, fact: Fact) -> V {
        let start = fact.0 as usize;
        // SAFETY: `fact` checked that the line exists, and the vector ends within that line.
        V::load(unsafe { self.0.get_unchecked(start..start + V::WORDS) })
    }
}
