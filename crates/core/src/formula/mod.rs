//! Rules that a user states as a formula: the reply, or a condition on the secrets.

#[cfg(feature = "formulas")]
mod comparison;
mod error;
#[cfg(feature = "formulas")]
mod hints;
#[cfg_attr(not(feature = "formulas"), path = "absent.rs")]
mod language;
mod stated;
#[cfg(all(test, feature = "formulas"))]
mod tests;
mod value;

pub use error::{FormulaError, FormulaErrorKind};
pub(crate) use stated::{Condition, ReplyFormula};
