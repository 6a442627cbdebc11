//! Shares the guesses of a large position among the threads.

use std::sync::Mutex;

use super::context::Search;
use super::queue::Queue;
use crate::engine::control::Stopped;
use crate::engine::threads::lock;

/// A smaller set is left to one thread.
pub(super) const SHARED_FROM: usize = 128;

impl Search<'_> {
    /// Empties the queue as [`branch`](Self::branch) does, with each thread taking the next guess
    /// when it is free.
    pub(super) fn branch_on_all_threads(&mut self, queue: &mut Queue) -> Result<(), Stopped> {
        let (at, branching) = (queue.at(), queue.branching());
        let Some(first) = queue.next().map(|guess| (guess, queue.limit())) else { return Ok(()) };
        let queue = Mutex::new(queue);
        let lock = || lock(&queue);
        let next = || {
            let mut queue = lock();
            queue.next().map(|guess| (guess, queue.limit()))
        };
        let work_of_thread = |thread: usize| {
            let Some(mut turn) = (if thread == 0 { Some(first) } else { next() }) else {
                return Ok(0);
            };
            let (mut search, mut parts) = (self.fork(), self.parts(at, branching));
            loop {
                let tried = search.try_guess(&mut parts, turn.0, turn.1);
                if let Some(cost) = tried.inspect_err(|_| search.stopped_in_guess(&mut lock()))? {
                    lock().lower_limit(cost);
                } else if let Some(splitting) =
                    search.guesses_that_split_hard_part(&parts, || lock().open().clone())?
                {
                    lock().keep_splitting(&splitting);
                }
                let Some(another) = next() else { return Ok(search.meter.work()) };
                turn = another;
            }
        };
        let work = self.control.map(0..self.control.threads(), work_of_thread)?;
        self.meter.adopt(work.iter().sum());
        Ok(())
    }
}
