//! The guesses of a game, bag by bag.

use rustc_hash::FxHashMap;

use super::super::mask::Id;
use super::super::simd::{BLOCK, BLOCK_WORDS};
use super::super::words::{Words, copies};
use super::{CLASSES, LONGEST};
use crate::engine::control::{Control, Stopped};

/// From one place's words in a [`Block`] to the next place's.
pub(super) const PLACE: usize = CLASSES * BLOCK_WORDS;

/// So many words of a block can be reached by a place and any byte, so no index needs a check.
pub(super) const REACH: usize = (LONGEST - 1) * PLACE + 256 + BLOCK_WORDS;

/// For each place and each symbol of a bag, which of 512 guesses hold it there.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Block(pub [u64; REACH + BLOCK_WORDS]);

/// For each symbol, a bit for each of its copies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Bag(u128);

impl Bag {
    fn of(word: &[u8], symbols: usize) -> Self {
        let bit = |(copy, &symbol): (usize, &u8)| 1 << (copy * symbols + usize::from(symbol));
        Self(copies(word).zip(word).map(bit).sum())
    }

    /// The strikes plus the balls.
    #[inline(always)]
    pub fn matches(self, other: Self) -> usize {
        (self.0 & other.0).count_ones() as usize
    }
}

/// The guesses of one bag.
pub(super) struct Shelf {
    /// In rising order, a lane for each.
    pub guesses: Vec<Id>,
    /// The bag's symbols, each once and in rising order.
    symbols: Vec<u8>,
    pub first_block: usize,
}

impl Shelf {
    /// For each symbol, where its lanes are among a place's words. Those of other symbols are empty.
    #[inline(always)]
    pub fn offsets(&self) -> [u8; 256] {
        let mut offsets = [(LONGEST * BLOCK_WORDS) as u8; 256];
        for (rank, &symbol) in self.symbols.iter().enumerate() {
            offsets[usize::from(symbol)] = (rank * BLOCK_WORDS) as u8;
        }
        offsets
    }
}

/// A shelf for each bag. Bags that differ only in the names of their symbols share their blocks,
/// which therefore stay in the cache.
#[derive(Default)]
pub(crate) struct Shelves {
    pub(super) bags: Vec<Bag>,
    pub(super) shelves: Vec<Shelf>,
    pub(super) blocks: Vec<Block>,
    /// For each word, the number of its shelf.
    pub(super) shelf_of: Vec<u32>,
}

impl Shelves {
    /// Whether a bag of these words fits its bits.
    pub fn take(words: &Words) -> bool {
        words.length() <= LONGEST && words.length() * words.symbols() <= u128::BITS as usize
    }

    pub fn new(words: &Words, control: &Control) -> Result<Self, Stopped> {
        let (mut all, mut numbers) = (Self::default(), FxHashMap::default());
        for (guess, word) in (0..).zip(words.iter()) {
            control.check(1)?;
            let bag = Bag::of(word, words.symbols());
            let number = *numbers.entry(bag).or_insert_with(|| {
                let mut symbols = word.to_vec();
                symbols.sort_unstable();
                symbols.dedup();
                all.bags.push(bag);
                all.shelves.push(Shelf { guesses: Vec::new(), symbols, first_block: 0 });
                all.shelves.len() - 1
            });
            all.shelves[number].guesses.push(guess);
            all.shelf_of.push(number as u32);
        }
        let mut patterns = FxHashMap::default();
        for shelf in &mut all.shelves {
            control.check(shelf.guesses.len())?;
            shelf.guesses.shrink_to_fit();
            let offsets = shelf.offsets();
            let letters = shelf.guesses.iter().flat_map(|&guess| words.get(guess));
            let pattern = Vec::from_iter(letters.map(|&symbol| offsets[usize::from(symbol)]));
            shelf.first_block = *patterns.entry(pattern).or_insert_with_key(|pattern| {
                let (first, length) = (all.blocks.len(), words.length());
                all.blocks.extend(pattern.chunks(BLOCK * length).map(|own| block(own, length)));
                first
            });
        }
        Ok(all)
    }
}

/// The block of some words, in which each symbol is written as its offset.
fn block(words: &[u8], length: usize) -> Block {
    let mut block = Block([0; _]);
    for (lane, word) in words.chunks(length).enumerate() {
        for (place, &offset) in word.iter().enumerate() {
            block.0[place * PLACE + usize::from(offset) + lane / 64] |= 1 << (lane % 64);
        }
    }
    block
}
