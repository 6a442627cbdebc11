//! How much memory a game needs, worked out before any of it is allocated.

use numball_core::{Clue, Code, Guesses, ReplyTable, Rules};

use super::backend::Means;
use crate::engine::partition::{Planes, Sliced, Table};
use crate::engine::{Control, Id};
use crate::error::Error;
use crate::host::{self, heeding};

/// With more codes than this, even finding those that the clues allow takes too long.
const MAX_SCANNED: u128 = 200_000_000;

const MAX_THREADS: usize = 1024;

/// The program, its first threads and the smallest memo.
const FIXED: u128 = 10 << 20;

/// The threads that [`needed`] allows for.
const FIRST_THREADS: usize = 4;

/// Masks, numbers and weights during a search, and the ranking of a heuristic.
const FOR_EACH_GUESS: u128 = 48;

/// Two trees, the best and the next, with up to two nodes of 72 bytes for each secret; and then the
/// parts on the way down, or the 24 bytes for each node that writing a tree takes in any format.
const FOR_EACH_SECRET: u128 = 360;

/// What a position is given of the machine.
pub(crate) struct Allowance {
    pub threads: usize,
    /// The bytes left for what a search remembers.
    pub spare: u64,
}

/// A further thread's stack and heap, and its figures for each guess and each secret.
fn for_a_thread(guesses: u128, secrets: u128) -> u128 {
    guesses.saturating_add(secrets).saturating_mul(8).saturating_add(256 << 10)
}

/// The bytes needed before the memo gets any.
pub(crate) fn needed(rules: &Rules, means: Means, guesses: u128, secrets: u128) -> u128 {
    let (length, symbols) = (rules.length(), rules.alphabet().symbols().len());
    let backend = match means.tabulates(rules) {
        true => Table::size(guesses, secrets),
        false => guesses.saturating_mul(Sliced::size(length, symbols) as u128),
    };
    // The rules of a table hold two bytes for each cell themselves.
    let cells = rules.table().map_or(0, |_| 2 * rules.secret_count() * rules.guess_count());
    let hard_mode =
        if rules.guess_rule() == Guesses::Hard { Planes::size(length, symbols) } else { 0 };
    let guesses = guesses.saturating_mul((size_of::<Code>() + hard_mode) as u128 + FOR_EACH_GUESS);
    [backend, cells, guesses, secrets.saturating_mul(FOR_EACH_SECRET)]
        .into_iter()
        .fold(FIXED, u128::saturating_add)
}

/// Divides the `allowed` bytes. Unless a number of threads is `asked` for, there is one for each
/// core, or fewer if they would take more than half of what the position leaves.
pub(crate) fn allot(
    rules: &Rules,
    clues: &[Clue],
    means: Means,
    allowed: u64,
    asked: Option<usize>,
    control: &Control,
) -> Result<Allowance, Error> {
    let asked = asked.filter(|&threads| threads > 0).map(|threads| threads.min(MAX_THREADS));
    let needed_on = |threads: usize, guesses, secrets| {
        let further = threads.saturating_sub(FIRST_THREADS) as u128;
        let further = further.saturating_mul(for_a_thread(guesses, secrets));
        needed(rules, means, guesses, secrets).saturating_add(further)
    };
    let (mut guesses, mut secrets) = (rules.guess_count(), rules.secret_count());
    let is_tabled = means.tabulates(rules);
    let pairs =
        |guesses: u128, secrets| if is_tabled { guesses.saturating_mul(secrets) } else { 0 };
    let fits = |guesses, secrets| {
        needed_on(asked.unwrap_or(1), guesses, secrets) <= allowed.into()
            && pairs(guesses, secrets) <= ReplyTable::MAX_PAIRS
    };
    if !fits(guesses, secrets) && !clues.is_empty() && guesses <= MAX_SCANNED {
        let stop = &|| control.should_stop();
        if rules.guess_rule() != Guesses::Any {
            guesses = 0;
            for code in heeding(stop, rules.guesses()) {
                guesses += u128::from(rules.allows(&code?, clues)?);
            }
        }
        if fits(guesses, 0) {
            secrets = rules.count(clues, 0, stop)?;
        }
    }
    if pairs(guesses, secrets) > ReplyTable::MAX_PAIRS {
        return Err(Error::TooManyPairs { secrets, guesses });
    }
    let left = u128::from(allowed).checked_sub(needed_on(1, guesses, secrets));
    let affordable = left.unwrap_or(0) / 2 / for_a_thread(guesses, secrets);
    let affordable = (FIRST_THREADS as u128 + affordable).min(MAX_THREADS as u128) as usize;
    let threads = asked.unwrap_or_else(|| host::usable_cores().min(affordable));
    let needed = needed_on(threads, guesses, secrets);
    if needed > allowed.into() || guesses > u128::from(Id::MAX / 2) {
        return Err(Error::TooLarge {
            guesses,
            needed,
            allowed,
            is_table: rules.table().is_some(),
            threads: (left.is_some() && needed > allowed.into()).then_some(threads),
        });
    }
    Ok(Allowance { threads, spare: allowed - needed as u64 })
}
