//! How one guess splits the candidates.

use numball_core::{Code, Reply, Stop};

use crate::error::Error;
use crate::host::heeding;
use crate::instance::Instance;

/// The parts that a guess splits the candidates into.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    /// The guess.
    pub guess: Code,
    /// Whether it could be the secret.
    pub is_candidate: bool,
    /// Each reply that can follow, in order and with the hit, and the size of its part. With
    /// weights, a size is a sum of weights.
    pub parts: Vec<(Reply, u64)>,
    /// The size of all candidates. With uncertain replies the parts overlap, and sum to more.
    pub weight: u64,
}

impl Split {
    pub(crate) fn new(instance: &Instance, guess: Code, stop: Stop) -> Result<Self, Error> {
        let game = &instance.game;
        let mut parts = std::collections::BTreeMap::new();
        for secret in heeding(stop, game.secrets()) {
            let secret = *secret?;
            let reply = instance.rules.score(instance.code(secret), &guess)?;
            *parts.entry(reply).or_insert(0) += game.weights.of(secret);
        }
        let is_candidate = parts.contains_key(&Reply::Hit);
        let weight = parts.values().sum();
        Ok(Self { guess, is_candidate, parts: parts.into_iter().collect(), weight })
    }

    /// The size of the largest part.
    pub fn largest(&self) -> u64 {
        self.parts.iter().map(|&(_, size)| size).max().unwrap_or(0)
    }

    /// The size of the secret's own part, on average: the sum of the squares over the sum.
    pub fn expected_size(&self) -> f64 {
        self.average(|size| size)
    }

    /// The information in the reply, in bits.
    pub fn entropy(&self) -> f64 {
        self.average(|size| (self.weight as f64 / size).log2())
    }

    /// The mean over the secrets of a function of their part's size.
    fn average(&self, function: impl Fn(f64) -> f64) -> f64 {
        let sizes = self.parts.iter().map(|&(_, size)| size as f64).filter(|&size| size > 0.0);
        let all: f64 = sizes.clone().sum();
        sizes.fold(0.0, |sum, size| sum + size * function(size)) / all.max(1.0)
    }
}
