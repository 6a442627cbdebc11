//! Replies in bulk: how every guess splits a set of secrets, with no table of replies.
//!
//! The kernels are bit-sliced: a register holds one bit for each of up to 512 guesses. They answer
//! for all guesses at once, and a [`Splitter`] gives the parts of the few that matter.

// Loops over the lanes and bits of fixed arrays read best, and unroll best, with indices.
#![allow(unsafe_code, clippy::needless_range_loop)]

mod census;
mod keys;
mod mask;
mod numbers;
mod pairwise;
mod planes;
mod simd;
mod sizes;
mod splitter;
mod tally;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

use numball_core::{Clue, Code, Feedback, Reply, Rules, Scope, Tile};

pub(crate) use census::Census;
pub(crate) use mask::Mask;
pub(crate) use numbers::Numbers;
pub(crate) use simd::Processor;
pub use simd::Simd;
pub(crate) use sizes::Penalty;
pub(crate) use splitter::Splitter;

use self::keys::Print;
use self::planes::{Planes, Slice};
use self::simd::Vector;
use self::sizes::Measure;
use self::tally::Tally;
use crate::control::{Control, Stopped};
use crate::game::Id;

/// The guesses of a game, in the forms that the kernels read.
pub(crate) struct Deck {
    processor: Processor,
    feedback: Feedback,
    length: usize,
    codes: Vec<Code>,
    all: Mask,
    planes: Planes,
    tally: Option<Tally>,
    prints: Option<Vec<Print>>,
}

impl Deck {
    /// The bytes for each guess, at most.
    pub fn size(rules: &Rules) -> usize {
        let (length, symbols) = (rules.length(), rules.alphabet().symbols().len());
        size_of::<Code>() + size_of::<Print>() + Planes::size(length, symbols) + Tally::size(length)
    }

    /// `codes` is in rising order, and not empty.
    pub fn new(rules: &Rules, codes: Vec<Code>, processor: Processor) -> Self {
        let (length, symbols) = (rules.length(), rules.alphabet().symbols().len());
        let feedback = match rules.feedback() {
            // Without repeats, the rules for balls agree.
            Feedback::PerGuess | Feedback::PerSecret | Feedback::AllPairs
                if rules.spec().repeats == Some(Scope::None) =>
            {
                Feedback::Multiset
            }
            feedback => feedback,
        };
        let planes = Planes::new(&codes, length, symbols);
        let tally =
            Tally::suits(feedback, length).then(|| Tally::new(&planes, &codes, feedback, length));
        let prints = Print::suits(feedback, length, symbols)
            .then(|| codes.iter().map(|code| Print::new(code, symbols)).collect());
        let all = Mask::of(codes.len(), 0..codes.len() as Id);
        Self { processor, feedback, length, codes, all, planes, tally, prints }
    }

    pub fn processor(&self) -> Processor {
        self.processor
    }

    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    #[inline(always)]
    pub fn code(&self, id: Id) -> &Code {
        &self.codes[id as usize]
    }

    pub fn all(&self) -> &Mask {
        &self.all
    }

    /// Whether the fastest kernels suit these rules.
    pub fn has_tally(&self) -> bool {
        self.tally.is_some()
    }

    /// How many blocks of 512 the guesses fill.
    pub fn blocks(&self) -> usize {
        self.all.0.len() / simd::BLOCK_WORDS
    }

    /// Zeros, with room for numbers up to `greatest`.
    pub fn numbers(&self, greatest: u64) -> Numbers {
        Numbers::zeros(self.processor, self.all.0.len(), greatest)
    }

    /// Fills in the census of `set` for these guesses.
    pub fn count_parts(
        &self,
        census: &mut Census,
        set: &[Id],
        guesses: &Mask,
        control: &Control,
    ) -> Result<(), Stopped> {
        let scan = Scan { planes: &self.planes, set, guesses, control };
        if let Some(tally) = &self.tally {
            return self.processor.run(tally::CountParts { tally, scan, census });
        }
        // A block of pairs costs about as much as splitting by this many guesses.
        let break_even = 4 + set.len() / 2;
        if set.len() <= pairwise::MAX_SECRETS && guesses.count() > guesses.blocks() * break_even {
            let (codes, feedback) = (&self.codes[..], self.feedback);
            return self.processor.run(pairwise::ComparePairs { codes, feedback, scan, census });
        }
        let mut splitter = Splitter::new(self, set);
        for guess in guesses.iter() {
            control.check()?;
            if census.record_one(guess, splitter.split(guess).len(), splitter.is_hit()) {
                break;
            }
        }
        Ok(())
    }

    /// For each of the guesses, the size of its largest part other than the hit.
    pub fn largest(
        &self,
        set: &[Id],
        guesses: &Mask,
        control: &Control,
    ) -> Result<Numbers, Stopped> {
        let mut largest = self.numbers(set.len() as u64);
        self.measure(set, guesses, Measure::Largest(&mut largest), control)?;
        Ok(largest)
    }

    /// Adds each guess's penalty to `sums`, and returns the guesses that keep its ceiling.
    pub fn charge(
        &self,
        set: &[Id],
        guesses: &Mask,
        penalty: &Penalty,
        sums: &mut Numbers,
        control: &Control,
    ) -> Result<Mask, Stopped> {
        self.measure(set, guesses, Measure::Penalty(penalty, sums), control)
    }

    fn measure(
        &self,
        set: &[Id],
        guesses: &Mask,
        mut measure: Measure,
        control: &Control,
    ) -> Result<Mask, Stopped> {
        let mut admitted = Mask::none(self.codes.len());
        if let Some(tally) = &self.tally {
            let scan = Scan { planes: &self.planes, set, guesses, control };
            self.processor.run(tally::CountSizes {
                tally,
                scan,
                measure,
                admitted: &mut admitted,
            })?;
            return Ok(admitted);
        }
        let mut splitter = Splitter::new(self, set);
        for guess in guesses.iter() {
            control.check()?;
            splitter.split(guess);
            if measure.take_one(guess, splitter.sizes(), splitter.is_hit()) {
                admitted.insert(guess);
            }
        }
        Ok(admitted)
    }

    /// Those of `guesses` that keep the clue's greens, and use each symbol as often as it showed.
    pub fn reusing(&self, clue: &Clue, guesses: &Mask) -> Mask {
        let mut facts = Vec::new();
        if let Reply::Tiles(tiles) = &clue.reply {
            let mut shown = Vec::new();
            for (place, (&symbol, &tile)) in
                clue.guess.symbols().iter().zip(tiles.as_slice()).enumerate()
            {
                if tile == Tile::Green {
                    facts.push(self.planes.holds(place, symbol));
                }
                if tile != Tile::Black {
                    let earlier = shown.iter().filter(|&&other| other == symbol).count();
                    facts.push(self.planes.has_more_than(symbol, earlier));
                    shown.push(symbol);
                }
            }
        }
        let mut reusing = guesses.clone();
        for (at, word) in reusing.0.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
            let slice = self.planes.slice(at);
            *word = facts.iter().fold(*word, |word, &fact| word & slice.word(fact));
        }
        reusing
    }
}

/// A walk over some guesses, a vector at a time.
#[derive(Clone, Copy)]
struct Scan<'a> {
    planes: &'a Planes,
    set: &'a [Id],
    guesses: &'a Mask,
    control: &'a Control,
}

impl<'a> Scan<'a> {
    /// Moves `at`, a multiple of `V::WORDS`, to the next vector that holds a guess.
    #[inline(always)]
    fn next<V: Vector>(self, at: &mut usize) -> Result<Option<(Slice<'a>, V)>, Stopped> {
        self.control.check()?;
        while *at < self.guesses.0.len() {
            let open = V::load(&self.guesses.0[*at..]);
            if open.any() {
                return Ok(Some((self.planes.slice(*at), open)));
            }
            *at += V::WORDS;
        }
        Ok(None)
    }
}
