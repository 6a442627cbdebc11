//! How much memory a game needs, and how much there is.

use std::fmt;

use numball_core::Rules;

use crate::kernel::Deck;

/// The program, its threads and the smallest memo.
const FIXED: u128 = 8 << 20;

/// Masks, numbers and weights during a search, and the ranking of a heuristic.
const FOR_EACH_GUESS: u128 = 48;

/// The best tree and the next one, and the parts on the way down.
const FOR_EACH_SECRET: u128 = 400;

/// The bytes needed before the memo gets any.
pub(crate) fn needed(rules: &Rules, guesses: u128, secrets: u128) -> u128 {
    let deck = guesses.saturating_mul(Deck::size(rules) as u128 + FOR_EACH_GUESS);
    deck.saturating_add(secrets.saturating_mul(FOR_EACH_SECRET)).saturating_add(FIXED)
}

/// Half of what is free, within the limits of a container.
pub(crate) fn safe_share() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let contained = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    match system.available_memory().min(contained) {
        0 => 1 << 30,
        free => free / 2,
    }
}

/// A size for people to read.
pub(crate) struct Bytes(pub u128);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        let power = (self.0.max(1).ilog(1024) as usize).min(units.len() - 1);
        write!(f, "{:.1} {}", self.0 as f64 / 1024f64.powi(power as i32), units[power])
    }
}
