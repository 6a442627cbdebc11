//! Estimates how far a search had come when its turn ended.
//!
//! Each turn begins again at the root, and the memo makes short work of what is done. So the place
//! where a turn ends tells how much of the whole is done. It is worked out on the way back from
//! there, and costs the search itself nothing.

use super::context::Search;
use super::queue::Queue;
use super::state::Node;

/// The guesses are counted in the positions of so many levels.
const LEVELS: u32 = 2;

/// The work on a part grows about as this power of its size.
const GROWTH: i32 = 4;

impl Search<'_> {
    /// Has this search keep its [`share_done`](Self::share_done).
    pub fn measuring(self) -> Self {
        Self { share: Some(0.0), ..self }
    }

    /// About which share of its work the search had done when it was stopped, from 0 to 1.
    pub fn share_done(&self) -> Option<f64> {
        self.share
    }

    /// The search was stopped in the part of this `size`. The smaller ones had had their turn.
    pub(super) fn stopped_in_part(&mut self, parts: &[Node], size: usize) {
        let work = |size: usize| (size as f64).powi(GROWTH);
        let (mut done, mut all) = (0.0, 0.0);
        for part in parts {
            let own = part.at.set.len();
            all += work(own);
            done += if own < size || part.bound.is_exact() { work(own) } else { 0.0 };
        }
        self.share = self.share.map(|within| (done + within * work(size)) / all);
    }

    /// The search was stopped while it tried a guess of this queue.
    pub(super) fn stopped_in_guess(&mut self, queue: &mut Queue) {
        queue.unfinished += 1.0 - self.share.unwrap_or(0.0);
    }

    /// The search was stopped in this queue's position.
    pub(super) fn stopped_in_queue(&mut self, queue: Queue) {
        let is_counted = queue.at().depth < LEVELS && !self.control.is_stopped();
        let (given, unfinished) = (queue.given as f64, queue.unfinished);
        let tried = || (given - unfinished) / (given + queue.count() as f64).max(1.0);
        // The best guesses come first, and are by far the hardest to refute.
        let share = || 1.0 - (1.0 - tried()).powi(3);
        self.share = self.share.map(|_| if is_counted { share() } else { 0.0 });
    }
}
