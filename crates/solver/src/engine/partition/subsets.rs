//! The subsets of one small set of secrets, each a few words of bits.
//!
//! The kernels put guesses in the lanes of a vector. Here a bit is a secret and a word is a reply,
//! so one guess splits 64 secrets in a few dozen instructions. Each candidate's split is kept, which
//! makes it cheap to count the parts that the candidate makes of any subset.

use super::mask::Id;
use super::scorer::Scorer;
use super::simd::{Kernel, Processor, Vector};
use super::sliced::{Scoring, Sliced};

const WORDS: usize = 4;

/// The most replies, which leaves room for strikes and balls at five places.
pub(crate) const CELLS: usize = 24;

/// For 64 secrets, those that give each reply.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct ReplyCells([u64; CELLS]);

/// Strikes and matches have a cell for each pair, in the order of the matches and then the strikes.
/// For each bit of either number, this is all ones in the cells where that bit is clear.
const IS_CLEAR: [[u64; CELLS]; 6] = {
    let mut clear = [[0; CELLS]; 6];
    let (mut cell, mut strikes, mut matches) = (0, 0, 0);
    while cell < CELLS {
        let mut bit = 0;
        while bit < 6 {
            clear[bit][cell] = ((strikes | matches << 3) >> bit & 1u64).wrapping_sub(1);
            bit += 1;
        }
        (strikes, matches) =
            if strikes == matches { (0, matches + 1) } else { (strikes + 1, matches) };
        cell += 1;
    }
    clear
};

/// A set, and how the last guess split it. The hit is in no part.
pub(crate) struct Subsets<'a> {
    processor: Processor,
    source: Source<'a>,
    parts: [ReplyCells; WORDS],
    /// The splits by candidates that were needed so far, each as a row for each word in use.
    rows: Vec<ReplyCells>,
    /// For each candidate, where its rows end, or 0.
    ends: Vec<u16>,
}

struct Source<'a> {
    scorer: &'a Scorer,
    set: &'a [Id],
    /// The words, and the cells, that are in use.
    words: usize,
    cells: usize,
    /// With bit slices, the secrets of which each fact is true. The last entry is the whole set.
    facts: Vec<[u64; WORDS]>,
}

impl<'a> Subsets<'a> {
    /// The most secrets in a set.
    pub const MAX_SECRETS: usize = 64 * WORDS;

    /// Whether the replies are few enough, and of a kind that is quick to work out here.
    pub(super) fn suit(scorer: &Scorer) -> bool {
        match scorer {
            Scorer::Sliced(Sliced { scoring, words, .. }) => {
                [Scoring::PEGS, Scoring::STRIKES].contains(scoring)
                    && (2..=5).contains(&words.length())
            }
            Scorer::Table(table) => table.key_range() <= CELLS,
        }
    }

    /// The scorer must [suit](Self::suit), and each secret must be a guess.
    pub(super) fn new(scorer: &'a Scorer, processor: Processor, set: &'a [Id]) -> Self {
        let (mut facts, mut cells) = (Vec::new(), scorer.key_range());
        if let Scorer::Sliced(sliced) = scorer {
            let (length, whole) = (sliced.words.length(), sliced.fact_count());
            (facts, cells) = (vec![[0; WORDS]; whole + 1], (length + 1) * (length + 2) / 2 - 1);
            for (index, &secret) in set.iter().enumerate() {
                let mut add = |fact: usize| facts[fact][index / 64 % WORDS] |= 1 << (index % 64);
                sliced.facts(secret).iter().for_each(|fact| add(fact.index()));
                add(whole);
            }
        }
        let source = Source { scorer, set, words: set.len().div_ceil(64), cells, facts };
        Self { processor, source, parts: Default::default(), rows: Vec::new(), ends: Vec::new() }
    }

    /// Splits the set, and returns the size of each part. Many are empty.
    pub fn split(&mut self, guess: Id) -> [u16; CELLS] {
        self.processor.run(Split(self, guess))
    }

    /// The secrets of one of those parts, in rising order.
    pub fn members(&self, part: usize) -> impl Iterator<Item = Id> {
        let words = (0..).zip(&self.parts[..self.source.words]);
        words.flat_map(move |(word, row)| {
            ones(row.0[part]).map(move |bit| self.source.set[64 * word + bit])
        })
    }

    /// The most parts, beside the hit, into which a member of one of those parts splits it; or with
    /// no part, a member of the whole set. The count may stop at any number that is `enough`.
    pub fn most_parts(&mut self, part: Option<usize>, enough: usize) -> usize {
        match self.source.cells {
            ..=16 => self.processor.run(MostParts::<16> { subsets: self, part, enough }),
            _ => self.processor.run(MostParts::<CELLS> { subsets: self, part, enough }),
        }
    }
}

struct Split<'a, 'b>(&'a mut Subsets<'b>, Id);

impl Kernel for Split<'_, '_> {
    type Output = [u16; CELLS];

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self(Subsets { source, parts, .. }, guess) = self;
        source.split::<V>(guess, &mut parts[..source.words]);
        let mut sizes = [0; CELLS];
        for row in &parts[..source.words] {
            for (size, part) in sizes.iter_mut().zip(&row.0[..source.cells]) {
                *size += part.count_ones() as u16;
            }
        }
        sizes
    }
}

/// Only the first `USED` cells can hold a secret.
struct MostParts<'a, 'b, const USED: usize> {
    subsets: &'a mut Subsets<'b>,
    part: Option<usize>,
    enough: usize,
}

impl<const USED: usize> Kernel for MostParts<'_, '_, USED> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self) -> usize {
        let Subsets { source, parts, rows, ends, .. } = self.subsets;
        let (set, words) = (source.set, source.words);
        if ends.is_empty() {
            ends.resize(set.len(), 0);
            rows.reserve(set.len() * words);
        }
        let mut subset = [0; WORDS];
        for (word, own) in subset[..words].iter_mut().enumerate() {
            let whole = u64::MAX >> (64 * (word + 1)).saturating_sub(set.len());
            *own = self.part.map_or(whole, |part| parts[word].0[part]);
        }
        let mut most = 0;
        for word in 0..words {
            for index in ones(subset[word]).map(|bit| 64 * word + bit) {
                if ends[index] == 0 {
                    let start = rows.len();
                    rows.resize(start + words, ReplyCells::default());
                    source.split::<V>(set[index], &mut rows[start..]);
                    ends[index] = rows.len() as u16;
                }
                let rows = &rows[usize::from(ends[index]) - words..][..words];
                let mut met = [V::splat(false); CELLS / 2];
                for (row, &own) in rows.iter().zip(&subset) {
                    for vector in 0..USED / V::WORDS {
                        met[vector] =
                            met[vector] | (V::load(&row.0[vector * V::WORDS..]) & V::repeat(own));
                    }
                }
                let mut count = 0;
                for vector in 0..USED / V::WORDS {
                    count += met[vector].nonzero_words();
                }
                most = most.max(count);
                if most >= self.enough {
                    return most;
                }
            }
        }
        most
    }
}

impl Source<'_> {
    /// Writes a row for each word.
    #[inline(always)]
    fn split<V: Vector>(&self, guess: Id, rows: &mut [ReplyCells]) {
        let sliced = match self.scorer {
            Scorer::Sliced(sliced) => sliced,
            Scorer::Table(table) => {
                let key_of = table.keys(guess);
                rows.fill(ReplyCells::default());
                for (index, &secret) in
                    self.set.iter().enumerate().filter(|(_, own)| **own != guess)
                {
                    rows[index / 64].0[key_of(secret) as usize] |= 1 << (index % 64);
                }
                return;
            }
        };
        let (places, copies) = sliced.facts(guess).split_at(sliced.words.length());
        for (word, row) in (0..WORDS).zip(rows) {
            // The lowest three bits count the strikes, and the others the matches.
            let (mut bits, mut is_hit) = ([0; 6], u64::MAX);
            for (place, copy) in places.iter().zip(copies) {
                let (strike, found) =
                    (self.facts[place.index()][word], self.facts[copy.index()][word]);
                is_hit &= strike;
                for (low, one) in [(0, strike), (3, found)] {
                    let two = bits[low] & one;
                    bits[low + 2] |= bits[low + 1] & two;
                    (bits[low], bits[low + 1]) = (bits[low] ^ one, bits[low + 1] ^ two);
                }
            }
            let misses = V::repeat(self.facts[self.facts.len() - 1][word] & !is_hit);
            for at in (0..CELLS).step_by(V::WORDS) {
                let mut part = misses;
                for bit in 0..6 {
                    part = part & (V::repeat(bits[bit]) ^ V::load(&IS_CLEAR[bit][at..]));
                }
                part.store(&mut row.0[at..]);
            }
        }
    }
}

/// The places of a word's set bits.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
