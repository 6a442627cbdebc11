//! Rules that a user states as a formula: the reply, a condition on the secrets, or a guess's cost.
//!
//! Saved files hold formulas, so their meaning never changes. But a formula that a person types is
//! refused wherever a Python or C programmer would expect another value: for its text in `clarity`,
//! for the values that it meets in `operators`, and for the symbols' numbers in `numerals`.

#[cfg(feature = "formulas")]
mod clarity;
mod error;
#[cfg(feature = "formulas")]
mod grouping;
#[cfg(feature = "formulas")]
mod hints;
#[cfg_attr(not(feature = "formulas"), path = "absent.rs")]
mod language;
#[cfg_attr(not(feature = "formulas"), allow(dead_code))]
mod numerals;
#[cfg(feature = "formulas")]
mod operators;
mod stated;
#[cfg(all(test, feature = "formulas"))]
mod tests;

pub use error::FormulaError;
pub(crate) use numerals::Symbols;
pub(crate) use stated::{Condition, CostFormula, ReplyFormula};
