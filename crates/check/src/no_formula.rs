//! Takes the place of `formula.rs` in a build without the feature `formulas`.

use crate::Error;

pub(crate) enum Formula {}

impl Formula {
    pub fn new(_: &str, _: &[char]) -> Result<Self, Error> {
        Err(Error::Unreadable("this checker was built without the feature `formulas`".into()))
    }

    pub fn holds_for(&self, _: &[char]) -> Result<bool, Error> {
        match *self {}
    }

    pub fn reply(&self, _: &[char], _: &[char], _: (u8, u8)) -> Result<String, Error> {
        match *self {}
    }
}
