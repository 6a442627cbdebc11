//! What is known of a position, and of the parts of a guess, while the search works on them.

use crate::engine::bounds::Branching;
use crate::engine::control::Stopped;
use crate::engine::counters::Event;
use crate::engine::digest::Digest;
use crate::engine::game::Position;
use crate::engine::memo::Bound;
use crate::engine::prices::Cost;

/// A position, and what is known of its cost so far.
pub(super) struct Node<'a> {
    pub at: Position<'a>,
    pub bound: Bound,
    /// Its key in the memo, once it has been looked up.
    pub key: Option<Digest>,
    /// The most parts that a candidate makes, once they are counted.
    pub candidate_parts: Option<usize>,
    /// The set's own branching, once it is measured.
    pub branching: Option<Branching>,
    /// Whether looking one guess ahead has been done.
    pub has_one_ply: bool,
}

impl<'a> Node<'a> {
    pub fn new(at: Position<'a>, bound: Bound) -> Self {
        Self { at, bound, key: None, candidate_parts: None, branching: None, has_one_ply: false }
    }
}

/// The price of a guess plus the bounds of its parts, as that sum nears the limit.
pub(super) struct Sum {
    pub cost: Cost,
    limit: Cost,
}

impl Sum {
    pub fn new(cost: Cost, limit: Cost) -> Self {
        Self { cost, limit }
    }

    #[inline]
    pub fn add(&mut self, cost: Cost) {
        self.cost = self.cost.saturating_add(cost);
    }

    /// Fails with `step` if the sum has reached the limit.
    #[inline]
    pub fn check(&self, step: Event) -> Result<(), Event> {
        if self.cost < self.limit { Ok(()) } else { Err(step) }
    }

    /// Lets `step` raise the bound of each part that is not exact, and says whether the sum stays
    /// below the limit. The step is told the bound at which its part alone would reach it.
    #[inline]
    pub fn raise_all<'a: 'b, 'b>(
        &mut self,
        parts: impl IntoIterator<Item = &'b mut Node<'a>>,
        mut step: impl FnMut(&mut Node<'a>, Cost) -> Result<(), Stopped>,
    ) -> Result<bool, Stopped> {
        for part in parts.into_iter().filter(|part| !part.bound.is_exact()) {
            let others = self.cost - part.bound.cost();
            step(part, self.limit - others)?;
            self.cost = others.saturating_add(part.bound.cost());
            if self.cost >= self.limit {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
