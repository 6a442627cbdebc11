//! The order in which the parts of a guess get their one-ply bounds. It only moves the running time.

use super::context::Search;
use super::state::Node;
use crate::engine::bounds::Branching;

impl Search<'_> {
    /// `parts` begin with the largest, and mostly stay in that order.
    ///
    /// A pass takes time for each secret, and shows how many fewer parts the best guess makes than
    /// counting allowed. Where replies are many, that gains the most for its time in a set with about
    /// as many secrets as a guess has parts. So much larger ones come last, the smallest first.
    pub(super) fn in_glance_order<'b, 'c>(
        &self,
        parts: &'b mut [Node<'c>],
        branching: Branching,
    ) -> impl Iterator<Item = &'b mut Node<'c>> + use<'b, 'c> {
        // Each part less makes one more secret pay for a third guess.
        let pays = |part: &Node| self.prices.price(part.at.depth + 2).is_some_and(|own| own > 0);
        let large = match !self.game.backend.is_fast() && parts.first().is_some_and(pays) {
            true => parts.partition_point(|part| 2 * part.at.set.len() > 3 * branching.any),
            false => 0,
        };
        let (large, others) = parts.split_at_mut(large);
        others.iter_mut().chain(large.iter_mut().rev())
    }
}
