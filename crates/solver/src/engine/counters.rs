//! Counts of what the search does, by the size of the set that it does it to.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Sizes are counted in classes: 1, 2 to 3, 4 to 7, and so on. The last has all larger sizes too.
const CLASSES: usize = 16;

macro_rules! events {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)+) => {
        /// Something that the search does.
        #[derive(Clone, Copy)]
        pub(crate) enum Event {
            $($(#[$doc])* $variant,)+
        }

        const NAMES: &[&str] = &[$($name),+];
    };
}

events! {
    /// A position whose guesses were tried.
    Searched = "searched",
    /// A guess that was tried.
    Tried = "tried",
    /// A guess that was skipped for a symmetric one.
    Symmetric = "skipped-by-orbits",
    /// A guess that was skipped as it leaves a part whole which broke the cap.
    KeepsHardPart = "skipped-by-hard-parts",
    /// A position at which no guess splits all the hard sets that it holds.
    ByHardSets = "settled-by-hard-sets",
    /// A hard part that was shrunk and kept.
    HardSet = "hard-sets-kept",
    /// A guess that the two-ply bound ruled out, so that it was not tried.
    ByTwoPly = "skipped-by-two-ply",
    /// A guess that failed, by the step that showed it.
    ByCounting = "refuted-by-counting",
    ByShortcuts = "refuted-by-shortcuts",
    ByCandidates = "refuted-by-candidates",
    BySmallOnePly = "refuted-by-glance-at-small-parts",
    ByMemo = "refuted-by-memo",
    ByOnePly = "refuted-by-glance",
    BySearch = "refuted-by-search",
    /// A pass over the bags, for the most parts, for the part-size bound, and for a shortlist.
    BagsForParts = "bag-passes-for-parts",
    BagsForSizes = "bag-passes-for-sieve",
    BagsForShortlist = "bag-passes-for-shortlist",
    /// The blocks of guesses that those passes left to be counted.
    BagsBlock = "blocks-left-by-bags",
    /// A pass that counts the parts of every guess.
    PartsPass = "passes-for-parts",
    /// A pass for the part-size bound.
    SizesPass = "passes-for-sieve",
    /// A pass that sorts the guesses.
    OrderPass = "passes-for-order",
    LookUp = "memo-look-ups",
    Hit = "memo-hits",
}

/// How often the exact search did one thing, for sets of each size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counter {
    /// What it did. The names follow the search, and may change in any release.
    pub name: &'static str,
    /// Entry k counts the sets of 2^k to 2^(k+1) - 1 candidates. The last also counts larger ones.
    pub by_size: Vec<u64>,
}

/// One thread's counts.
#[derive(Default)]
pub(crate) struct Counts([[u64; CLASSES]; NAMES.len()]);

impl Counts {
    #[inline(always)]
    pub fn add(&mut self, event: Event, size: usize, times: u64) {
        self.0[event as usize][(size.max(1).ilog2() as usize).min(CLASSES - 1)] += times;
    }
}

/// The counts of all threads.
#[derive(Default)]
pub(crate) struct Totals([[AtomicU64; CLASSES]; NAMES.len()]);

impl Totals {
    pub fn add(&self, counts: &Counts) {
        for (total, &count) in self.0.as_flattened().iter().zip(counts.0.as_flattened()) {
            if count > 0 {
                total.fetch_add(count, Relaxed);
            }
        }
    }

    pub fn counters(&self) -> Vec<Counter> {
        let counter = |(&name, row): (_, &[AtomicU64; CLASSES])| Counter {
            name,
            by_size: row.iter().map(|count| count.load(Relaxed)).collect(),
        };
        NAMES.iter().zip(&self.0).map(counter).collect()
    }
}
