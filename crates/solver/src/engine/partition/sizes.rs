//! What the search asks about the sizes of a guess's parts. The hit is no part here.

use super::mask::Id;
use super::numbers::{Numbers, add, bits};
use super::simd::Vector;

/// A charge on each part that grows with its size, as a convex broken line.
#[derive(Clone, Debug, Default)]
pub(crate) struct Penalty {
    /// For each `(free, price)`, a part pays `price` for every secret beyond the first `free`.
    pub steps: Vec<(usize, u64)>,
    /// What a guess pays for not being a candidate.
    pub miss: u64,
    /// A guess with a larger part is dropped.
    pub ceiling: Option<usize>,
}

impl Penalty {
    /// The broken line through k log2 k at the powers of two, for parts of up to `secrets`. It lies
    /// above the curve, by less than k / 11.
    pub fn entropy_chords(secrets: usize) -> Self {
        let knots = (0..usize::BITS).map(|power| 1 << power).take_while(|&knot| knot < secrets);
        let steps = knots.map(|knot| (knot, if knot == 1 { 2 } else { 1 })).collect();
        Self { steps, ..Self::default() }
    }

    /// The most that a guess can pay on a set of this size.
    pub fn greatest(&self, secrets: usize) -> u64 {
        let steps = self.steps.iter().map(|&(free, price)| excess(secrets, free) * price);
        self.miss + steps.sum::<u64>()
    }
}

fn excess(size: usize, free: usize) -> u64 {
    size.saturating_sub(free) as u64
}

/// A number to compute for each guess, and where it goes.
pub(super) enum Measure<'a> {
    /// The size of the largest part.
    Largest(&'a mut Numbers),
    /// A penalty, which is added to the numbers.
    Penalty(&'a Penalty, &'a mut Numbers),
}

impl Measure<'_> {
    /// Measures one guess, and says whether it is admitted.
    #[inline]
    pub fn take_one(&mut self, guess: Id, sizes: &[u32], is_hit: bool) -> bool {
        let largest = sizes.iter().copied().max().unwrap_or(0);
        match self {
            Self::Largest(numbers) => {
                numbers.set(guess, largest.into());
                true
            }
            Self::Penalty(penalty, numbers) => {
                let mut sum = numbers.get(guess) + if is_hit { 0 } else { penalty.miss };
                for &(free, price) in &penalty.steps {
                    sum +=
                        price * sizes.iter().map(|&size| excess(size as usize, free)).sum::<u64>();
                }
                numbers.set(guess, sum);
                penalty.ceiling.is_none_or(|ceiling| largest as usize <= ceiling)
            }
        }
    }

    /// Measures the guesses from word `at` on, and returns the lanes that are admitted.
    #[inline(always)]
    pub fn take<V: Vector>(&mut self, at: usize, counts: &mut Counts<V>) -> V {
        match self {
            Self::Largest(numbers) => {
                numbers.store(at, counts.largest());
                V::splat(true)
            }
            Self::Penalty(penalty, numbers) => {
                counts.total.resize(numbers.bits(), V::splat(false));
                numbers.load(at, &mut counts.total);
                counts.charge(penalty);
                numbers.store(at, &counts.total);
                match penalty.ceiling {
                    Some(ceiling) if ceiling < counts.secrets => !counts.exceeds(ceiling),
                    _ => V::splat(true),
                }
            }
        }
    }
}

/// Counts have at least so many bits. Most have just these, and then their loops are unrolled.
const SHORT: usize = 8;

/// For one vector of guesses, how many secrets give each reply. The last reply is the hit.
pub(super) struct Counts<V> {
    counts: Vec<V>,
    secrets: usize,
    bits: usize,
    /// Whether count k is shared by up to k + 1 parts. A penalty is then the least that they can pay.
    is_shared: bool,
    /// Room for two counts, and for a penalty.
    scratch: Vec<V>,
    total: Vec<V>,
}

impl<V: Vector> Counts<V> {
    #[inline(always)]
    pub fn new(replies: usize, secrets: usize, is_shared: bool) -> Self {
        let bits = bits(secrets as u64).max(SHORT);
        let zeros = |count| vec![V::splat(false); count * bits];
        Self {
            counts: zeros(replies),
            secrets,
            bits,
            is_shared,
            scratch: zeros(2),
            total: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.counts.fill(V::splat(false));
    }

    /// Adds a number of four bits to the count of a reply.
    #[inline(always)]
    pub fn add(&mut self, reply: usize, addend: &[V; 4]) {
        let count = &mut self.counts[reply * self.bits..][..self.bits];
        match <&mut [V; SHORT]>::try_from(&mut *count) {
            Ok(short) => add(short, addend),
            Err(_) => add(count, addend),
        }
    }

    #[inline(always)]
    fn largest(&mut self) -> &[V] {
        let largest = &mut self.scratch[..self.bits];
        largest.fill(V::splat(false));
        for count in self.counts[..self.counts.len() - self.bits].chunks_exact(self.bits) {
            let mut greater = V::splat(false);
            for (&new, &old) in count.iter().zip(&*largest) {
                greater = V::full_add(new, !old, greater).1;
            }
            for (&new, old) in count.iter().zip(&mut *largest) {
                *old = *old ^ (greater & (*old ^ new));
            }
        }
        largest
    }

    /// The lanes with a part larger than `ceiling`.
    #[inline(always)]
    fn exceeds(&self, ceiling: usize) -> V {
        let mut any = V::splat(false);
        let counts = self.counts[..self.counts.len() - self.bits].chunks_exact(self.bits);
        for (count, ceiling) in counts.zip(allowances(ceiling, self.is_shared, self.secrets)) {
            let mut greater = V::splat(false);
            for (bit, &own) in count.iter().enumerate() {
                greater = if ceiling >> bit & 1 == 1 { own & greater } else { own | greater };
            }
            any = any | greater;
        }
        any
    }

    /// Adds the penalty to `total`.
    #[inline(always)]
    fn charge(&mut self, penalty: &Penalty) {
        let (parts, hit) = self.counts.split_at(self.counts.len() - self.bits);
        let mut misses = V::splat(true);
        for &bit in hit {
            misses = misses & !bit;
        }
        add_times(&mut self.total, &[misses], penalty.miss);
        for &(free, price) in penalty.steps.iter().filter(|(free, _)| *free < self.secrets) {
            let free = allowances(free, self.is_shared, self.secrets);
            if self.bits == SHORT {
                let [mut sum, mut difference] = [[V::splat(false); SHORT]; 2];
                sum_excess(parts, free, &mut sum, &mut difference);
                add_times(&mut self.total, &sum, price);
            } else {
                let (sum, difference) = self.scratch.split_at_mut(self.bits);
                sum_excess(parts, free, sum, difference);
                add_times(&mut self.total, sum, price);
            }
        }
    }
}

/// What each count may hold if each part may hold `free`, as long as that is fewer than all secrets.
#[inline(always)]
fn allowances(free: usize, is_shared: bool, secrets: usize) -> impl Iterator<Item = usize> {
    (0..)
        .map(move |cell| free + if is_shared { cell * free } else { 0 })
        .take_while(move |&own| own < secrets)
}

/// Sums by how much the counts exceed what is `free`. Each is as long as `sum`, and as `difference`.
#[inline(always)]
fn sum_excess<V: Vector>(
    counts: &[V],
    free: impl Iterator<Item = usize>,
    sum: &mut [V],
    difference: &mut [V],
) {
    sum.fill(V::splat(false));
    for (count, free) in counts.chunks_exact(sum.len()).zip(free) {
        let mut no_borrow = V::splat(true);
        for bit in 0..sum.len() {
            let complement = V::splat(free >> bit & 1 == 0);
            (difference[bit], no_borrow) = V::full_add(count[bit], complement, no_borrow);
        }
        let mut carry = V::splat(false);
        for bit in 0..sum.len() {
            (sum[bit], carry) = V::full_add(sum[bit], difference[bit] & no_borrow, carry);
        }
    }
}

#[inline(always)]
fn add_times<V: Vector>(sum: &mut [V], addend: &[V], mut factor: u64) {
    while factor != 0 {
        add(&mut sum[factor.trailing_zeros() as usize..], addend);
        factor &= factor - 1;
    }
}
