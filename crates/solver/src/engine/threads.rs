//! Work on several threads, and on a stack of any depth.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::control::Control;

/// Runs the next level of a recursion, on a new piece of stack if little is left. A tree may be 500
/// guesses deep at several KiB for each, and the caller's stack may be of any size.
#[inline]
pub(crate) fn deeper<T>(level: impl FnOnce() -> T) -> T {
    /// Enough for a kernel, the deepest formula, or a copy of the deepest tree.
    const RESERVE: usize = 768 << 10;
    stacker::maybe_grow(RESERVE, 8 << 20, level)
}

/// Locks it even if a thread has panicked, as that panic is on its way to the caller already.
pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Control<'_> {
    /// Does `job` for each item, on all threads. Items are begun in order, and none after one has
    /// failed, so the error is that of the first item that fails.
    pub fn map<T, U: Send, E: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        job: impl Fn(T) -> Result<U, E> + Sync,
    ) -> Result<Vec<U>, E> {
        self.map_if(true, items, job)
    }

    /// As [`map`](Self::map), but on this thread alone unless the work `is_large`.
    pub fn map_if<T, U: Send, E: Send>(
        &self,
        is_large: bool,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        job: impl Fn(T) -> Result<U, E> + Sync,
    ) -> Result<Vec<U>, E> {
        let items = items.into_iter();
        let most = if is_large { items.size_hint().1.unwrap_or(usize::MAX) } else { 1 };
        let state = Mutex::new((Some(items), Vec::new()));
        let begin_next = || {
            let (items, outcomes) = &mut *lock(&state);
            let item = items.as_mut()?.next()?;
            outcomes.push(None);
            Some((outcomes.len() - 1, item))
        };
        in_parallel(self.threads().min(most), &|| {
            while let Some((index, item)) = begin_next() {
                let outcome = job(item);
                let (items, outcomes) = &mut *lock(&state);
                items.take_if(|_| outcome.is_err());
                outcomes[index] = Some(outcome);
            }
        });
        let (_, outcomes) = state.into_inner().unwrap_or_else(PoisonError::into_inner);
        outcomes.into_iter().flatten().collect()
    }

    /// What `job` finds in the first item in which it finds anything, by [`map`](Self::map).
    pub fn find<T, U: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        job: impl Fn(T) -> Option<U> + Sync,
    ) -> Option<U> {
        self.map(items, |item| job(item).map_or(Ok(()), Err)).err()
    }
}

/// Runs `job` so many times at once, in the pool that this thread belongs to. It is not generic, so
/// that the pool's code is compiled once.
fn in_parallel(times: usize, job: &(dyn Fn() + Sync)) {
    if times <= 1 {
        return deeper(job);
    }
    rayon_core::join(|| in_parallel(times / 2, job), || in_parallel(times - times / 2, job));
}
