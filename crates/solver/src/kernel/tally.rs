//! The kernels for strikes and balls, which keep a flag or a counter for each possible reply.
//!
//! A secret of length L picks L facts that sum to a guess's strikes, and L more that sum to its
//! strikes plus balls. So replies are computed as they are needed, faster than a table is read.
//! Throughout, `M` is L + 1: the number of values that either sum takes.

use numball_core::{Code, Feedback};

use super::mask::Mask;
use super::numbers::{add, bits};
use super::planes::{Fact, Planes, Slice, copies};
use super::simd::{Task, Vector};
use super::sizes::{Counts, Measure};
use super::{Census, Scan};
use crate::control::Stopped;
use crate::game::Id;

/// Calls `$function::<V, M>` for the length at hand.
macro_rules! for_length {
    ($length:expr, $function:ident($($argument:expr),*)) => {
        for_length!($length, $function, ($($argument),*), 2 3 4 5 6 7 8)
    };
    ($length:expr, $function:ident, $arguments:tt, $($known:literal)*) => {
        match $length {
            $($known => $function::<V, { $known + 1 }> $arguments,)*
            _ => unreachable!("`Tally::suits` admits no other length"),
        }
    };
}

/// For each code as a secret, the facts that make up its replies.
pub(super) struct Tally {
    facts: Vec<Fact>,
    length: usize,
}

impl Tally {
    pub fn suits(feedback: Feedback, length: usize) -> bool {
        matches!(feedback, Feedback::Multiset | Feedback::PerSecret) && (2..=8).contains(&length)
    }

    /// The bytes for each guess.
    pub fn size(length: usize) -> usize {
        2 * length * size_of::<Fact>()
    }

    pub fn new(planes: &Planes, codes: &[Code], feedback: Feedback, length: usize) -> Self {
        let mut facts = Vec::with_capacity(codes.len() * 2 * length);
        for code in codes {
            let symbols = code.symbols().iter();
            facts.extend(symbols.clone().enumerate().map(|(place, &s)| planes.holds(place, s)));
            facts.extend(symbols.zip(copies(code)).map(|(&symbol, earlier)| {
                planes
                    .has_more_than(symbol, if feedback == Feedback::Multiset { earlier } else { 0 })
            }));
        }
        Self { facts, length }
    }

    /// For each value, the lanes with so many strikes, and those with so many strikes plus balls.
    #[inline(always)]
    fn replies<V: Vector, const M: usize>(&self, slice: Slice, secret: Id) -> [[V; M]; 2] {
        let facts = &self.facts[secret as usize * 2 * (M - 1)..][..2 * (M - 1)];
        [sum(slice, &facts[..M - 1]), sum(slice, &facts[M - 1..])]
    }
}

/// For each count, the lanes in which just so many of the facts hold.
#[inline(always)]
fn sum<V: Vector, const M: usize>(slice: Slice, facts: &[Fact]) -> [V; M] {
    let mut at_least = [V::splat(false); M];
    at_least[0] = V::splat(true);
    for index in 0..M - 1 {
        // SAFETY: a deck makes its tally from its own planes, and scans in steps of `V::WORDS`.
        let holds: V = unsafe { slice.get_unchecked(facts[index]) };
        for count in (1..M).rev() {
            at_least[count] = at_least[count] | (at_least[count - 1] & holds);
        }
    }
    for count in 0..M - 1 {
        at_least[count] = at_least[count] & !at_least[count + 1];
    }
    at_least
}

/// Counts each guess's parts.
pub(super) struct CountParts<'a> {
    pub tally: &'a Tally,
    pub scan: Scan<'a>,
    pub census: &'a mut Census,
}

impl Task for CountParts<'_> {
    type Output = Result<(), Stopped>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        for_length!(self.tally.length, count_parts(self))
    }
}

#[inline(always)]
fn count_parts<V: Vector, const M: usize>(task: CountParts) -> Result<(), Stopped> {
    let CountParts { tally, scan, census } = task;
    let mut at = 0;
    while let Some((slice, open)) = scan.next::<V>(&mut at)? {
        let mut seen = [[V::splat(false); M]; M];
        for &secret in scan.set {
            let [strikes, matches] = tally.replies::<V, M>(slice, secret);
            for s in 0..M {
                for m in 0..M {
                    if s <= m {
                        seen[s][m] = seen[s][m] | (strikes[s] & matches[m]);
                    }
                }
            }
        }
        let mut parts = [V::splat(false); 6];
        for s in 0..M - 1 {
            let mut row = [V::splat(false); 4];
            for m in 0..M {
                if s <= m {
                    add(&mut row[..bits((m - s + 1) as u64)], &[seen[s][m]]);
                }
            }
            add(&mut parts[..bits((M * (M + 1) / 2 - 1) as u64)], &row);
        }
        if census.record(at, open, &parts, seen[M - 1][M - 1]) {
            break;
        }
        at += V::WORDS;
    }
    Ok(())
}

/// Counts the secrets in each part, and hands the counts to a measure.
pub(super) struct CountSizes<'a, 'b> {
    pub tally: &'a Tally,
    pub scan: Scan<'a>,
    pub measure: Measure<'b>,
    /// Receives the guesses that the measure admits.
    pub admitted: &'a mut Mask,
}

impl Task for CountSizes<'_, '_> {
    type Output = Result<(), Stopped>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        for_length!(self.tally.length, measure_sizes(self))
    }
}

#[inline(always)]
fn measure_sizes<V: Vector, const M: usize>(task: CountSizes) -> Result<(), Stopped> {
    let CountSizes { tally, scan, mut measure, admitted } = task;
    let mut counts = Counts::<V>::new(M * (M + 1) / 2, scan.set.len());
    let mut batch = [[[V::splat(false); M]; 2]; BATCH];
    let mut at = 0;
    while let Some((slice, open)) = scan.next::<V>(&mut at)? {
        counts.clear();
        for secrets in scan.set.chunks(BATCH) {
            for (replies, &secret) in batch.iter_mut().zip(secrets) {
                *replies = tally.replies(slice, secret);
            }
            for replies in &mut batch[secrets.len()..] {
                replies[0] = [V::splat(false); M];
            }
            count_batch(&batch, &mut counts);
        }
        (open & measure.take(at, &mut counts)).store(&mut admitted.0[at..]);
        at += V::WORDS;
    }
    Ok(())
}

/// Secrets are counted in batches, each summed in registers by a tree of adders.
const BATCH: usize = 15;

#[inline(always)]
fn count_batch<V: Vector, const M: usize>(batch: &[[[V; M]; 2]; BATCH], counts: &mut Counts<V>) {
    let mut reply = 0;
    for s in 0..M {
        for m in s..M {
            let mut gives = [V::splat(false); BATCH];
            for (gives, [strikes, matches]) in gives.iter_mut().zip(batch) {
                *gives = strikes[s] & matches[m];
            }
            counts.add(reply, &sum_of_15(&gives));
            reply += 1;
        }
    }
}

#[inline(always)]
fn sum_of_15<V: Vector>(x: &[V; BATCH]) -> [V; 4] {
    let (a, b) = (sum_of_7(&x[..7]), sum_of_7(&x[7..14]));
    let (ones, carry) = V::full_add(a[0], b[0], x[14]);
    let (twos, carry) = V::full_add(a[1], b[1], carry);
    let (fours, eights) = V::full_add(a[2], b[2], carry);
    [ones, twos, fours, eights]
}

#[inline(always)]
fn sum_of_7<V: Vector>(x: &[V]) -> [V; 3] {
    let (a, b) = (V::full_add(x[0], x[1], x[2]), V::full_add(x[3], x[4], x[5]));
    let (ones, carry) = V::full_add(a.0, b.0, x[6]);
    let (twos, fours) = V::full_add(a.1, b.1, carry);
    [ones, twos, fours]
}
