//! Turns fractions and very large counts into whole weights, in the same proportions.

use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use numball_core::Rules;

use super::numbers::power_of_ten;

/// Whole weights, and how they were made.
pub(super) struct Scaled {
    pub weights: Vec<u64>,
    factor: BigRational,
    is_rounded: bool,
    /// How many would have been rounded to 0, and are 1 instead.
    raised: usize,
    has_fraction_of_one: bool,
}

impl Scaled {
    /// Multiplies by the least power of ten that makes every number whole, or else by their common
    /// denominator. If both exceed the largest weight, it takes the largest power that does not.
    pub fn new(numbers: &[BigRational]) -> Self {
        let largest = numbers.iter().max().cloned().unwrap_or_else(BigRational::zero);
        let fits = |factor: &BigRational| {
            &largest * factor <= BigRational::from_integer(Rules::MAX_WEIGHT.into())
        };
        let common = numbers.iter().try_fold(BigRational::one(), |factor, number| {
            Some(&factor * (number * &factor).denom()).filter(fits)
        });
        let mut exponent = 0;
        while !fits(&power_of_ten(exponent)) {
            exponent -= 1;
        }
        let is_exact = |exponent| {
            common.as_ref().is_some_and(|own| (power_of_ten(exponent) / own).is_integer())
        };
        while !is_exact(exponent) && fits(&power_of_ten(exponent + 1)) {
            exponent += 1;
        }
        let factor = common
            .clone()
            .filter(|_| !is_exact(exponent))
            .unwrap_or_else(|| power_of_ten(exponent));
        let has_fraction_of_one =
            numbers.iter().any(|own| !own.is_zero() && *own < BigRational::one());
        let mut scaled =
            Self { weights: Vec::new(), factor, is_rounded: false, raised: 0, has_fraction_of_one };
        for number in numbers {
            let exact = number * &scaled.factor;
            let weight = exact.round().to_u64().unwrap_or(Rules::MAX_WEIGHT);
            let is_lost = weight == 0 && !exact.is_zero();
            scaled.is_rounded |= !exact.is_integer();
            scaled.raised += usize::from(is_lost);
            scaled.weights.push(weight + u64::from(is_lost));
        }
        scaled
    }

    /// What the file's 1 becomes, unless some numbers are smaller. Those are shares or rates, beside
    /// which 1 is no weight for a secret that the file leaves out.
    pub fn unit(&self) -> Option<u64> {
        self.factor.to_integer().to_u64().filter(|&unit| unit > 0 && !self.has_fraction_of_one)
    }

    /// What was done, if anything was.
    pub fn account(&self) -> Option<String> {
        if self.factor.is_one() && !self.is_rounded {
            return None;
        }
        let spell = |number: String| match number.strip_prefix('1') {
            Some(zeros) if zeros.len() > 4 && zeros.bytes().all(|own| own == b'0') => {
                format!("10^{}", zeros.len())
            }
            _ => number,
        };
        let mut steps = match (self.factor.numer().is_one(), self.factor.is_integer()) {
            (true, true) => vec![],
            (true, false) => vec![format!("divided by {}", spell(self.factor.denom().to_string()))],
            (false, _) => vec![format!("multiplied by {}", spell(self.factor.to_string()))],
        };
        steps.extend(self.is_rounded.then(|| "rounded".into()));
        let mut account = format!(
            "weights are whole numbers up to {}, so these are {}",
            spell(Rules::MAX_WEIGHT.to_string()),
            steps.join(" and ")
        );
        if self.raised > 0 {
            account += &format!("; those that would round to 0 weigh 1 ({} of them)", self.raised);
        }
        Some(account)
    }
}
