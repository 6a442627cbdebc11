//! Each guess of a game has a price. A tree's cost is the sum, over the secrets, of the weight times
//! the prices of the guesses played.

use std::sync::Arc;

/// The cost of a game that is too long. Sums stop here, which can only lower a lower bound.
const NEVER: u64 = u64::MAX;

/// What a secret of this weight pays. Even one of weight 0 may not take too long.
#[inline]
pub(crate) fn times(weight: u64, price: u64) -> u64 {
    if price == NEVER { NEVER } else { weight.saturating_mul(price) }
}

#[derive(Clone)]
pub(crate) struct Prices {
    /// The price of the guess after so many others. The prices of one game sum to less than 2^63.
    each: Arc<dyn Fn(u64) -> u64 + Send + Sync>,
    /// The most guesses in a game.
    cap: Option<u64>,
}

impl Prices {
    pub fn new(cap: Option<u64>, each: impl Fn(u64) -> u64 + Send + Sync + 'static) -> Self {
        Self { each: Arc::new(each), cap }
    }

    pub fn at(&self, depth: usize) -> u64 {
        if self.cap.is_some_and(|cap| depth as u64 >= cap) {
            NEVER
        } else {
            (self.each)(depth as u64)
        }
    }
}
