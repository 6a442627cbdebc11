//! The kernel for rules with many replies, such as Wordle's: it counts parts by comparing each
//! secret's reply with those of the secrets before it, so its cost ignores how many replies exist.

use numball_core::{Code, Feedback, Rules};

use super::numbers::{bits, increment};
use super::planes::{Planes, Slice, copies};
use super::simd::{Task, Vector};
use super::{Census, Scan};
use crate::control::Stopped;

/// The largest set that the kernel takes. Beyond it, splitting guess by guess is faster.
pub(super) const MAX_SECRETS: usize = 1023;

/// Counts each guess's parts.
pub(super) struct ComparePairs<'a> {
    pub codes: &'a [Code],
    pub feedback: Feedback,
    pub scan: Scan<'a>,
    pub census: &'a mut Census,
}

impl Task for ComparePairs<'_> {
    type Output = Result<(), Stopped>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let length = self.codes[0].symbols().len();
        let width = match self.feedback {
            Feedback::Positional => 2 * length,
            _ => bits(length as u64) + bits((length * length) as u64),
        };
        match width {
            ..=10 => self.compare::<V, 10>(),
            11..=16 => self.compare::<V, 16>(),
            _ => self.compare::<V, { 2 * Rules::MAX_LENGTH }>(),
        }
    }
}

impl ComparePairs<'_> {
    /// `K` bits hold a reply.
    #[inline(always)]
    fn compare<V: Vector, const K: usize>(self) -> Result<(), Stopped> {
        let Self { codes, feedback, scan, census } = self;
        let mut earlier: Vec<[V; K]> = Vec::with_capacity(scan.set.len());
        let width = bits(scan.set.len() as u64);
        let mut at = 0;
        while let Some((slice, open)) = scan.next::<V>(&mut at)? {
            let mut parts = [V::splat(false); 10];
            let mut hits = V::splat(false);
            earlier.clear();
            for &secret in scan.set {
                let scorer = Scorer { planes: scan.planes, slice, secret: &codes[secret as usize] };
                let mut reply = [V::splat(false); K];
                let hit = scorer.score(feedback, &mut reply);
                let mut is_new = !hit;
                for other in &earlier {
                    let mut differs = reply[0] ^ other[0];
                    for bit in 1..K {
                        differs = differs | (reply[bit] ^ other[bit]);
                    }
                    is_new = is_new & differs;
                }
                increment(&mut parts[..width], is_new);
                hits = hits | hit;
                earlier.push(reply);
            }
            if census.record(at, open, &parts, hits) {
                break;
            }
            at += V::WORDS;
        }
        Ok(())
    }
}

/// Scores one secret against a vector of guesses.
struct Scorer<'a> {
    planes: &'a Planes,
    slice: Slice<'a>,
    secret: &'a Code,
}

impl Scorer<'_> {
    #[inline(always)]
    fn holds<V: Vector>(&self, place: usize, symbol: u8) -> V {
        self.slice.get(self.planes.holds(place, symbol))
    }

    /// Writes bits that are equal just for equal replies, and returns the lane of the hit.
    #[inline(always)]
    fn score<V: Vector>(&self, feedback: Feedback, reply: &mut [V]) -> V {
        let symbols = self.secret.symbols();
        let mut hit = V::splat(true);
        for (place, &symbol) in symbols.iter().enumerate() {
            hit = hit & self.holds(place, symbol);
        }
        if feedback == Feedback::Positional {
            self.tiles(reply);
            return hit;
        }
        let (strikes, matches) = reply.split_at_mut(bits(symbols.len() as u64));
        for (place, (&symbol, earlier)) in symbols.iter().zip(copies(self.secret)).enumerate() {
            if feedback != Feedback::SharedOnly {
                increment(strikes, self.holds(place, symbol));
            }
            let more_than = |count| self.planes.has_more_than(symbol, count);
            match feedback {
                Feedback::ExactOnly => {}
                Feedback::PerSecret => increment(matches, self.slice.get(more_than(0))),
                Feedback::PerGuess if earlier > 0 => {}
                Feedback::PerGuess | Feedback::AllPairs => {
                    for other in 0..symbols.len() {
                        increment(matches, self.holds(other, symbol));
                    }
                }
                _ => increment(matches, self.slice.get(more_than(earlier))),
            }
        }
        if feedback == Feedback::SharedOnly {
            strikes[0] = hit;
        }
        hit
    }

    /// The greens, then the yellows.
    #[inline(always)]
    fn tiles<V: Vector>(&self, reply: &mut [V]) {
        let symbols = self.secret.symbols();
        let (greens, yellows) = reply.split_at_mut(symbols.len());
        for (place, &symbol) in symbols.iter().enumerate() {
            greens[place] = self.holds(place, symbol);
        }
        for (place, &symbol) in symbols.iter().enumerate() {
            if symbols[..place].contains(&symbol) {
                continue;
            }
            // `left[k]`: the lanes in which more than k copies of the symbol are still unmatched.
            let mut left = [V::splat(true); Rules::MAX_LENGTH];
            let left = &mut left[..symbols.iter().filter(|&&own| own == symbol).count()];
            for (&own, &green) in symbols.iter().zip(&*greens) {
                if own == symbol {
                    use_one(left, green);
                }
            }
            for (other, (&own, yellow)) in symbols.iter().zip(&mut *yellows).enumerate() {
                if own != symbol {
                    let misplaced = self.holds(other, symbol);
                    *yellow = *yellow | (misplaced & left[0]);
                    use_one(left, misplaced);
                }
            }
        }
    }
}

/// Counts `left` down by one in the lanes of `used`.
#[inline(always)]
fn use_one<V: Vector>(left: &mut [V], used: V) {
    let mut above = V::splat(false);
    for own in left.iter_mut().rev() {
        (*own, above) = ((*own & !used) | above, *own);
    }
}
