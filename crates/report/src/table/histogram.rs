//! How many secrets take each number of guesses, as a table with bars.

use numball_core::Summary;

use super::Table;
use crate::percent;

const LONGEST_BAR: u64 = 40;

/// `None` if there is no tree, or it needs no guess.
pub fn histogram(summary: &Summary) -> Option<Table> {
    let counts = summary.histogram.as_ref().filter(|counts| !counts.is_empty())?;
    let all: u64 = counts.iter().sum();
    let most = counts.iter().copied().max().unwrap_or(0).max(1);
    let guesses = crate::wording::lies(summary).map_or("guesses", |_| "guesses with no lie");
    let mut table = Table::new([guesses, "secrets", "so far", ""]).numeric(0..3);
    let mut so_far = 0;
    for (guesses, &count) in (1u32..).zip(counts) {
        so_far += count;
        let share = format!("{}%", percent::nearest(so_far as f64 / all.max(1) as f64, 1));
        let bar = "█".repeat((count * LONGEST_BAR).div_ceil(most) as usize);
        table.row([guesses.to_string(), count.to_string(), share, bar]);
    }
    Some(table)
}
