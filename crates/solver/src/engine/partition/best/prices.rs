//! A heuristic's cost, and the same in a few bits for the sieve.

use super::super::numbers::bits;
use super::CLASSES;
use crate::engine::control::{Control, Stopped};

/// The most bits in a price.
pub(super) const WIDTH: usize = 16;

/// The price of a part of two has no more bits than this after its first.
const FINEST: u32 = 4;

/// What a guess costs, by the sizes of its parts. The hit is a part.
#[derive(Clone, Copy)]
pub(crate) enum Cost {
    Largest,
    /// The sum of a convex function, which is 0 for no secret and above 0 for two.
    Sum(fn(u64) -> u128),
}

impl Cost {
    pub(super) fn of(self, sizes: impl Iterator<Item = u64>) -> u128 {
        match self {
            Self::Largest => sizes.max().unwrap_or(0).into(),
            Self::Sum(cost) => sizes.map(cost).sum(),
        }
    }
}

/// Costs in a coarser unit. They are rounded down, so no guess is priced above its cost.
pub(super) struct Prices {
    pub is_sum: bool,
    shift: u32,
    /// Bits in a price that can still win.
    pub width: usize,
    /// A guess with a larger part cannot win.
    pub largest: usize,
    /// For each four sizes of a part and each bit, which of the four have it in their price.
    pub by_fours: Vec<[u8; WIDTH]>,
    /// For each size of a class and each number of matches, the least price of its parts.
    pub floors: Vec<[u32; CLASSES]>,
}

impl Prices {
    /// For so many `secrets` of this `length`, where no guess wins that costs more than `most`.
    pub fn new(
        cost: Cost,
        most: u128,
        secrets: usize,
        length: usize,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let (is_sum, shift) = match cost {
            Cost::Largest => (false, 0),
            Cost::Sum(cost) => {
                let to_fit = (u128::BITS - most.leading_zeros()).saturating_sub(WIDTH as u32);
                (true, to_fit.max(cost(2).ilog2().saturating_sub(FINEST)))
            }
        };
        let most = (most >> shift) as u32;
        let mut prices = Vec::new();
        for size in 0..=secrets as u64 {
            control.check(1)?;
            match cost.of([size].into_iter()) >> shift {
                price if price <= most.into() => prices.push(price as u32),
                _ => break,
            }
        }
        let price = |size: usize| prices.get(size).copied().unwrap_or(most + 1);
        let (width, largest) = (bits(most.into()), prices.len() - 1);

        // The strikes split a class at best evenly. All places but one cannot be strikes.
        let mut floors = vec![[0; CLASSES]; secrets + 1];
        for matches in 0..=length {
            let (parts, mut each, mut larger) = (length.min(matches + 1) as u32, 0, 0);
            for floors in &mut floors {
                floors[matches] = match is_sum {
                    true => (parts - larger) * price(each) + larger * price(each + 1),
                    false => price(each + usize::from(larger > 0)),
                };
                (each, larger) =
                    if larger + 1 < parts { (each, larger + 1) } else { (each + 1, 0) };
            }
        }
        let four = |first: usize| {
            let prices = [0, 1, 2, 3].map(|own| price(first + own).min((1 << width) - 1));
            std::array::from_fn(|bit| {
                (0..4).map(|own| (prices[own] >> bit & 1) << own).sum::<u32>() as u8
            })
        };
        let by_fours = (0..=largest).step_by(4).filter(|_| is_sum).map(four).collect();
        Ok(Self { is_sum, shift, width, largest, by_fours, floors })
    }

    /// The least price at which a guess is sure to cost `cost` or more.
    #[inline(always)]
    pub fn reaching(&self, cost: u128) -> u32 {
        cost.checked_sub(1).map_or(0, |below| (below >> self.shift) as u32 + 1)
    }

    /// The least price of a guess whose bag makes classes of these sizes.
    #[inline(always)]
    pub fn floor(&self, sizes: &[u32; CLASSES]) -> u32 {
        let (mut sum, mut greatest) = (0, 0);
        for matches in 0..CLASSES {
            let floor = self.floors[sizes[matches] as usize][matches];
            (sum, greatest) = (sum + floor, floor.max(greatest));
        }
        if self.is_sum { sum } else { greatest }
    }
}
