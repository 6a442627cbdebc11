//! Bounds that have been proved, shared by all threads and kept within a budget.
//!
//! An entry is only ever a true bound, so forgetting one costs time and nothing else.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Bound;
use super::prices::Cost;
use crate::symmetry::Digest;

/// Enough that threads seldom meet, and that one shard grows or shrinks unnoticed.
const SHARDS: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Key(Digest);

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.0[0]);
    }
}

/// A bound, and the work that went into it.
#[derive(Clone, Copy)]
struct Entry {
    cost: Cost,
    is_exact: bool,
    work: f32,
}

impl Entry {
    fn bound(self) -> Bound {
        if self.is_exact { Bound::Exact(self.cost) } else { Bound::AtLeast(self.cost) }
    }
}

type Shard = HashMap<Key, Entry, BuildHasherDefault<rustc_hash::FxHasher>>;

#[repr(align(64))]
#[derive(Default)]
struct Locked(Mutex<Shard>);

pub(crate) struct Memo {
    shards: Vec<Locked>,
    /// The most entries in a shard.
    room: usize,
}

impl Memo {
    /// A memo that grows to at most `bytes`, or to a few hundred KiB if that is more.
    pub fn new(bytes: u64) -> Self {
        // A hash map has a power of two of slots, fills 7 in 8, and adds a byte to each.
        let slots = bytes / SHARDS as u64 / (size_of::<(Key, Entry)>() as u64 + 1);
        let slots = 1usize << slots.clamp(8, 1 << 30).ilog2();
        Self { shards: (0..SHARDS).map(|_| Locked::default()).collect(), room: slots / 8 * 7 }
    }

    fn shard(&self, key: Digest) -> MutexGuard<'_, Shard> {
        self.shards[key.0[1] as usize % SHARDS].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn recall(&self, key: Digest) -> Option<Bound> {
        self.shard(key).get(&Key(key)).map(|entry| entry.bound())
    }

    /// Adds to what is known. `work` is what the bound took to prove.
    pub fn learn(&self, key: Digest, bound: Bound, work: u64) {
        let mut shard = self.shard(key);
        if shard.len() >= self.room {
            forget_cheap_half(&mut shard);
        }
        let entry = shard.entry(Key(key)).or_insert(Entry { cost: 0, is_exact: false, work: 0.0 });
        let bound = entry.bound().and(bound);
        *entry = Entry {
            cost: bound.cost(),
            is_exact: bound.is_exact(),
            work: entry.work + work as f32,
        };
    }
}

/// Keeps the half that took the most work. Those age, so that they make way in the end.
fn forget_cheap_half(shard: &mut Shard) {
    let mut entries: Vec<_> = shard.drain().collect();
    let half = entries.len() / 2;
    entries.select_nth_unstable_by(half, |a, b| b.1.work.total_cmp(&a.1.work));
    let aged = |&(key, entry): &(Key, Entry)| (key, Entry { work: entry.work * 0.95, ..entry });
    shard.extend(entries[..half].iter().map(aged));
}
