//! Bounds that have been proved, shared by all threads and kept within a budget.
//!
//! An entry is only ever a true bound, so forgetting one costs time and nothing else.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::sync::{Mutex, MutexGuard};

use super::control::Control;
use super::digest::Digest;
use super::hard_sets::HardSets;
use super::prices::Cost;
use super::threads::lock;

/// What is known of the least cost of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exact(Cost),
    /// With [`INFEASIBLE`](super::INFEASIBLE), no tree keeps the cap.
    AtLeast(Cost),
}

impl Bound {
    pub fn cost(self) -> Cost {
        match self {
            Self::Exact(cost) | Self::AtLeast(cost) => cost,
        }
    }

    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exact(_))
    }

    /// Whether it answers a search with this limit.
    pub fn settles(self, limit: Cost) -> bool {
        self.is_exact() || self.cost() >= limit
    }

    /// The stronger of two true bounds.
    pub fn and(self, other: Self) -> Self {
        if other.is_exact() || other.cost() > self.cost() { other } else { self }
    }
}

/// Enough that threads seldom meet, and that one shard grows or shrinks unnoticed.
const SHARDS: usize = 1024;

/// A checkpoint holds this many of each shard's entries, so about a million in all; or fewer, so
/// that writing it stays within a small budget.
const SAVED_OF_SHARD: usize = 1024;

/// An entry in a checkpoint: the key's two words, the cost, the work as a float, all little-endian,
/// and 1 if it is exact.
const SAVED_SIZE: usize = 29;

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

impl Locked {
    fn lock(&self) -> MutexGuard<'_, Shard> {
        lock(&self.0)
    }
}

pub(crate) struct Memo {
    shards: Vec<Locked>,
    /// The most entries in a shard.
    room: usize,
    pub(super) hard_sets: HardSets,
}

impl Memo {
    /// A memo that grows to at most `bytes`, or to a few hundred KiB if that is more.
    pub fn new(bytes: u64) -> Self {
        // A hash map has a power of two of slots, fills 7 in 8, and adds a byte to each.
        let slots = bytes / SHARDS as u64 / (size_of::<(Key, Entry)>() as u64 + 1);
        let slots = 1usize << slots.clamp(8, 1 << 30).ilog2();
        let shards = (0..SHARDS).map(|_| Locked::default()).collect();
        Self { shards, room: slots / 8 * 7, hard_sets: HardSets::new((bytes / 16) as usize) }
    }

    fn shard(&self, key: Digest) -> MutexGuard<'_, Shard> {
        self.shards[key.0[1] as usize % SHARDS].lock()
    }

    /// Forgets everything, and gives the memory back.
    pub fn clear(&self) {
        self.shards.iter().for_each(|shard| *shard.lock() = Shard::default());
        self.hard_sets.clear();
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

    /// The entries that took the most work, as bytes, for one piece of the memo after another.
    pub fn export(&self) -> impl Iterator<Item = Vec<u8>> {
        self.shards.iter().map(|shard| {
            let mut entries = Vec::from_iter(shard.lock().iter().map(|(&key, &own)| (key, own)));
            let (count, mut bytes) = (SAVED_OF_SHARD.min(self.room.div_ceil(8)), Vec::new());
            for (Key(Digest(key)), entry) in with_most_work(&mut entries, count) {
                bytes.extend([key[0], key[1], entry.cost].map(u64::to_le_bytes).as_flattened());
                bytes.extend(entry.work.to_le_bytes());
                bytes.push(entry.is_exact.into());
            }
            bytes
        })
    }

    /// Learns the entries that [`export`](Self::export) wrote.
    pub fn restore(&self, bytes: &[u8], control: &Control) {
        for saved in bytes.as_chunks::<SAVED_SIZE>().0 {
            control.pace(1);
            let [.., a, b, c, d, is_exact] = *saved;
            let word = |index: usize| u64::from_le_bytes(saved.as_chunks().0[index]);
            let bound = if is_exact == 1 { Bound::Exact(word(2)) } else { Bound::AtLeast(word(2)) };
            self.learn(Digest([word(0), word(1)]), bound, f32::from_le_bytes([a, b, c, d]) as u64);
        }
    }
}

/// Up to `count` entries, those that took the most work.
fn with_most_work(entries: &mut [(Key, Entry)], count: usize) -> &[(Key, Entry)] {
    if entries.len() <= count {
        return entries;
    }
    entries.select_nth_unstable_by(count, |a, b| b.1.work.total_cmp(&a.1.work)).0
}

/// Keeps the half that took the most work. Those age, so that they make way in the end.
fn forget_cheap_half(shard: &mut Shard) {
    let mut entries: Vec<_> = shard.drain().collect();
    let half = entries.len() / 2;
    let aged = |&(key, entry): &(Key, Entry)| (key, Entry { work: entry.work * 0.95, ..entry });
    shard.extend(with_most_work(&mut entries, half).iter().map(aged));
}
