//! Stands in for the formula language when the feature `formulas` is off.

use super::error::Mistake;
use super::numerals::{Symbols, Turn};
use crate::code::Code;

/// It has no values, as no formula can be read.
pub(super) enum Program {}

impl Program {
    pub fn new(_: &str, _: &Symbols, _: &[&str]) -> Result<Self, Mistake> {
        let cause = "numball-core was built without its feature `formulas`";
        Err(Mistake::new(cause))
    }

    pub fn holds_for(&self, _: &Code) -> Result<bool, Mistake> {
        match *self {}
    }

    pub fn cost_of(&self, _: &Code) -> Result<u32, Mistake> {
        match *self {}
    }

    pub fn write_reply(&self, _: Turn, _: &mut String) -> Result<(), Mistake> {
        match *self {}
    }
}
