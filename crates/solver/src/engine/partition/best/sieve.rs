//! The kernel: counts the strikes of a vector of guesses class by class, until all have lost.

use super::super::numbers::{bits, increment};
use super::super::simd::Vector;
use super::prices::{Prices, WIDTH};
use super::shelves::{PLACE, REACH};
use super::{CLASSES, LONGEST};

/// Secrets are counted in batches, four at a time, in five registers.
const BATCH: usize = 28;

/// A secret, with the offset on a shelf for each of its symbols.
pub(super) type Member = [u8; LONGEST];

/// The prices at which guesses have lost.
#[derive(Clone, Copy)]
pub(super) struct Limits<V> {
    /// The lanes that would win a tie.
    pub ties: V,
    pub of_ties: u32,
    pub of_others: u32,
}

impl<V: Vector> Limits<V> {
    /// For each lane, this bit of what its number must start from to overflow at the limit.
    #[inline(always)]
    fn start(self, bit: usize) -> V {
        let own = |limit: u32| limit.wrapping_neg() >> bit & 1 == 1;
        self.ties & V::splat(own(self.of_ties)) | !self.ties & V::splat(own(self.of_others))
    }
}

/// Room for the work on one vector of guesses.
pub(super) struct Sieve<V> {
    /// For each secret of a batch, the lanes by the remainder of their strikes, and by the quotient.
    remainders: [[V; BATCH]; 4],
    quotients: [[V; BATCH]; 3],
    /// For each number of strikes, how many secrets of the class give it.
    counts: [[V; 32]; CLASSES],
    /// The price of the classes so far.
    total: [V; WIDTH],
}

impl<V: Vector> Sieve<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let zero = V::splat(false);
        Self {
            remainders: [[zero; _]; _],
            quotients: [[zero; _]; _],
            counts: [[zero; _]; _],
            total: [zero; _],
        }
    }

    /// Makes ready for the first class.
    #[inline(always)]
    pub fn begin(&mut self, prices: &Prices) {
        if prices.is_sum {
            self.total = [V::splat(false); _];
        }
    }

    /// Those of the `live` lanes that this class leaves below their limits, which are above 0.
    #[inline(always)]
    pub fn pass(&mut self, class: Class, prices: &Prices, limits: Limits<V>, mut live: V) -> V {
        let most = if prices.is_sum { prices.largest } else { limits.of_ties as usize - 1 };
        let bits = bits(most.min(class.members.len()) as u64).max(2);
        for bit in 0..bits {
            let start = if prices.is_sum { V::splat(false) } else { limits.start(bit) };
            for strikes in 0..=class.matches {
                self.counts[strikes][bit] = start;
            }
        }
        for members in class.members.chunks(BATCH) {
            match class.length {
                ..=5 => self.score::<5>(class.lanes, members),
                6 => self.score::<6>(class.lanes, members),
                7 => self.score::<7>(class.lanes, members),
                _ => self.score::<8>(class.lanes, members),
            }
            for strikes in 0..=class.matches {
                let count = self.count(strikes, members.len());
                live = live & !overflows(&mut self.counts[strikes][..bits], &count);
            }
            if !live.any() {
                return live;
            }
        }
        if prices.is_sum {
            for count in &self.counts[..=class.matches] {
                let (price, too_large) = look_up(&count[..bits], prices, live);
                let total = &mut self.total[..prices.width];
                live = live & !too_large & !overflows(total, &price[..prices.width]);
            }
            let total = &self.total[..prices.width];
            live = live
                & (below(total, limits.of_others) | limits.ties & below(total, limits.of_ties));
        }
        live
    }

    /// Works out the strikes of a batch. Places past the length hold no guess.
    #[inline(always)]
    fn score<const LENGTH: usize>(&mut self, lanes: &[u64; REACH], members: &[Member]) {
        for (index, member) in (0..BATCH).zip(members) {
            let mut hits = [V::splat(false); LONGEST];
            for place in 0..LENGTH {
                hits[place] = V::load(&lanes[place * PLACE + usize::from(member[place])..]);
            }
            let a = V::full_add(hits[0], hits[1], hits[2]);
            let b = V::full_add(hits[3], hits[4], hits[5]);
            let (ones, carry) = V::full_add(a.0, b.0, hits[6]);
            let (twos, fours) = V::full_add(a.1, b.1, carry);
            let mut sum = [ones, twos, fours, V::splat(false)];
            increment(&mut sum, hits[7]);
            let [ones, twos, fours, eights] = sum;
            self.remainders[0][index] = !(ones | twos);
            self.remainders[1][index] = ones & !twos;
            self.remainders[2][index] = twos & !ones;
            self.remainders[3][index] = ones & twos;
            self.quotients[0][index] = !(fours | eights);
            self.quotients[1][index] = fours;
            if LENGTH == 8 {
                self.quotients[2][index] = eights;
            }
        }
        for index in members.len()..members.len().next_multiple_of(4) {
            for quotient in &mut self.quotients {
                quotient[index] = V::splat(false);
            }
        }
    }

    /// For each lane, how many secrets of the batch give so many strikes.
    #[inline(always)]
    fn count(&self, strikes: usize, secrets: usize) -> [V; 5] {
        let remainders = self.remainders[strikes % 4].as_chunks::<4>().0;
        let quotients = self.quotients[strikes / 4].as_chunks::<4>().0;
        let mut count = [V::splat(false); 5];
        for (r, q) in remainders.iter().zip(quotients).take(secrets.div_ceil(4)) {
            let (ones, first) = V::full_add(r[0] & q[0], r[1] & q[1], count[0]);
            let (ones, second) = V::full_add(r[2] & q[2], r[3] & q[3], ones);
            let (twos, fours) = V::full_add(first, second, count[1]);
            (count[0], count[1]) = (ones, twos);
            increment(&mut count[2..], fours);
        }
        count
    }
}

/// The secrets that give one bag the same matches, and a vector of its guesses.
#[derive(Clone, Copy)]
pub(super) struct Class<'a> {
    pub members: &'a [Member],
    pub matches: usize,
    pub length: usize,
    pub lanes: &'a [u64; REACH],
}

/// Adds `addend` to `sum`, and returns the lanes in which it does not fit.
#[inline(always)]
fn overflows<V: Vector>(sum: &mut [V], addend: &[V]) -> V {
    let (mut carry, mut lost) = (V::splat(false), V::splat(false));
    for (bit, &other) in addend.iter().enumerate() {
        match sum.get_mut(bit) {
            Some(own) => (*own, carry) = V::full_add(*own, other, carry),
            None => lost = lost | other,
        }
    }
    for own in sum.iter_mut().skip(addend.len()) {
        (*own, carry) = (*own ^ carry, *own & carry);
    }
    lost | carry
}

/// The lanes whose number is below `limit`.
#[inline(always)]
fn below<V: Vector>(number: &[V], limit: u32) -> V {
    let mut below = V::splat(false);
    for (bit, &own) in number.iter().enumerate() {
        below = V::full_add(!own, V::splat(limit >> bit & 1 == 1), below).1;
    }
    below | V::splat(limit >> number.len() > 0)
}

/// For each `live` lane the price of a part of its size, and the lanes whose size has none.
#[inline(always)]
fn look_up<V: Vector>(size: &[V], prices: &Prices, mut live: V) -> ([V; WIDTH], V) {
    // For each set of remainders by 4, the lanes that have one of them.
    let (ones, twos) = (size[0], size[1]);
    let mut among = [V::splat(false); 16];
    let remainders = [!(ones | twos), ones & !twos, twos & !ones, ones & twos];
    for set in 1..16usize {
        among[set] = among[set & (set - 1)] | remainders[set.trailing_zeros() as usize];
    }
    let mut price = [V::splat(false); WIDTH];
    for (quotient, sets) in prices.by_fours.iter().enumerate() {
        let mut lanes = live;
        for (bit, &own) in size[2..].iter().enumerate() {
            lanes = lanes & (own ^ V::splat(quotient >> bit & 1 == 0));
        }
        if lanes.any() {
            for (own, &set) in price[..prices.width].iter_mut().zip(sets) {
                *own = *own | lanes & among[usize::from(set % 16)];
            }
            live = live & !lanes;
        }
        if !live.any() {
            break;
        }
    }
    (price, live)
}
