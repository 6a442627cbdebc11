//! The bit-sliced back end, which stores no reply.
//!
//! It keeps the guesses on their side, as [`Planes`], and works a secret's replies out from them.

mod bags;
mod keys;
mod letters;
mod planes;
mod reply_bits;
mod scoring;
mod sums;

use std::sync::{Arc, Mutex, OnceLock};

pub(super) use bags::Bags;
pub(super) use keys::{Columns, LANES, Print};
pub(super) use letters::{LetterKeys, Letters};
pub(crate) use planes::Planes;
pub(crate) use scoring::{Matches, Scoring};
pub(super) use sums::Sums;

use self::reply_bits::SlicedBits;
use self::sums::SumGrid;
use super::best::Shelves;
use super::mask::Id;
use super::words::Words;
use crate::engine::control::{Control, Stopped};
use crate::engine::threads::lock;

/// The words of a game, in the forms that the kernels read. Every word is a guess.
pub(crate) struct Sliced {
    pub(super) scoring: Scoring,
    pub(super) words: Arc<Words>,
    pub(super) prints: Option<Vec<Print>>,
    planes: Planes,
    sums: Option<Sums>,
    /// Made when they are first needed, as only the exact search uses them.
    bags: OnceLock<Option<Bags>>,
    /// Likewise for the heuristics. One thread makes them, and holds the lock meanwhile.
    shelves: OnceLock<Box<Shelves>>,
    shelving: Mutex<()>,
    /// Made when they are first needed, for tiles. Those have no sums, which leaves the room.
    letters: OnceLock<Option<Letters>>,
}

impl Sliced {
    /// The bytes for each word, at most.
    pub fn size(length: usize, symbols: usize) -> usize {
        length + size_of::<Print>() + 3 * Planes::size(length, symbols) + Sums::size(length)
    }

    pub fn new(words: Arc<Words>, scoring: Scoring) -> Self {
        let planes = Planes::new(&words);
        let sums = Sums::new(&planes, &words, scoring);
        Self {
            scoring,
            prints: Print::all(&words, scoring),
            words,
            planes,
            sums,
            bags: OnceLock::new(),
            shelves: OnceLock::new(),
            shelving: Mutex::default(),
            letters: OnceLock::new(),
        }
    }

    pub(super) fn grid(&self) -> Option<SumGrid<'_>> {
        self.sums.as_ref().map(|sums| sums.grid(&self.planes))
    }

    /// The guesses by their bags, if those bound their parts, and the sums to score them with.
    pub(super) fn bags(&self) -> Option<(&Bags, &Sums)> {
        let bags = self
            .bags
            .get_or_init(|| (self.scoring == Scoring::PEGS).then(|| Bags::new(&self.words))?);
        bags.as_ref().zip(self.sums.as_ref())
    }

    /// Planes of just these guesses, and the sums to score them with. The replies are Mastermind's.
    pub(super) fn pack(&self, guesses: &[Id]) -> (&Sums, Planes) {
        let sums = self.sums.as_ref().expect("the replies are sums");
        (sums, self.planes.with_lanes(guesses.iter().map(|&guess| sums.facts(guess))))
    }

    /// The guesses bag by bag, if the bag decides the matches.
    pub(super) fn shelves(&self, control: &Control) -> Result<Option<&Shelves>, Stopped> {
        if self.shelves.get().is_none()
            && self.scoring == Scoring::PEGS
            && Shelves::take(&self.words)
        {
            let _alone = lock(&self.shelving);
            if self.shelves.get().is_none() {
                _ = self.shelves.set(Box::new(Shelves::new(&self.words, control)?));
            }
        }
        Ok(self.shelves.get().map(Box::as_ref))
    }

    /// The letters of the guesses, if the replies are tiles.
    pub(super) fn letters(&self) -> Option<&Letters> {
        self.letters.get_or_init(|| Letters::new(&self.words, self.scoring)).as_ref()
    }

    /// The facts that a word's replies sum: one for each place, and then one for each match.
    #[inline(always)]
    pub(super) fn facts(&self, word: Id) -> &[planes::Fact] {
        self.sums.as_ref().map_or(&[], |sums| sums.facts(word))
    }

    pub(super) fn fact_count(&self) -> usize {
        2 * self.words.length() * self.words.symbols()
    }

    pub(super) fn bits(&self) -> SlicedBits<'_> {
        SlicedBits::new(&self.words, &self.planes, self.scoring)
    }

    /// The keys of replies are below this.
    pub(super) fn key_range(&self) -> usize {
        keys::range(self.scoring, self.words.length())
    }

    /// No guess makes more parts than this, the hit included.
    pub(super) fn most_parts(&self) -> usize {
        let length = self.words.length();
        match self.sums {
            _ if self.scoring == Scoring::STRIKES => length + 1,
            Some(_) => (length + 1) * (length + 2) / 2,
            None => self.key_range() + 1,
        }
    }
}
