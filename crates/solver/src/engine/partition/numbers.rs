//! A number for each guess, stored bit by bit, so that one instruction works on hundreds.

use super::mask::{Id, Mask};
use super::simd::{Processor, Vector};

/// Bits in the numbers from 0 to `greatest`.
pub(super) fn bits(greatest: u64) -> usize {
    (u64::BITS - greatest.leading_zeros()).max(1) as usize
}

/// Adds `addend` to `sum`, both with their lowest bit first. The result must fit.
#[inline(always)]
pub(super) fn add<V: Vector>(sum: &mut [V], addend: &[V]) {
    let (low, high) = sum.split_at_mut(addend.len().min(sum.len()));
    let mut carry = V::splat(false);
    for (own, &other) in low.iter_mut().zip(addend) {
        (*own, carry) = V::full_add(*own, other, carry);
    }
    increment(high, carry);
}

/// Adds 1 to `sum` in the lanes of `carry`.
#[inline(always)]
pub(super) fn increment<V: Vector>(sum: &mut [V], mut carry: V) {
    for own in sum {
        (*own, carry) = (*own ^ carry, *own & carry);
    }
}

/// The lanes in which `number` is `least` or more. It has room for `least`.
#[inline(always)]
pub(super) fn at_least<V: Vector>(number: &[V], least: usize) -> V {
    let mut holds = V::splat(true);
    for (bit, &own) in number.iter().enumerate() {
        holds = if least >> bit & 1 == 1 { own & holds } else { own | holds };
    }
    holds
}

/// A number for each guess: plane `i` holds bit `i` of them all.
#[derive(Clone, Debug)]
pub(crate) struct Numbers {
    processor: Processor,
    planes: Vec<u64>,
    /// Words in a plane.
    words: usize,
    bits: usize,
}

impl Numbers {
    /// Zeros, with room for numbers up to `greatest`.
    pub(super) fn zeros(processor: Processor, words: usize, greatest: u64) -> Self {
        let bits = bits(greatest);
        Self { processor, planes: vec![0; bits * words], words, bits }
    }

    pub(super) fn bits(&self) -> usize {
        self.bits
    }

    /// Reads the numbers of the guesses from word `at` on.
    #[inline(always)]
    pub(super) fn load<V: Vector>(&self, at: usize, number: &mut [V]) {
        for (bit, vector) in number[..self.bits].iter_mut().enumerate() {
            *vector = V::load(&self.planes[bit * self.words + at..]);
        }
    }

    /// Writes the numbers of the guesses from word `at` on.
    #[inline(always)]
    pub(super) fn store<V: Vector>(&mut self, at: usize, number: &[V]) {
        for (bit, vector) in number.iter().enumerate() {
            if bit < self.bits {
                vector.store(&mut self.planes[bit * self.words + at..]);
            }
        }
    }

    pub fn get(&self, guess: Id) -> u64 {
        let (word, lane) = (guess as usize / 64, guess % 64);
        (0..self.bits).map(|bit| (self.planes[bit * self.words + word] >> lane & 1) << bit).sum()
    }

    pub(super) fn set(&mut self, guess: Id, number: u64) {
        let (word, lane) = (guess as usize / 64, guess % 64);
        for bit in 0..self.bits {
            let word = &mut self.planes[bit * self.words + word];
            *word = *word & !(1 << lane) | (number >> bit & 1) << lane;
        }
    }

    /// Writes the numbers of the 64 guesses of word `at`.
    #[inline(always)]
    pub(super) fn set_word(&mut self, at: usize, numbers: &[u16; 64]) {
        for bit in 0..self.bits {
            let lanes = (0..64).map(|lane| u64::from(numbers[lane] >> bit & 1) << lane);
            self.planes[bit * self.words + at] = lanes.fold(0, |word, lane| word | lane);
        }
    }

    /// Adds `other`, and 1 more for the guesses of `carry`. The sums must fit.
    pub(super) fn add_with_carry(&mut self, other: &Self, mut carry: Mask) {
        self.processor.widen(
            #[inline(always)]
            || {
                for (bit, plane) in self.planes.chunks_exact_mut(self.words).enumerate() {
                    let lanes = plane.iter_mut().zip(&mut carry.0);
                    if bit < other.bits {
                        for ((own, carry), &added) in lanes.zip(other.plane(bit)) {
                            let half = *own ^ added;
                            (*own, *carry) = (half ^ *carry, *own & added | half & *carry);
                        }
                    } else {
                        lanes.for_each(|(own, carry)| {
                            (*own, *carry) = (*own ^ *carry, *own & *carry)
                        });
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn plane(&self, bit: usize) -> &[u64] {
        &self.planes[bit * self.words..][..self.words]
    }

    /// Keeps the guesses with the least number, and returns it. There must be a guess.
    pub fn keep_least(&self, guesses: &mut Mask) -> u64 {
        self.keep_extreme(guesses, false)
    }

    /// Keeps the guesses with the greatest number, and returns it. There must be a guess.
    pub fn keep_greatest(&self, guesses: &mut Mask) -> u64 {
        self.keep_extreme(guesses, true)
    }

    fn keep_extreme(&self, guesses: &mut Mask, wanted: bool) -> u64 {
        let flip = u64::from(!wanted).wrapping_neg();
        self.processor.widen(
            #[inline(always)]
            || {
                let mut extreme = 0;
                for bit in (0..self.bits).rev() {
                    let plane = self.plane(bit);
                    let pairs = guesses.0.iter().zip(plane);
                    let found = pairs.fold(0, |any, (own, word)| any | own & (word ^ flip)) != 0;
                    if found {
                        guesses.0.iter_mut().zip(plane).for_each(|(own, word)| *own &= word ^ flip);
                    }
                    extreme |= u64::from(found == wanted) << bit;
                }
                extreme
            },
        )
    }

    /// The guesses whose number is below `limit`, and perhaps lanes that hold no guess.
    pub fn below(&self, limit: u64) -> Mask {
        if bits(limit) > self.bits {
            return Mask(vec![!0; self.words]);
        }
        let mut below = vec![0; self.words];
        self.processor.widen(
            #[inline(always)]
            || {
                for bit in 0..self.bits {
                    let pairs = below.iter_mut().zip(self.plane(bit));
                    if limit >> bit & 1 == 1 {
                        pairs.for_each(|(below, word)| *below |= !word);
                    } else {
                        pairs.for_each(|(below, word)| *below &= !word);
                    }
                }
            },
        );
        Mask(below)
    }
}
