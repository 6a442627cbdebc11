//! Tiles for many guesses against one large set.
//!
//! The tiles of a symbol depend only on the places in which the guess holds it. That symbol with
//! those places is a *letter* here, and a list of words has only a few hundred. So each letter is
//! scored against the set once, and the key of a reply is the sum of the guess's letters.

use rustc_hash::FxHashMap;

use super::super::kernels::Scan;
use super::super::mask::{Id, Mask};
use super::super::part_counts::PartCounts;
use super::super::sizes::Measure;
use super::super::subsets::ones;
use super::super::words::Words;
use super::keys::range;
use super::scoring::Scoring;
use crate::engine::control::Stopped;

/// With more places, there are so many replies that looking through them takes too long.
const LONGEST: usize = 7;

/// No more keys than this are held for one set, which bounds a thread's memory.
const MAX_KEYS: usize = 1 << 20;

/// Secrets in a vector.
const LANES: usize = 16;

type Keys = [u16; LANES];

/// A symbol, and a bit for each place that holds it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Letter {
    symbol: u8,
    places: u8,
}

/// The letters of a game's guesses.
pub(crate) struct Letters {
    letters: Vec<Letter>,
    /// For each guess and place, the number of a letter. A repeated symbol has one with no places.
    spellings: Vec<u16>,
}

impl Letters {
    /// `None` unless the replies are tiles, and not too many.
    pub(super) fn new(words: &Words, scoring: Scoring) -> Option<Self> {
        if scoring != Scoring::Tiles || words.length() > LONGEST {
            return None;
        }
        let (mut letters, mut numbers) = (Vec::new(), FxHashMap::default());
        let mut spellings = Vec::with_capacity(words.count() * words.length());
        for word in words.iter() {
            for (place, &symbol) in word.iter().enumerate() {
                let places = word.iter().rfold(0, |bits, &own| bits << 1 | u8::from(own == symbol));
                let letter = match places.trailing_zeros() as usize == place {
                    true => Letter { symbol, places },
                    false => Letter { symbol: 0, places: 0 },
                };
                spellings.push(*numbers.entry(letter).or_insert_with(|| {
                    letters.push(letter);
                    letters.len() as u16 - 1
                }));
            }
        }
        Some(Self { letters, spellings })
    }

    /// Whether scoring the letters pays for this scan, and fits in memory.
    pub(in super::super) fn suit(&self, scan: Scan) -> bool {
        scan.set.len() * self.letters.len() <= MAX_KEYS && scan.guesses.count() > self.letters.len()
    }
}

/// Every letter, scored against one set. Its methods are plain loops, for `Processor::widen`.
pub(crate) struct LetterKeys<'a> {
    spellings: &'a [u16],
    length: usize,
    scan: Scan<'a>,
    /// For each letter, what it adds to the key of each secret.
    rows: Vec<Keys>,
    /// The keys of the last guess.
    keys: Vec<Keys>,
}

impl<'a> LetterKeys<'a> {
    #[inline(always)]
    pub fn new(letters: &'a Letters, words: &Words, scan: Scan<'a>) -> Self {
        let (length, vectors) = (words.length(), scan.set.len().div_ceil(LANES));
        let mut rows = vec![[0; LANES]; letters.letters.len() * vectors];
        for (vector, secrets) in scan.set.chunks(LANES).enumerate() {
            let mut columns = [[0; LANES]; LONGEST];
            for (lane, &secret) in secrets.iter().enumerate() {
                for (column, &symbol) in columns.iter_mut().zip(words.get(secret)) {
                    column[lane] = symbol.into();
                }
            }
            for (number, letter) in letters.letters.iter().enumerate() {
                rows[number * vectors + vector] = letter.tiles(&columns[..length]);
            }
        }
        Self { spellings: &letters.spellings, length, scan, rows, keys: vec![[0; LANES]; vectors] }
    }

    /// For each secret, the key of its reply. That of the hit is the highest of the game.
    #[inline(always)]
    fn keys(&mut self, guess: Id) -> &[u16] {
        let spelling = &self.spellings[guess as usize * self.length..][..self.length];
        let vectors = self.keys.len();
        let row = |letter: u16| &self.rows[usize::from(letter) * vectors..][..vectors];
        // At Wordle's length, the rows stay in registers.
        if let &[a, b, c, d, e] = spelling {
            let rows = [row(a), row(b), row(c), row(d), row(e)];
            for vector in 0..vectors {
                self.keys[vector] = sum(rows.iter().map(|row| &row[vector]));
            }
        } else {
            for vector in 0..vectors {
                self.keys[vector] = sum(spelling.iter().map(|&letter| &row(letter)[vector]));
            }
        }
        &self.keys.as_flattened()[..self.scan.set.len()]
    }

    /// Counts the parts of each guess, with a flag for each reply.
    #[inline(always)]
    pub fn count_parts(mut self, counts: &mut PartCounts) -> Result<(), Stopped> {
        let (Scan { set, guesses, control }, replies) =
            (self.scan, range(Scoring::Tiles, self.length));
        // Flags are read a word of guesses after they are set, so that no read waits for a write.
        // Any key is within the room that follows a guess's first flag, so none needs a check.
        let stride = replies.next_multiple_of(64);
        let mut flags = vec![0u8; 64 * stride + (1 << u16::BITS)];
        for (at, &word) in guesses.words().iter().enumerate().filter(|(_, word)| **word != 0) {
            control.check(4 * set.len())?;
            for lane in ones(word) {
                let own = &mut flags[lane * stride..][..1 << u16::BITS];
                let (groups, rest) = self.keys((64 * at + lane) as Id).as_chunks::<8>();
                groups
                    .iter()
                    .for_each(|keys| keys.iter().for_each(|&key| own[usize::from(key)] = 1));
                rest.iter().for_each(|&key| own[usize::from(key)] = 1);
            }
            let (mut parts, mut hits) = ([0; 64], 0);
            for lane in ones(word) {
                let own = &mut flags[lane * stride..][..stride];
                let hit = own[replies - 1];
                hits |= u64::from(hit) << lane;
                parts[lane] = take_flags(own) - u16::from(hit);
            }
            if counts.record_word(at, &parts, hits) {
                break;
            }
        }
        Ok(())
    }

    /// Measures the sizes of each guess's parts, and adds those that are admitted to the mask.
    #[inline(always)]
    pub(in super::super) fn measure(
        mut self,
        mut measure: Measure,
        admitted: &mut Mask,
    ) -> Result<(), Stopped> {
        let (Scan { set, guesses, control }, replies) =
            (self.scan, range(Scoring::Tiles, self.length));
        let (mut counters, mut sizes) = (vec![0u32; replies], vec![0; replies]);
        for guess in guesses.iter() {
            control.check(set.len())?;
            self.keys(guess).iter().for_each(|&key| counters[usize::from(key)] += 1);
            let is_hit = std::mem::take(&mut counters[replies - 1]) > 0;
            let mut parts = 0;
            for &size in &counters {
                sizes[parts] = size;
                parts += usize::from(size > 0);
            }
            counters.fill(0);
            if measure.take_one(guess, &sizes[..parts], is_hit) {
                admitted.insert(guess);
            }
        }
        Ok(())
    }
}

impl Letter {
    /// Its tiles as digits of a key, for the secrets that have these symbols in each place. The
    /// copies that stand elsewhere in a secret turn the first places that are not green yellow.
    #[inline(always)]
    fn tiles(self, columns: &[Keys]) -> Keys {
        let (symbol, holds) =
            (u16::from(self.symbol), |place: usize| self.places >> place & 1 == 1);
        let (mut keys, mut spare, mut digit) = ([0; LANES], [0; LANES], 1);
        for (_, column) in columns.iter().enumerate().filter(|&(place, _)| !holds(place)) {
            for lane in 0..LANES {
                spare[lane] += u16::from(column[lane] == symbol);
            }
        }
        for (place, column) in columns.iter().enumerate() {
            if holds(place) {
                for lane in 0..LANES {
                    let green = u16::from(column[lane] == symbol);
                    let yellow = spare[lane].min(1 - green);
                    spare[lane] -= yellow;
                    keys[lane] += digit * (2 * green + yellow);
                }
            }
            digit *= 3;
        }
        keys
    }
}

#[inline(always)]
fn sum<'a>(rows: impl Iterator<Item = &'a Keys>) -> Keys {
    let mut sum = [0; LANES];
    for row in rows {
        for lane in 0..LANES {
            sum[lane] += row[lane];
        }
    }
    sum
}

/// Counts the flags that are set, and clears them.
#[inline(always)]
fn take_flags(flags: &mut [u8]) -> u16 {
    let mut sums = [0u8; 32];
    for group in flags.as_chunks_mut::<32>().0 {
        for lane in 0..32 {
            sums[lane] += group[lane];
        }
        *group = [0; 32];
    }
    sums.iter().map(|&sum| u32::from(sum)).sum::<u32>() as u16
}
