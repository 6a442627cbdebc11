//! The threads, the memory and the vector instructions.

use std::sync::Arc;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

#[cfg(not(target_family = "wasm"))]
use super::free_memory::{free_address_space, free_memory};
use crate::engine::partition::{Processor, Simd};
use crate::error::Error;

/// As much as a main thread has. A search that goes deeper grows its stack.
const STACK_SIZE: usize = 8 << 20;

/// The addresses that a thread takes, used or not: its stack, and the heap that glibc reserves for it.
const ADDRESSES_OF_THREAD: u64 = STACK_SIZE as u64 + (64 << 20);

/// The threads that do the work. By default that is the caller's own, and no other is started.
#[derive(Clone, Default)]
pub(crate) struct Threads(pub(super) Option<Arc<ThreadPool>>);

impl Threads {
    pub fn start(count: usize) -> Result<Self, Error> {
        let builder = || ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_SIZE);
        let pool = (count > 1).then(|| builder().build().map(Arc::new)).transpose();
        pool.map(Self).map_err(|cause| Error::Threads(cause.to_string()))
    }
}

/// A browser does not tell.
#[cfg(target_family = "wasm")]
fn free_memory() -> u64 {
    2 << 30
}

#[cfg(target_family = "wasm")]
fn free_address_space() -> Option<u64> {
    None
}

/// The most threads to start unless a number is asked for.
pub(crate) fn usable_cores() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    threads_within(cores, free_address_space())
}

/// Threads may take half of a limited address space.
fn threads_within(cores: usize, addresses: Option<u64>) -> usize {
    addresses.map_or(cores, |free| (free / 2 / ADDRESSES_OF_THREAD).clamp(1, cores as u64) as usize)
}

/// The bytes that are `asked` for, or else half of what is free. Neither exceeds the addresses that
/// the threads leave, since a process that runs out of those is aborted.
pub(crate) fn memory_budget(asked: Option<u64>, threads: Option<usize>) -> u64 {
    let threads = threads.filter(|&count| count > 0).unwrap_or_else(usable_cores);
    let room = free_address_space().map_or(u64::MAX, |free| addresses_left(free, threads));
    asked.map_or_else(|| free_memory().min(room) / 2, |asked| asked.min(room))
}

fn addresses_left(free: u64, threads: usize) -> u64 {
    let started = if threads > 1 { threads as u64 } else { 0 };
    free.saturating_sub(started.saturating_mul(ADDRESSES_OF_THREAD))
}

/// The widest vectors that the processor has, up to `widest` or else to what `NUMBALL_SIMD` names.
pub(crate) fn processor(widest: Option<Simd>) -> Result<Processor, Error> {
    let named = std::env::var_os("NUMBALL_SIMD").filter(|name| !name.is_empty());
    Ok(Processor::up_to(match (widest, named) {
        (Some(simd), _) => simd,
        (None, Some(name)) => name.to_string_lossy().parse().map_err(Error::Simd)?,
        (None, None) => Simd::detect(),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_and_their_heaps_fit_in_a_limited_address_space() {
        for (free, threads, left) in [(100, 1, 100), (287, 1, 287), (300, 2, 156), (9000, 16, 7848)]
        {
            assert_eq!(threads_within(16, Some(free << 20)), threads);
            assert_eq!(addresses_left(free << 20, threads), left << 20);
        }
    }
}
