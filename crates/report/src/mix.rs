//! How mixes and their exact fractions are shown, for an equilibrium and a duel alike.

use num_traits::{ToPrimitive, Zero};
use numball_core::equilibrium::Fraction;

use crate::glossary::Term;
use crate::{Document, Table, percent};

/// There can be many: in a list with no symmetry, each secret is a kind of its own.
pub const ROWS_SHOWN: usize = 30;

/// A longer fraction tells a reader less than its decimals.
const WIDEST_FRACTION: usize = 25;

pub const MIX: Term = ("mix", "A player’s choices, each with the chance that it is drawn by lot.");
pub const EXACTLY: Term = ("exactly", "The same chance, as a fraction.");

/// Adds a table, of which the short form has only the first rows.
pub fn add_table(document: &mut Document, table: Table) {
    let (mut top, hidden) = (table.clone(), table.rows.len().saturating_sub(ROWS_SHOWN));
    top.rows.truncate(ROWS_SHOWN);
    let more = (hidden > 0).then(|| format!("and {hidden} more, which the JSON lists"));
    document.short_only(|short| _ = short.table(top).notes(more));
    document.long_only(|long| _ = long.table(table));
}

/// What a tree of a mix is called. The saved file has the trees in the same order.
pub fn tree_name(index: usize) -> String {
    format!("tree {}", index + 1)
}

/// The cells for a probability: as a percentage, and exactly.
pub fn chance(probability: &Fraction) -> [String; 2] {
    let percent = if probability.is_zero() { "never".into() } else { percent(probability) };
    [percent, exact(probability).unwrap_or("too long to show".into())]
}

pub fn percent(number: &Fraction) -> String {
    format!("{}%", percent::nearest(number.to_f64().unwrap_or_default(), 2))
}

fn exact(number: &Fraction) -> Option<String> {
    Some(number.to_string()).filter(|text| text.len() <= WIDEST_FRACTION)
}

pub fn decimals(number: &Fraction) -> String {
    format!("{:.6}", number.to_f64().unwrap_or_default())
}

pub fn brief(number: &Fraction) -> String {
    exact(number).unwrap_or_else(|| format!("about {}", decimals(number)))
}

/// As [`with_decimals`], unless the fraction is too long to read.
pub fn brief_with_decimals(number: &Fraction) -> String {
    exact(number).map_or_else(|| brief(number), |_| with_decimals(number))
}

pub fn with_decimals(number: &Fraction) -> String {
    if number.is_integer() {
        number.to_string()
    } else {
        format!("{number} ({})", decimals(number))
    }
}

/// Two bounds to four decimals, each rounded away from the other so that it stays true.
pub fn widened(lower: &Fraction, upper: &Fraction) -> [Fraction; 2] {
    let unit = Fraction::from_integer(10_000.into());
    [(lower * &unit).floor() / &unit, (upper * &unit).ceil() / &unit]
}
