//! The part-size bound: the counting bound applied to each part of each guess, for all at once.
//!
//! Weights are cut into layers: a layer holds the secrets of at least some weight, and is as thick
//! as the step from the layer below. A tree's cost is at least the sum, over the layers, of the
//! thickness times its unweighted cost on the layer.

use super::counting::Frame;
use crate::engine::control::{Control, Stopped};
use crate::engine::partition::{ByBags, Id, Mask, Numbers, Penalty};
use crate::engine::prices::Cost;
use crate::engine::symmetry::Orbits;
use crate::engine::weights::Weights;

/// More layers make a tighter bound, and each takes a pass.
const MAX_LAYERS: usize = 4;

/// A lower bound for each guess.
pub(crate) struct PartSizeBound {
    base: Cost,
    extra: Numbers,
}

impl PartSizeBound {
    /// Bounds the `open` guesses, and drops those that break the cap. The cap must leave room for
    /// the next guess, and where the secret must be hit for one more.
    pub fn new(
        frame: Frame,
        set: &[Id],
        open: &mut Mask,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let game = frame.game;
        let mut base = frame.prices.charge(frame.depth, game.weights.sum(set));
        let mut layers = Vec::new();
        for (secrets, thickness) in cut_layers(&game.weights, set) {
            let penalty = penalty(frame, secrets.len(), thickness, &mut base);
            layers.push((secrets, penalty));
        }
        let greatest = layers.iter().map(|(secrets, penalty)| penalty.greatest(secrets.len()));
        let mut extra = game.backend.numbers(greatest.sum());
        for (secrets, penalty) in &layers {
            if penalty.greatest(secrets.len()) > 0 || penalty.ceiling.is_some() {
                *open = game.backend.charge(secrets, open, penalty, &mut extra, control)?;
            }
        }
        Ok(Self { base, extra })
    }

    /// The least bound of any guess for secrets that each weigh 1, or `limit` if that is less.
    pub fn least_by_bags(
        frame: Frame,
        bags: &mut ByBags,
        secrets: usize,
        limit: Cost,
    ) -> Result<Cost, Stopped> {
        let mut base = frame.prices.charge(frame.depth, secrets as u64);
        let penalty = penalty(frame, secrets, 1, &mut base);
        Ok(base + bags.least_penalty(&penalty, limit.saturating_sub(base))?)
    }

    /// The guesses whose bound is below `limit`, for secrets that each weigh 1. Of symmetric guesses
    /// it may give only some.
    pub fn below_by_bags(
        frame: Frame,
        bags: &mut ByBags,
        secrets: usize,
        limit: Cost,
        orbits: Option<&Orbits>,
    ) -> Result<Vec<Id>, Stopped> {
        let mut base = frame.prices.charge(frame.depth, secrets as u64);
        let penalty = penalty(frame, secrets, 1, &mut base);
        bags.below(&penalty, limit.saturating_sub(base), |planes, bags| {
            orbits.inspect(|orbits| orbits.drop_swapped_bags(planes, bags));
        })
    }

    /// The least bound of these guesses, of which there must be one.
    pub fn least(&self, guesses: &Mask) -> Cost {
        self.base + self.extra.keep_least(&mut guesses.clone())
    }

    /// The guesses whose bound is below `limit`.
    pub fn below(&self, limit: Cost) -> Mask {
        self.extra.below(limit.saturating_sub(self.base))
    }
}

/// What the parts of a layer pay by their sizes. What all guesses pay alike is added to `base`.
fn penalty(frame: Frame, secrets: usize, thickness: u64, base: &mut Cost) -> Penalty {
    let mut penalty = Penalty::default();
    let capacities = frame.branching.capacities(frame.game).take_while(|&own| own < secrets);
    for (depth, capacity) in (frame.depth + 1..).zip(capacities) {
        match frame.prices.price(depth).map(|price| price * thickness) {
            None => {
                penalty.ceiling = Some(capacity);
                break;
            }
            Some(0) => {}
            Some(price) if capacity == 0 => {
                *base += price * (secrets as u64 - 1);
                penalty.miss = price;
            }
            Some(price) => penalty.steps.push((capacity, price)),
        }
    }
    penalty
}

/// The layers and their thicknesses. The first is the whole set. Where weights differ too much,
/// some are rounded down.
fn cut_layers(weights: &Weights, set: &[Id]) -> Vec<(Vec<Id>, u64)> {
    if weights.are_even() {
        return vec![(set.to_vec(), 1)];
    }
    let mut levels: Vec<u64> = set.iter().map(|&secret| weights.of(secret)).collect();
    levels.sort_unstable();
    let mut steps: Vec<(u64, usize)> = Vec::new();
    for run in levels.chunk_by(|a, b| a == b).rev() {
        steps.push((run[0], run.len() + steps.last().map_or(0, |step| step.1)));
    }
    // Each step is a weight and how many secrets reach it. Drop the one that adds the least.
    if steps.len() > 16 * MAX_LAYERS {
        let stride = steps.len().div_ceil(16 * MAX_LAYERS);
        steps = steps.into_iter().rev().step_by(stride).rev().collect();
    }
    while steps.len() > MAX_LAYERS {
        let loss = |&index: &usize| {
            let heavier = index.checked_sub(1).map_or(0, |above| steps[above].1);
            (steps[index].0 - steps[index + 1].0) * (steps[index].1 - heavier) as u64
        };
        steps.remove((0..steps.len() - 1).min_by_key(loss).expect("there are several steps"));
    }
    let mut below = 0;
    let layer = |&(level, _): &(u64, usize)| {
        let secrets = set.iter().copied().filter(|&secret| weights.of(secret) >= level);
        (secrets.collect(), level - std::mem::replace(&mut below, level))
    };
    steps.iter().rev().map(layer).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bound is sound if the layers that hold a secret are no thicker in all than its weight.
    #[test]
    fn layers_round_weights_down_and_keep_most_of_them() {
        let mut random = fastrand::Rng::with_seed(1);
        for (secrets, heaviest) in [(9, 3), (40, 12), (70, 1 << 30), (500, 100), (900, 1 << 30)] {
            let set = Vec::from_iter(0..secrets);
            let weights = Weights::new(set.iter().map(|_| random.u64(0..=heaviest)));
            let layers = cut_layers(&weights, &set);
            assert!(layers.len() <= MAX_LAYERS && layers[0].0 == set);
            let rounded = |secret: &Id| -> u64 {
                layers.iter().filter(|(layer, _)| layer.contains(secret)).map(|layer| layer.1).sum()
            };
            assert!(set.iter().all(|secret| rounded(secret) <= weights.of(*secret)));
            let kept = set.iter().map(rounded).sum::<u64>() as f64 / weights.sum(&set) as f64;
            assert!(if heaviest < MAX_LAYERS as u64 { kept == 1.0 } else { kept > 0.6 }, "{kept}");
        }
    }
}
