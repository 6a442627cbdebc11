//! What is known of a value, and what a caller wants to know.

use crate::engine::{Bound, Cost, INFEASIBLE};

/// A value lies from `low` to `high`. [`INFEASIBLE`] is the value if no tree keeps the cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub low: Cost,
    pub high: Cost,
}

/// The caller needs the exact value only if it is above `enough` and below `limit`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub enough: Cost,
    pub limit: Cost,
}

impl Span {
    pub const UNKNOWN: Self = Self::at_least(0);

    pub const fn at_least(low: Cost) -> Self {
        Self { low, high: INFEASIBLE }
    }

    pub fn at_most(high: Cost) -> Self {
        Self { low: 0, high }
    }

    pub fn exactly(value: Cost) -> Self {
        Self { low: value, high: value }
    }

    /// What both say. The low end of a narrow search may lie above a tree that a wider one has found.
    pub fn and(self, other: Self) -> Self {
        let high = self.high.min(other.high);
        Self { low: self.low.max(other.low).min(high), high }
    }

    pub fn settles(self, window: Window) -> bool {
        self.high <= window.enough || self.low >= window.limit || self.low == self.high
    }
}

impl From<Bound> for Span {
    fn from(bound: Bound) -> Self {
        if bound.is_exact() { Self::exactly(bound.cost()) } else { Self::at_least(bound.cost()) }
    }
}

impl Window {
    /// Asks for the value, if it is below `limit`.
    pub fn below(limit: Cost) -> Self {
        Self { enough: 0, limit }
    }

    /// Asks only whether the value is at most `budget`.
    pub fn within(budget: Cost) -> Self {
        Self { enough: budget, limit: budget + 1 }
    }
}
